// brunt run, on scenes of actors.
import { Buffer } from "node:buffer";
import { URL } from "node:url";
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import Ajv from "ajv";
import validator from "gltf-validator";

import { brunt, enterScratch, gltfOf, openBox, refused, report, snapshot } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
const WALL = { name: "wall", model: "builtin:wall", fracture: { pieces: 60, anchor_ground: true } };
const BLAST = { at: 0.1, hit: { kind: "blast", position: [0, 2, -0.4], radius: 1.6 } };
const BALL = { name: "ball", shape: "sphere", radius: 0.2, position: [0, 0.2, 0] };

enterScratch();
process.env.XDG_CACHE_HOME = join(process.cwd(), "cache");

function text(keys) {
  return JSON.stringify({ format: "brunt-scene", version: 1, duration: 1, ...keys }, null, 1);
}

function run(keys, folder = "out", ...words) {
  writeFileSync("scene.json", typeof keys === "string" || Buffer.isBuffer(keys) ? keys : text(keys));
  return report("run", "scene.json", "-o", folder, "--no-preview", ...words);
}

// Where the first piece of an actor ends, from its exported animation.
function endOf(actor, keys) {
  run({ ...keys, outputs: { animation: true } });
  const path = `out/actors/${actor}/animation.glb`;
  const gltf = gltfOf(path);
  const bytes = readFileSync(path);
  const channel = gltf.animations?.[0].channels.find((c) => c.target.path === "translation");
  if (!channel) return gltf.nodes.find((n) => n.name === "piece_0").translation ?? [0, 0, 0];
  const values = gltf.accessors[gltf.animations[0].samplers[channel.sampler].output];
  const start =
    28 + bytes.readUInt32LE(12) + (gltf.bufferViews[values.bufferView].byteOffset ?? 0) + (values.byteOffset ?? 0);
  return [0, 1, 2].map((i) => bytes.readFloatLE(start + 12 * (values.count - 1) + 4 * i));
}

function assertNear(got, wanted, tolerance) {
  assert.ok(Math.hypot(...got.map((v, i) => v - wanted[i])) < tolerance, `${got} is not ${wanted}`);
}

test("a scene gives takes, assets, valid animations, a VAT and pictures", async () => {
  writeFileSync(
    "all.json",
    text({ duration: 0.4, actors: [WALL], timeline: [BLAST], outputs: { animation: true, vat: true, width: 64 } }),
  );
  const result = report("run", "all.json", "-o", "all");
  assert.ok(result.events.break > 3 && result.steps === 24 && result.step_ms.max >= result.step_ms.mean);
  for (const name of ["sheet.png", "preview.gif", "report.json", "actors/wall/pieces.glb"])
    assert.ok(existsSync(`all/${name}`), name);
  assert.equal((await validator.validateBytes(readFileSync("all/actors/wall/animation.glb"))).issues.numErrors, 0);
  assert.equal(report("info", "all/takes/scene.take").frames, 25);
  assert.equal(report("info", "all/actors/wall/pieces.brunt").pieces, result.pieces);
  assert.equal(report("info", "all/actors/wall/vat").frames, 13);
  assert.equal(report("info", "all/report.json").state_hash, result.state_hash);
  assert.deepEqual(report("info", "all.json").actors, ["wall"]);
});

test("the result is the same on any threads, fresh or from the cache", () => {
  const keys = {
    actors: [{ ...WALL, fracture: { pieces: 150, material: "concrete", anchor_ground: true } }],
    timeline: [{ hit: { ...BLAST.hit, radius: 3 } }],
  };
  const first = run(keys, "first", "--threads", "1");
  const second = run(keys, "second", "--threads", "2");
  assert.deepEqual([first.actors.wall.cached, second.actors.wall.cached], [false, true]);
  assert.equal(second.state_hash, first.state_hash);
  assert.deepEqual(snapshot("second"), snapshot("first"));
  assert.notEqual(run(keys, "third", "--seed", "2").state_hash, first.state_hash);
});

