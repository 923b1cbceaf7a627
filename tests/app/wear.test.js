// Marks, bullets and glass, from the tool.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { URL, fileURLToPath } from "node:url";
import { brunt, enterScratch, gltfOf, refused, report } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
const WINDOW = { name: "window", type: "body", model: "builtin:window", motion: "static", glass: "plate" };
const SHOT = { at: 0.2, hit: { kind: "bullet", position: [0, 1.4, 5], end: [0, 1.4, -5] } };

enterScratch();

function writeScene(scene) {
  writeFileSync("scene.json", JSON.stringify({ format: "brunt-scene", version: 1, duration: 1, ...scene }, null, 1));
  return ["run", "scene.json", "-o", "out"];
}

const run = (scene) => report(...writeScene(scene), "--no-preview");
const example = (name) => report("run", `${SCENES}/${name}.json`, "-o", name, "--no-preview");
const names = (file) => gltfOf(file).nodes.map((node) => node.name);

test("a crash writes its damage map, and a wreck that has its layout and has lost its glass", () => {
  const { marks, events } = report("crash", "builtin:sedan", "-o", "side", "--into", "side", "--no-preview");
  assert.ok(marks.compression > 0.1 && marks.scratched_m2 > 0.1 && marks.paints.length === 1);
  assert.ok(marks.panes === 6 && marks.panes_broken > 0 && marks.shards > 300 && events.shatter > 0);
  const png = readFileSync("side/damage.png");
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [256, 256]);
  assert.ok(png.length > 3000);
  const lost = names("side/intact.glb").filter((name) => !names("side/wreck.glb").includes(name));
  assert.equal(lost.filter((name) => name.startsWith("glass")).length, marks.panes_broken);
  for (const file of ["side/intact.glb", "side/wreck.glb"])
    assert.ok(gltfOf(file).meshes.every((mesh) => "TEXCOORD_1" in mesh.primitives[0].attributes));

  const vehicle = JSON.parse(readFileSync("side/vehicle.json", "utf8"));
  for (const part of vehicle.parts) if (part.kind === "glass") part.substance = "laminated";
  writeFileSync("side/armoured.json", JSON.stringify(vehicle));
  const armoured = report("crash", "side/armoured.json", "-o", "armoured", "--into", "side", "--no-preview").marks;
  assert.ok(armoured.panes_broken === 0 && armoured.panes_cracked > marks.panes_cracked);
});

test("a nudge leaves the glass whole", () => {
  const { marks } = report("crash", "builtin:sedan", "-o", "nudge", "--speed", "5km/h", "--no-preview");
  assert.deepEqual([marks.compression, marks.panes_cracked, marks.panes_broken], [0, 0, 0]);
  assert.ok(existsSync("nudge/damage.png"));
});

test("the three scenes do what they say", () => {
  const { red, white } = example("sideswipe").surfaces;
  assert.ok(red.scratched_m2 > 1.5 * white.scratched_m2 && white.scratched_m2 > 0.5);
  assert.ok(red.paints[0][2] > 0.6 && white.paints[0][2] < 0.1);
  const range = example("shooting-range");
  assert.deepEqual([range.surfaces.drum.holes, range.warnings], [3, []]);
  assert.ok(
    range.surfaces.car.holes >= 11 && range.surfaces.car.panes_cracked === 1 && range.surfaces.car.panes_broken >= 2,
  );
  const { surfaces, shards } = example("glass");
  assert.ok(surfaces.tempered.shards > 10 * surfaces.plate.shards && surfaces.plate.shards > 30);
  assert.deepEqual([surfaces.laminated.holes, surfaces.laminated.panes_broken], [2, 0]);
  assert.ok(shards.held > 0 && shards.piled > 500 && shards.resting > 1000);
});

test("the film shows the glass as it was at each time, in any order, and the rain", () => {
  const sheet = (more) => {
    const outputs = { gif: false, assets: false, width: 160, bloom: 0, stills: Array(6).fill(0.1), ...more.outputs };
    const cameras = [{ position: [0, 1.4, 3], look_at: [0, 1.2, 0] }];
    brunt(...writeScene({ actors: [WINDOW], cameras, ...more, outputs }));
    return readFileSync("out/sheet.png");
  };
  const whole = sheet({});
  const backwards = [{ name: "window", rate: -1, offset: -0.8 }];
  assert.ok(whole.equals(sheet({ timeline: [SHOT] })));
  assert.ok(whole.equals(sheet({ timeline: [SHOT], takes: backwards })));
  assert.ok(!whole.equals(sheet({ timeline: [SHOT], takes: [{ name: "window", rate: -1 }] })));
  assert.ok(!whole.equals(sheet({ actors: [{ ...WINDOW, droplets: 3000 }] })));
});

test("marks can be turned off, a far wreck is culled, and a bullet stops in a character", () => {
  const car = { name: "car", type: "car", model: "builtin:van", position: [0, 0, -3] };
  assert.equal(run({ actors: [car], timeline: [SHOT], wear: { marks: false } }).surfaces, undefined);
  const cameras = [{ position: [0, 2, 90], look_at: [0, 0, 0] }];
  const late = { at: 1.8, hit: { position: [0, 1, -3], target: "car" } };
  const far = run({ actors: [car], cameras, timeline: [SHOT, late], duration: 2, wear: { cull_distance: "50 m" } });
  assert.ok(far.surfaces.car.culled && far.events.cull === 1);
  const man = { name: "man", type: "character", model: "builtin:mannequin", clip: "idle", position: [0, 0, 2] };
  const shielded = run({ actors: [WINDOW, man], timeline: [SHOT] });
  assert.ok(shielded.characters.man.wounds > 0 && shielded.surfaces.window.panes_broken === 0);
});

test("what is all glass shatters whole when it is struck, and then holds nothing up", () => {
  const glass = { shape: "box", glass: "tempered", motion: "static" };
  const ball = { shape: "sphere", radius: 0.1, mass: 5, velocity: [0, 0, -8] };
  const actors = [
    { ...glass, name: "case", size: [0.4, 0.4, 0.4], position: [0, 1, 0] },
    { ...glass, name: "screen", glass: "laminated", size: [1, 1, 0.01], position: [3, 1, 0] },
    { ...ball, name: "first", position: [0, 1.05, 0.7] },
    { ...ball, name: "second", position: [3, 1.05, 0.7] },
    { name: "man", type: "character", model: "builtin:mannequin", clip: "idle", position: [0, 0, -2] },
  ];
  const timeline = [{ at: 0.5, hit: { kind: "bullet", position: [0, 1, 5], end: [0, 1, -5] } }];
  const { surfaces, characters } = run({ actors, timeline });
  assert.equal(surfaces.case.panes_broken, surfaces.case.panes);
  assert.equal(surfaces.screen.panes_cracked, 1);
  assert.ok(characters.man.wounds > 0);
});

test("mistakes are named", () => {
  const refuse = (message, scene) =>
    refused(1, message, ...writeScene({ actors: [WINDOW], ...scene }), "--no-preview", "-q");
  refuse(/needs "end"/, { timeline: [{ at: 0, hit: { kind: "bullet", position: [0, 0, 0] } }] });
  refuse(/tempered\|laminated\|plate/, { actors: [{ ...WINDOW, glass: "stained" }] });
  refuse(/"glass" is only for/, { wear: { marks: false } });
  refuse(/line \d+.*multiple of 4/, { wear: { map_size: 250 } });
});
