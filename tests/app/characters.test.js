// brunt shoot, ragdoll.json, and characters and controls in scenes.
import { URL } from "node:url";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import validator from "gltf-validator";

import { brunt, enterScratch, gltfOf, openBox, refused, report, snapshot } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
const MAN = { name: "man", type: "character", model: "builtin:mannequin" };

enterScratch();

const shoot = (model, folder, ...words) => report("shoot", model, "-o", folder, "--no-preview", ...words);
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

function writeScene(keys) {
  const scene = { format: "brunt-scene", version: 1, duration: 2, outputs: { assets: false }, ...keys };
  writeFileSync("scene.json", JSON.stringify(scene, null, 1));
  return ["run", "scene.json", "-o", "out", "--no-preview"];
}

const run = (keys) => report(...writeScene(keys));
const first = shoot("builtin:mannequin", "first", "--threads", "1");

test("a shot writes a ragdoll, a skinned model with one clip, and a report", async () => {
  assert.deepEqual([first.bodies, first.wounds, first.down, first.steps], [16, 2, false, 240]);
  assert.ok(first.tracking_deg < 1 && first.peak_deg > 20 && first.joint_gap_m < 0.03 && first.recovered_after < 1.5);
  assert.deepEqual(
    (await validator.validateBytes(readFileSync("first/animation.glb"))).issues.messages.filter((m) => !m.severity),
    [],
  );
  const gltf = gltfOf("first/animation.glb");
  assert.deepEqual(
    [gltf.skins.length, gltf.animations.length, gltf.accessors[gltf.animations[0].samplers[0].input].max],
    [1, 1, [4]],
  );
});

test("the same shot comes of any threads, of its ragdoll.json and of its scene, but not of another seed", () => {
  assert.equal(shoot("builtin:mannequin", "second", "--threads", "2").state_hash, first.state_hash);
  assert.deepEqual(snapshot("second"), snapshot("first"));
  assert.equal(shoot("first/ragdoll.json", "third").state_hash, first.state_hash);
  assert.equal(report("run", "first/scene.json", "-o", "third", "--no-preview").state_hash, first.state_hash);
  assert.notEqual(shoot("builtin:mannequin", "third", "--seed", "2").state_hash, first.state_hash);
});

test("what it exports can be shot again, in any unit, and walks as far", () => {
  const again = shoot("first/animation.glb", "again");
  assert.equal(again.bodies, 16);
  assert.ok(Math.abs(again.position[2] - first.position[2]) < 0.3);
  assert.ok(shoot("first/animation.glb", "again", "--scale", "0.5").mass_kg < first.mass_kg / 3);
});

test("the clip, the place, the hits and going limp are options", () => {
  const running = shoot("builtin:mannequin", "options", "--clip", "RUN", "--at", "shin_left", "--hits", "3");
  assert.ok(running.position[2] > 12 && running.wounds >= 4);
  const limp = shoot("builtin:mannequin", "options", "--limp");
  assert.ok(limp.down && limp.position[1] < 0.3 && limp.rested_after < 3);
  assert.equal(shoot("builtin:mannequin", "options", "--hits", "0").wounds, 0);
  refused(1, /no clip "swim".*idle, walk, run/, "shoot", "builtin:mannequin", "-o", "never", "--clip", "swim");
  refused(1, /no bone "wing".*pelvis, /, "shoot", "builtin:mannequin", "-o", "never", "--at", "wing");
  writeFileSync("box.obj", openBox());
  refused(1, /no skeleton/, "shoot", "box.obj", "-o", "never");
  assert.ok(!existsSync("never"));
});

test("an edited ragdoll.json is used, checked by line, and never lost", () => {
  const ragdoll = read("first/ragdoll.json");
  const edited = JSON.stringify({
    ...ragdoll,
    bodies: ragdoll.bodies.slice(0, 4),
    sets: [{ name: 'top <"&>', bodies: ["head"] }],
  });
  writeFileSync("second/ragdoll.json", edited);
  assert.equal(shoot("second/ragdoll.json", "second", "--at", 'top <"&>').bodies, 4);
  assert.deepEqual(report("info", "second/ragdoll.json").sets, ['top <"&>']);
  shoot("builtin:mannequin", "second");
  assert.equal(readFileSync("second/ragdoll.previous.json", "utf8"), edited);
  const refusals = [
    [/Did you mean "spine"/, { bone: "spien" }],
    [/earlier body/, { parent: "head" }],
    [/"lower" is above "upper"/, { lower: [90, 0, 0] }],
    [/mass/, { mass: "3 m" }],
    [/on this bone already/, { bone: ragdoll.bodies[0].bone }],
  ];
  for (const [message, edit] of refusals) {
    writeFileSync(
      "bad.json",
      JSON.stringify({ ...ragdoll, bodies: ragdoll.bodies.with(1, { ...ragdoll.bodies[1], ...edit }) }, null, 1),
    );
    refused(1, new RegExp(`bad.json", line \\d+.*${message.source}`), "shoot", "bad.json", "-o", "never");
  }
  writeFileSync("bad.json", JSON.stringify({ ...ragdoll, version: 2 }));
  refused(1, /version/, "shoot", "bad.json", "-o", "never");
});