test("the cache follows content", () => {
  const cached = (model, pieces, ...words) =>
    run({ duration: 0.02, actors: [{ name: "a", model, fracture: { pieces } }] }, "out", "--cache", "own", ...words)
      .actors.a.cached;
  writeFileSync("box.obj", openBox());
  assert.deepEqual(
    [cached("box.obj", 5), cached("box.obj", 5), cached("box.obj", 6), cached("box.obj", 5, "--no-cache")],
    [false, true, false, false],
  );
  writeFileSync("box.obj", openBox(2));
  assert.equal(cached("box.obj", 5), false);
  for (const name of readdirSync("own")) writeFileSync(`own/${name}`, "damaged");
  assert.deepEqual([cached("box.obj", 5), cached("box.obj", 5)], [false, true]);
});

test("units mean what they say", () => {
  const flying = (more) =>
    endOf("ball", { physics: { gravity: [0, 0, 0] }, ground: { solid: false }, actors: [{ ...BALL, ...more }] });
  assertNear(flying({ velocity: ["36 km/h", "0 ft/s", "−2 m/s"] }), [10, 0, -2], 0.01);
  assertNear(flying({ aim: [0, 0.2, "1 km"], speed: "10 mph", start: "500 ms" }), [0, 0, 2.235], 0.01);
  for (const angle of [90, "90 deg", "90°", "1.5708 rad"])
    assertNear(flying({ velocity: [1, 0, 0], rotation: [0, angle, 0] }), [0, 0, 1], 0.01);
});

test("keys move a kinematic body, and what lies on it", () => {
  const lift = { name: "lift", shape: "box", motion: "kinematic", size: [2, 0.2, 2], position: [0, 0.1, 0] };
  const actors = [lift, { name: "cube", model: "builtin:cube", fracture: { pieces: 1 }, position: [0, 0.2, 0] }];
  const timeline = [{ at: 0.5, key: { of: "lift", position: [0, 1.1, 0], over: "1.5 s" } }];
  assertNear(endOf("cube", { duration: 2.5, actors, timeline }), [0, 1.5, 0], 0.04);
  assertNear(
    endOf("cube", { duration: 3.5, actors: [{ ...lift, until: 2.5 }, actors[1]], timeline }),
    [0, 0.3, 0],
    0.06,
  );
});

test("a field acts from its time, and follows its keys", () => {
  const cube = { name: "cube", model: "builtin:cube", fracture: { pieces: 1 } };
  const lifted = (...timeline) => endOf("cube", { duration: 2, actors: [cube], timeline })[1];
  const field = { name: "up", kind: "force", direction: [0, 1, 0], acceleration: "2 g", radius: 50 };
  assert.ok(Math.abs(lifted({ at: 1, field }) - 5.4) < 0.2);
  assert.ok(lifted({ at: 1, field }, { at: 0.5, key: { of: "up", position: [100, 0, 0] } }) < 0.6);
});

