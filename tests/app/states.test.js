// Saving a scene as it runs, going on from that, and carrying damage from one scene into another.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import test from "node:test";
import { brunt, enterScratch, refused, report } from "./support.js";

enterScratch();

const actors = [
  { name: "wall", model: "builtin:wall", fracture: { pieces: 40 }, position: [-10, 0, 0] },
  { name: "post", shape: "box", size: [1, 2, 1], position: [0.5, 1, 6], motion: "static" },
  { name: "car", type: "car", model: "builtin:sedan", speed: "70 km/h" },
  { name: "man", type: "character", model: "builtin:mannequin", position: [10, 0, 0], clip: "walk" },
];
const timeline = [
  { at: 0.1, hit: { kind: "blast", position: [-10, 1, 0], radius: 1.5, stress: "60 MPa" } },
  { at: 0.2, hit: { target: "man", on: "chest", impulse: [0, 0, -70] } },
  { at: 0.8, hit: { kind: "blast", position: [-9, 2, 0], radius: 1, stress: "60 MPa" } },
];

function scene(name, more) {
  const whole = { format: "brunt-scene", version: 1, duration: 2, actors, timeline, ...more };
  writeFileSync(name, JSON.stringify(whole));
  return name;
}

const run = (file, folder, ...words) => report("run", file, "-o", folder, "--no-preview", ...words);
const main = scene("main.json", { outputs: { damage: true } });
const whole = run(main, "whole");

test("a run that goes on from a state ends as one that never stopped", () => {
  for (const time of ["0", "0.3", "2"]) {
    assert.equal(run(main, "saved", "--save-at", time).state_hash, whole.state_hash);
    const resumed = run(main, "resumed", "--restore", "saved/world.state", "--threads", "1");
    assert.deepEqual([resumed.state_hash, resumed.events], [whole.state_hash, whole.events]);
    assert.equal(resumed.characters.man.wounds, whole.characters.man.wounds);
  }
  assert.equal(report("info", "saved/world.state").steps, 120);
});

test("the timeline may change after the save, and the cast may not", () => {
  run(main, "early", "--save-at", "0.3");
  const other = scene("other.json", { timeline: timeline.slice(0, 2) });
  assert.ok(run(other, "other", "--restore", "early/world.state").events.break < whole.events.break);
  const again = ["-o", "no", "--no-preview", "--quiet", "--restore", "early/world.state"];
  refused(1, /same actors/, "run", scene("fewer.json", { actors: actors.slice(1), timeline: [] }), ...again);
  const recut = [{ ...actors[0], fracture: { pieces: 41 } }, ...actors.slice(1)];
  refused(1, /needs a blueprint/, "run", scene("recut.json", { actors: recut }), ...again);
  refused(1, /after the end/, "run", scene("short.json", { duration: 0.1 }), ...again);
  assert.ok(!existsSync("no"));
});

test("a bad state or time is refused, and the state is never overwritten", () => {
  const words = ["run", main, "--no-preview", "--quiet", "-o"];
  run(main, "kept", "--save-at", "0.3");
  const before = readFileSync("kept/world.state");
  writeFileSync("cut.state", before.subarray(0, before.length - 1));
  refused(1, /cut\.state.*cut short/, ...words, "no", "--restore", "cut.state");
  refused(1, /Cannot read/, ...words, "no", "--restore", "missing.state");
  refused(1, /outside the run/, ...words, "no", "--save-at", "3");
  refused(1, /replace the input/, ...words, "kept", "--restore", "kept/world.state", "--save-at", "1");
  assert.deepEqual(readFileSync("kept/world.state"), before);
});

test("an actor starts with the damage that another run left", () => {
  assert.equal(statSync("whole/actors/car/body.damage").size, whole.damage_bytes.car.body);
  assert.ok(whole.damage_bytes.car.body < 200);
  assert.match(brunt("info", "whole/actors/car/body.damage").stdout, /compact damage state/);
  const scarred = actors.map((a) => (a.shape ? a : { ...a, speed: undefined, damage: `whole/actors/${a.name}` }));
  const later = run(scene("later.json", { actors: scarred, timeline: [], outputs: { damage: true } }), "later");
  assert.ok(whole.cars.car.crush_m > 0.05 && Math.abs(later.cars.car.crush_m - whole.cars.car.crush_m) < 0.005);
  assert.equal(later.characters.man.wounds, whole.characters.man.wounds);
  assert.equal(later.damage_bytes.wall.body, whole.damage_bytes.wall.body);
  const swapped = scene("swapped.json", { actors: [{ ...actors[0], damage: "whole/actors/car" }], timeline: [] });
  refused(1, /of a car, not of a structure/, "run", swapped, "-o", "no", "--no-preview", "--quiet");
});
