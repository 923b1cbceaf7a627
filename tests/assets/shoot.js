// Rigs any character with no options, and checks that it tracks, reels, recovers and comes to rest at every step rate.
//
//     node tests/assets/shoot.js BRUNT MODEL FOLDER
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

function runAt(rate, keys) {
  writeFileSync(
    join(folder, "again.json"),
    JSON.stringify({ ...read("scene.json"), physics: { step_rate: rate }, ...keys }),
  );
  return report("run", join(folder, "again.json"));
}

assert.deepEqual(report("shoot", model).warnings, []);
const { bodies, guesses } = read("ragdoll.json");
assert.match(guesses.join(), /Legs: [24]/);
const height = Math.max(...bodies.map((body) => (body.to?.[1] ?? 0) + body.radius));
const figures = [resume(brunt, read("scene.json"), folder, 1.2).sizes];
for (const rate of [30, 60, 120]) {
  const shot = runAt(rate, {});
  assert.ok(shot.tracking_deg < 3 && shot.peak_deg > 15 && shot.wounds > 0, `Tracking and reeling at ${rate} Hz`);
  assert.ok(shot.recovered_after > 0 && shot.recovered_after < 1.5, `Recovering at ${rate} Hz`);
  const limp = runAt(rate, { duration: 6, timeline: [{ at: 1, direct: { of: "character", preset: "limp" } }] });
  assert.ok(limp.rested_after > 0 && limp.rested_after < 5, `Resting at ${rate} Hz`);
  assert.ok(Math.max(shot.joint_gap_m, limp.joint_gap_m) < 0.02 * height, `Joint gaps at ${rate} Hz`);
  figures.push(
    `${rate} Hz: ${shot.tracking_deg.toFixed(2)}°, back in ${shot.recovered_after} s, at rest in ${limp.rested_after} s`,
  );
}
console.log(figures.join("; "));