test("an include is placed, delayed and named, and follows its source", () => {
  mkdirSync("sets", { recursive: true });
  writeFileSync(
    "sets/piece.json",
    text({ actors: [WALL], timeline: [{ ...BLAST, hit: { ...BLAST.hit, target: "wall" } }] }),
  );
  const include = [
    { scene: "sets/piece.json", name: "left", position: [-9, 0, 0], rotation: [0, 70, 0] },
    { scene: "sets/piece.json", name: "right", position: [9, 0, 0], delay: "5 s" },
  ];
  const both = run({ include, takes: [{ name: "still", actors: ["right.wall"] }] });
  assert.ok(both.events.break > 3 && both.takes.still.worst_error_mm === 0 && both.takes.scene.worst_error_mm > 0);
  writeFileSync("sets/piece.json", text({ actors: [{ ...WALL, fracture: { pieces: 4 } }] }));
  assert.equal(run({ include }).pieces, 8);
  writeFileSync("sets/piece.json", text({ include: [{ scene: "../scene.json" }] }));
  refused(1, /piece.json", line \d+: .* include itself/, "run", "scene.json", "-o", "out");
});

test("an actor can be some nodes of a model", () => {
  const piers = run({
    duration: 0.02,
    actors: [{ name: "a", model: "builtin:deck", nodes: ["pier_*"], fracture: { pieces: 6 } }],
  });
  assert.equal(piers.actors.a.shells, 3);
  assert.equal(report("info", "builtin:deck", "--nodes", "pier_1,deck").shells, 2);
  refused(1, /no node "peer".*deck, parapet_back/, "info", "builtin:deck", "--nodes", "peer");
});

test("a live body is recorded against a take that plays, and pushes it", () => {
  const slider = { name: "slider", model: "builtin:cube", fracture: { pieces: 3 }, friction: 0 };
  run({ duration: 2, actors: [{ ...slider, position: [-2, 0, 0], velocity: [2, 0, 0] }] }, "recorded");
  const pushed = (play) =>
    endOf("ball", {
      duration: 2,
      actors: [BALL, { ...slider, play: { take: "recorded/takes/scene.take", ...play } }],
    })[0];
  assert.ok(pushed({}) > 2);
  assert.ok(pushed({ rate: -1 }) < -2);
  assert.ok(Math.abs(pushed({ offset: "1.9 s" })) < 0.01 && Math.abs(pushed({ rate: 0 })) < 0.01);
  writeFileSync(
    "scene.json",
    text({ actors: [{ ...slider, fracture: { pieces: 4 }, play: { take: "recorded/takes/scene.take" } }] }),
  );
  refused(1, /no track that was recorded from these pieces/, "run", "scene.json", "-q", "-o", "out", "--no-preview");
});

test("cuts, cracks and retimed takes each change the film", () => {
  const cameras = [
    { name: "front", position: [0, 2, 7], look_at: [0, 1.5, 0] },
    { name: "side", position: [7, 2, 1], look_at: [0, 1.5, 0] },
  ];
  const small = { ...WALL, fracture: { ...WALL.fracture, atlas_size: 128 } };
  const sheets = [
    {},
    { timeline: [BLAST, { at: 0.3, cut: "side" }] },
    { timeline: [BLAST, { at: 0.3, key: { of: "front", fov: "60 deg" } }] },
    { takes: [{ name: "wall", offset: 0.3 }] },
    { actors: [{ ...small, hairlines: { width: 0.1 } }] },
  ].map((keys) => {
    writeFileSync(
      "film.json",
      text({ actors: [small], cameras, timeline: [BLAST], outputs: { gif: false, width: 96, length: 1 }, ...keys }),
    );
    brunt("run", "film.json", "-o", "film");
    return readFileSync("film/sheet.png", "base64");
  });
  assert.equal(new Set(sheets).size, sheets.length);
});

test("the solver's and the budget's settings are heeded", () => {
  const hashes = [
    {},
    { physics: { iterations: 2 } },
    { physics: { push_out: 0 } },
    { budget: { bodies: 0 } },
    { ground: { friction: 0 } },
  ].map((keys) => run({ duration: 2, actors: [WALL], timeline: [BLAST], ...keys }).state_hash);
  assert.equal(new Set(hashes).size, hashes.length);
});

test("however an editor saved it, a scene reads the same", () => {
  const plain = text({ duration: 0.3, actors: [{ ...WALL, name: "müür", rotation: [0, "5°", 0] }], timeline: [BLAST] });
  const wide = Buffer.from(`\ufeff${plain}`, "utf16le");
  const forms = [
    `\ufeff${plain.replaceAll("\n", "\r\n")}`,
    plain.replaceAll("\n", "\r"),
    plain.replaceAll(/^ /gm, "\u00a0"),
    `// Mine\n${plain.replaceAll(/\n *([\]}])/g, ", /* so */ $1")}`,
    plain.replaceAll("ü", "\\u00fc"),
    wide,
    Buffer.from(wide).swap16(),
  ];
  const expected = run(plain);
  for (const form of forms) {
    const result = run(form);
    assert.deepEqual([result.state_hash, Object.keys(result.actors)], [expected.state_hash, ["müür"]]);
  }
  writeFileSync("scene.json", Buffer.from(plain, "latin1"));
  refused(1, /line \d+: a text is not UTF-8/, "run", "scene.json", "-o", "out");
});

test("a mistake names its file, line and key", () => {
  const withHit = (hit) => text({ actors: [WALL], timeline: [{ hit: { position: [0, 0, 0], ...hit } }] });
  const good = withHit({});
  const mistakes = [
    ["radious", /a hit has no key "radious". Did you mean "radius"\?/, withHit({ radious: 1 })],
    ["radius", /"radius" needs a number in one of m, cm.*not "3 kg"/, withHit({ radius: "3 kg" })],
    ["radius", /decimals with a point/, withHit({ radius: "0,5" })],
    ["radius", /"radius" must be from/, withHit({ radius: -1 })],
    ["speed", /only for a hit whose "kind" is blast/, withHit({ speed: 3 })],
    ["target", /no actor "wal". Did you mean "wall"\?/, withHit({ target: "wal" })],
    ['"peices', /Did you mean "pieces"\?/, good.replace("pieces", "peices")],
    ['"noise', /Put it inside "fracture"/, text({ actors: [{ ...WALL, noise: 1 }] })],
    ["../", /needs a name/, text({ actors: [{ ...WALL, name: "../wall" }] })],
    ["WALL", /already the name of a structure/, text({ actors: [WALL, { ...BALL, name: "WALL" }] })],
    ['"of', /cannot be keyed/, text({ actors: [WALL], timeline: [{ key: { of: "wall", position: [0, 0, 0] } }] })],
    ["gone", /gone.obj/, text({ actors: [{ ...WALL, model: "gone.obj" }] })],
    ["\\b", /backslash/, good.replace("builtin:wall", "models\\barn.fbx")],
    ["“", /plain quotes/, good.replace('"actors"', "“actors”")],
    ["km/h", /units need quotes/, good.replace('"pieces": 60', '"pieces": 60 km/h')],
    ['"name": "x', /given twice/, good.replace('"model"', '"name": "x", "model"')],
  ];
  for (const [marker, message, scene] of mistakes) {
    writeFileSync("bad.json", scene);
    const line = scene.slice(0, scene.indexOf(marker)).split("\n").length;
    refused(
      1,
      new RegExp(`"bad.json", line ${line}: .*${message.source}`),
      "run",
      "bad.json",
      "-o",
      "never",
      "--no-preview",
    );
  }
  assert.ok(!existsSync("never"));
});

test("a hit that reaches nothing is reported", () => {
  const warnings = (position) => run({ duration: 0.1, actors: [WALL], timeline: [{ hit: { position } }] }).warnings;
  assert.match(warnings([9, 1, 0])[0], /hit on line \d+ .* reaches nothing/);
  assert.deepEqual(warnings([1, 1, 0]), []);
});

test("an output never replaces a take that is playing", () => {
  run({ duration: 0.1, actors: [WALL] }, "own-take");
  writeFileSync("scene.json", text({ actors: [{ ...WALL, play: { take: "own-take/takes/scene.take" } }] }));
  refused(1, /replace the input/, "run", "scene.json", "-o", "own-take", "--no-preview");
});

test("the shipped schema is current, and the shipped scenes keep to it", () => {
  const schema = JSON.parse(readFileSync(join(SCENES, "scene.schema.json"), "utf8"));
  assert.deepEqual(JSON.parse(brunt("run", "--schema").stdout), schema);
  const isValid = new Ajv().compile(schema);
  for (const name of ["overpass.json", "overpass/bridge.json", "tower.json", "cannon.json"]) {
    const scene = JSON.parse(readFileSync(join(SCENES, name), "utf8").replaceAll(/^\s*\/\/.*$/gm, ""));
    assert.ok(isValid(scene), JSON.stringify(isValid.errors));
    brunt("info", join(SCENES, name));
  }
  brunt("smash", "builtin:cube", "-o", "smashed", "--pieces", "2", "--no-preview");
  assert.ok(isValid(JSON.parse(readFileSync("smashed/scene.json", "utf8"))), JSON.stringify(isValid.errors));
  assert.ok(!isValid(JSON.parse(text({ actors: [{ ...WALL, fracture: { peices: 3 } }] }))));
});