test("bodies that do not fit, and a character that lies down, are warned of", () => {
  writeFileSync("first/giant.json", JSON.stringify({ ...read("first/ragdoll.json"), scale: 3 }));
  assert.match(shoot("first/giant.json", "odd").warnings.join(), /far from their bones/);
  assert.match(shoot("builtin:mannequin", "odd", "--up", "z").warnings.join(), /up axis/);
});

test("info lists the bones and the clips", () => {
  assert.deepEqual(report("info", "builtin:mannequin").clips, ["idle", "walk", "run", "aim"]);
  assert.match(brunt("info", "first/animation.glb").stdout, /Bones:[^]*forearm_left/);
});

test("a scene fades clips, sets drives and modifiers, and runs a character down with a car", () => {
  const far = (timeline) => run({ actors: [{ ...MAN, clip: "idle" }], timeline }).characters.man;
  assert.ok(Math.abs(far([{ at: 0.5, direct: { of: "man", clip: "run", over: 1 } }]).position[2] - 3.5) < 0.4);
  assert.ok(
    far([{ at: 0, direct: { of: "man", movement: "simulated", gravity: -1, world: { strength: 0 } } }]).position[1] >
      10,
  );
  refused(
    1,
    /scene.json", line \d+.*"wing"/,
    ...writeScene({ actors: [MAN], timeline: [{ at: 0, direct: { of: "man", set: "wing" } }] }),
    "--quiet",
  );
  const car = { name: "car", type: "car", model: "builtin:sedan", position: [0, 0, -6], speed: "40 km/h" };
  const struck = run({ actors: [{ ...MAN, clip: "idle" }, car] }).characters.man;
  assert.ok(struck.down && struck.position[2] > 4);
});

test("a character can play a take", () => {
  const actors = [{ ...MAN, play: { take: "first/takes/character.take" } }];
  writeFileSync("first/kept.json", JSON.stringify({ ...read("first/scene.json"), outputs: { takes: true } }));
  brunt("run", "first/kept.json", "-o", "first", "--no-preview");
  assert.ok(Math.abs(run({ actors, duration: 4 }).characters.man.position[2] - first.position[2]) < 0.01);
});

test("a control carries a body after its keys", () => {
  const crate = { name: "crate", shape: "box", size: [1, 1, 1], position: [0, 0.5, 0] };
  const controls = [{ name: "crane", bodies: ["crate"], position: [0, 0.5, 0], support: 1 }];
  const timeline = [{ at: 0, key: { of: "crane", position: [0, 3, 0], over: 1 } }];
  const man = { ...MAN, position: [0, 0, 0.8], clip: "idle" };
  const hang = { at: 0, direct: { of: "man", preset: "hang", body: "crate", position: [0, 0.5, 0.6] } };
  assert.ok(
    run({ actors: [crate, man], controls, timeline: [...timeline, hang], duration: 3 }).characters.man.position[1] > 2,
  );
});

// The floats of one attribute of the first primitive.
function attributeOf(path, name, width) {
  const [bytes, gltf] = [readFileSync(path), gltfOf(path)];
  const accessor = gltf.accessors[gltf.meshes[0].primitives[0].attributes[name]];
  const view = gltf.bufferViews[accessor.bufferView];
  const start = 28 + bytes.readUInt32LE(12) + (view.byteOffset ?? 0) + accessor.byteOffset;
  const vertex = (i) => Array.from({ length: width }, (_, k) => bytes.readFloatLE(start + i * view.byteStride + 4 * k));
  return Array.from({ length: accessor.count }, (_, i) => vertex(i));
}

test("wounds are written as a picture that the glTF's UVs put back where they were", async () => {
  const timeline = [
    { at: 0, wound: { of: "man", on: "head", radius: 0.04, run: 0 } },
    { at: 0, wound: { of: "man", on: "chest", radius: 0.05, healing: 0.05 } },
  ];
  const outputs = { assets: false, wounds: true, subject: "man" };
  const set = run({ duration: 0.1, actors: [MAN], timeline, outputs }).wounds_uv_set;
  const { issues } = await validator.validateBytes(readFileSync("out/animation.glb"));
  assert.equal(issues.numErrors, 0);
  assert.equal(readFileSync("out/rest_map.exr").readUInt32LE(0), 20000630);
  const decode = ["-v", "error", "-i", "out/wounds.png", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const pixels = execFileSync("ffmpeg", decode, { maxBuffer: 8 << 20 });
  const uvs = attributeOf("out/animation.glb", `TEXCOORD_${set}`, 2);
  const isRed = ([u, v]) => pixels[4 * (1024 * Math.floor(1024 * v) + Math.floor(1024 * u))] > 127;
  const bloody = attributeOf("out/animation.glb", "POSITION", 3).filter((_, i) => isRed(uvs[i]));
  assert.ok(bloody.length > 20 && bloody.every(([x, y]) => y > 1.5 && Math.abs(x) < 0.12), `${bloody.length}`);
});

test("the scenes of ragdolls and of wounds do what they say", () => {
  const { characters } = report("run", `${SCENES}/ragdolls.json`, "-o", "out", "--no-preview");
  for (const [name, character] of Object.entries(characters)) {
    assert.ok(character.peak_deg > 5, name);
    assert.equal(character.down, ["death", "hang"].includes(name), name);
  }
  const wounds = report("run", `${SCENES}/wounds.json`, "-o", "out", "--no-preview");
  assert.deepEqual(wounds.warnings, []);
  assert.ok(Object.values(wounds.characters).every((character) => character.wounds >= 4));
});
