// Rigs any car with no options, and checks that it drives straight, corners, takes a bullet, and crashes in every way.
//
//     node tests/assets/drive.js BRUNT MODEL FOLDER
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resume } from "./resume.js";

const [brunt, model, folder] = process.argv.slice(2);
const report = (...words) =>
  JSON.parse(
    execFileSync(brunt, [...words, "-o", folder, "--no-preview", "--threads", "1", "--json"], { encoding: "utf8" }),
  );
const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));

const wall = report("crash", model);
assert.ok(wall.wheels >= 4 && wall.crush_m > 0.3 && wall.crush_m < 0.7 && wall.rebound < 0.2, "The wall");
assert.ok(wall.marks.compression > 0.2 && wall.marks.scratched_m2 > 0 && wall.marks.panes > 0, "The wall's marks");
const { sizes } = resume(brunt, read("scene.json"), folder, 1);
const vehicle = read("vehicle.json");
assert.ok(
  vehicle.wheels.every((wheel) => wheel.part),
  "A wheel was not found.",
);

const car = (name, x, keys) => ({ name, vehicle: "vehicle.json", position: [x, 0, 0], ...keys });
const actors = [
  car("straight", 0, { throttle: 1 }),
  car("cornering", 20, {
    speed: "50 km/h",
    path: [
      [20, 0, 0],
      [20, 0, 30],
      [50, 0, 30],
    ],
  }),
];
const timeline = [{ at: 0, hit: { kind: "bullet", position: [-9, 0.6, 0.1], end: [9, 0.6, 0.1] } }];
const scene = { format: "brunt-scene", version: 1, duration: 12, actors, timeline, outputs: { assets: false } };
writeFileSync(join(folder, "drive.json"), JSON.stringify(scene));
const drive = report("run", join(folder, "drive.json"));
const { straight, cornering } = drive.cars;
assert.ok(drive.surfaces.straight.holes === 1 && drive.surfaces.cornering.scratched_m2 === 0, "A bullet");
assert.ok(straight.position[2] > 120 && Math.abs(straight.position[0]) < 2 && !straight.crush_m, "Driving straight");
assert.ok(Math.hypot(cornering.position[0] - 50, cornering.position[2] - 30) < 3 && !cornering.crush_m, "Cornering");

const figures = [`wall ${wall.crush_m}`];
for (const [into, face] of Object.entries({ pole: "front", car: "front", side: "left", rear: "rear", rollover: "" })) {
  const result = report("crash", model, "--into", into);
  assert.ok(face ? result.crush[face] > 0.05 : result.rolled_over && result.crush_m > 0, into);
  if (into === "side") assert.ok(result.marks.paints.length === 1 && result.marks.shards > 0, "Paint and glass");
  figures.push(`${into} ${result.crush_m}`);
}
console.log(`crush in m: ${figures.join(", ")}; ${sizes}`);
