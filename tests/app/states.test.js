// Saving a scene as it runs, going on from that, and carrying damage from one scene into another.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { PROGRAM, QUICK, brunt, enterScratch, refused, report } from "./support.js";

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

const WINDOW = { name: "window", type: "body", model: "builtin:window", motion: "static", glass: "laminated" };
const bullet = (at, x) => ({ at, hit: { kind: "bullet", position: [x, 1.4, 5], end: [x, 1.4, -5] } });

function resumes(file, time) {
  const unbroken = run(file, "unbroken", "--save-at", String(time));
  const resumed = run(file, "resumed", "--restore", "unbroken/world.state");
  assert.deepEqual([resumed.state_hash, resumed.events], [unbroken.state_hash, unbroken.events]);
  return [unbroken, resumed];
}

test("a body keeps its glass through a restore, and another run can start with its cracks", () => {
  const falling = { ...WINDOW, name: "falling", motion: "dynamic", position: [4, 1, 0], droplets: 20 };
  const file = scene("glazed.json", {
    duration: 1,
    actors: [WINDOW, falling],
    timeline: [bullet(0.1, -0.2), bullet(0.6, 0.2)],
    outputs: { damage: true },
  });
  const [unbroken, resumed] = resumes(file, 0.2);
  assert.equal(unbroken.surfaces.window.holes, 2);
  assert.deepEqual(resumed.surfaces, unbroken.surfaces);
  const cracked = scene("cracked.json", { actors: [{ ...WINDOW, damage: "resumed/actors/window" }], timeline: [] });
  assert.equal(run(cracked, "cracked").surfaces.window.holes, 2);
});

test("a wreck that has been culled stays gone, and what it held stays where it was", () => {
  const file = scene("far.json", {
    duration: 2.5,
    actors: [{ name: "car", type: "car", model: "builtin:van", position: [0, 0, -3], speed: "20 km/h" }],
    weapons: [{ name: "bomb", weapon: "grenade", of: "car", position: [0, 3, 0] }],
    cameras: [{ position: [0, 2, 90], look_at: [0, 0, 0] }],
    timeline: [bullet(0.1, 0), { at: 2.2, fire: { of: "bomb", aim: [9, 0, 9] } }],
    wear: { cull_distance: "50 m" },
  });
  assert.ok(resumes(file, 2)[1].surfaces.car.culled);
});

test("a grenade that is thrown in the first step after a restore flies as it would have", () => {
  const file = scene("thrown.json", {
    duration: 4,
    actors: [actors[0]],
    weapons: [{ name: "bomb", weapon: "grenade", position: [-10, 1.5, 4] }],
    timeline: [{ at: 0.5, fire: { of: "bomb", aim: [-10, 0, 0.5] } }],
  });
  assert.ok(resumes(file, 0.5)[0].events.break > 0);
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

test("a save and a restore are announced, and a folder stands for its state", () => {
  const words = ["run", main, "--no-preview", "-o"];
  assert.match(brunt(...words, "told", "--save-at", "1.5").stdout, /1\.5 s: told\/world\.state/);
  assert.match(brunt(...words, "on", "--restore", "told").stdout, /Going on from told\/world\.state, at 1\.5 s/);
  refused(1, /Give a JSON file.*brunt info/, "run", "told/world.state", "-o", "no");
});

test("a smash refuses to save or restore", () => {
  brunt("smash", "builtin:wall", "-o", "smashed", ...QUICK);
  refused(1, /has no state/, "run", "smashed", "-o", "no", "--no-preview", "--save-at", "1");
  refused(1, /has no state/, "run", "smashed", "-o", "no", "--no-preview", "--restore", "missing.state");
});

// The words that restore small/world.state with some of the tool's own bytes overwritten, under a good checksum.
function restoringAltered(at, length) {
  const [checksumAt, bodyAt, headingEnd, version] = [12, 16, 64, Buffer.from([1, 0, 0, 0])];
  const bytes = readFileSync("small/world.state");
  const from = bytes.indexOf(version, headingEnd) + at;
  bytes.fill(0x7f, from, from + length);
  const zipped = gzipSync(bytes.subarray(bodyAt)); // It ends with the CRC-32, and then the length.
  zipped.copy(bytes, checksumAt, zipped.length - 8, zipped.length - 4);
  writeFileSync("odd.state", bytes);
  return ["run", "small.json", "-o", "odd", "--no-preview", "--quiet", "--restore", "odd.state"];
}

test("whatever the tool's own part of a state holds, it runs or is refused", () => {
  const [firstClipAt, size, step] = [110, 336, Number(process.env.ALTERED_BYTES ?? 42)];
  run(scene("small.json", { duration: 0.1, actors: [actors[3], WINDOW], timeline: [] }), "small", "--save-at", "0.05");
  refused(1, /"man" plays a clip that it lacks/, ...restoringAltered(firstClipAt, 4));
  for (let at = 0; at < size; at += step) {
    const { status, stderr } = spawnSync(PROGRAM, restoringAltered(at, step), { encoding: "utf8" });
    assert.ok(status === 0 || (status === 1 && /^brunt: .*\n$/.test(stderr)), `at byte ${at}: ${stderr}`);
  }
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
  const lost = scene("lost.json", { actors: [{ ...actors[0], damage: "nowhere" }], timeline: [] });
  refused(1, /no folder.*scene's folder/, "run", lost, "-o", "no", "--no-preview", "--quiet");
});
