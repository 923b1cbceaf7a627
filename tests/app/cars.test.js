// brunt crash, vehicle.json, and cars and joints in scenes.
import { URL } from "node:url";
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import validator from "gltf-validator";

import { enterScratch, gltfOf, openBox, refused, report, snapshot } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
const CAR = { name: "car", type: "car", model: "builtin:sedan" };
const WALL = { name: "wall", shape: "box", motion: "static", size: [6, 3, 1], position: [0, 1.5, 5] };
const HEADER = { format: "brunt-vehicle", version: 1, model: "builtin:sedan" };

enterScratch();

const crash = (car, folder, ...words) => report("crash", car, "-o", folder, "--no-preview", ...words);
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const nodesOf = (path) => gltfOf(path).nodes.map((node) => node.name);

function run(keys, folder = "out") {
  const scene = { format: "brunt-scene", version: 1, duration: 1, outputs: { assets: false }, ...keys };
  writeFileSync("scene.json", JSON.stringify(scene, null, 1));
  return report("run", "scene.json", "-o", folder, "--no-preview");
}

function runVehicle(vehicle, keys = {}) {
  writeFileSync("edited.json", JSON.stringify(vehicle, null, 1));
  return run({ actors: [{ name: "car", vehicle: "edited.json", speed: "56 km/h" }, WALL], ...keys });
}

function reachOf(path, axis) {
  const gltf = gltfOf(path);
  const body = gltf.meshes[gltf.nodes.find((node) => node.name === "body").mesh];
  return Math.max(...body.primitives.map((p) => gltf.accessors[p.attributes.POSITION].max[axis]));
}

const first = crash("builtin:sedan", "first", "--threads", "1");

test("a crash writes a rig, valid models and a report that the mesh bears out", async () => {
  assert.deepEqual([first.wheels, first.disabled, first.rolled_over], [4, true, false]);
  assert.ok(first.crush_m > 0.4 && first.crush_m < 0.7 && first.rebound < 0.2);
  for (const name of ["intact", "wreck", "animation"])
    assert.deepEqual(
      (await validator.validateBytes(readFileSync(`first/${name}.glb`))).issues.messages.filter((m) => !m.severity),
      [],
    );
  assert.ok(Math.abs(reachOf("first/intact.glb", 2) - reachOf("first/wreck.glb", 2) - first.crush_m) < 0.12);
  assert.ok(first.lost.length > 0 && first.lost.every((part) => !nodesOf("first/wreck.glb").includes(part)));
  assert.ok(gltfOf("first/animation.glb").animations[0].channels.some((c) => c.target.path === "weights"));
  assert.ok(first.rig.lazy_updates > first.rig.updates - 20 && first.rig.rear.evaluations === 0);
  assert.match(read("first/vehicle.json").guesses.join("\n"), /Forward is 0,0,1/);
});

test("the same crash comes of any threads, of its vehicle.json and of its scene, but not of another seed", () => {
  assert.equal(crash("builtin:sedan", "second", "--threads", "2").state_hash, first.state_hash);
  assert.deepEqual(snapshot("second"), snapshot("first"));
  assert.equal(crash("first/vehicle.json", "third").state_hash, first.state_hash);
  assert.equal(report("run", "first/scene.json", "-o", "third", "--no-preview").state_hash, first.state_hash);
  assert.notEqual(crash("builtin:sedan", "third", "--seed", "2").state_hash, first.state_hash);
});

test("each way to crash strikes its own face", () => {
  for (const [into, face] of Object.entries({ pole: "front", car: "front", side: "left", rear: "rear" })) {
    const result = crash("builtin:hatchback", "modes", "--into", into);
    assert.ok(result.crush_m > 0.1 && result.crush[face] === result.crush_m, into);
  }
  assert.ok(crash("builtin:pickup", "modes", "--into", "rollover").rolled_over);
  assert.equal(crash("builtin:van", "modes", "--speed", "3 mph").crush_m, 0);
});

test("an edited vehicle.json is never lost", () => {
  const edited = JSON.stringify({ ...read("first/vehicle.json"), mass: "3 t" });
  writeFileSync("second/vehicle.json", edited);
  assert.ok(crash("second/vehicle.json", "second").crush_m > first.crush_m + 0.15);
  assert.equal(readFileSync("second/vehicle.json", "utf8"), edited);
  crash("builtin:sedan", "second");
  assert.equal(readFileSync("second/vehicle.previous.json", "utf8"), edited);
});

test("a model of any size and way up comes out in the car's frame, with a warning if it has no wheels", () => {
  const stretched = openBox().replace(/^v (\d) (\d) (\d)$/gm, (_, x, y, z) => `v ${x * 0.4} ${y * 0.16} ${z * 0.13}`);
  writeFileSync("brick.obj", stretched);
  const result = crash("brick.obj", "brick", "--up", "z", "--forward", "-x");
  assert.match(result.warnings.join(), /No wheels were found/);
  assert.match(result.actors.car.guesses.join(), /life size/);
  assert.deepEqual(read("brick/vehicle.json").forward, [-1, 0, 0]);
  assert.ok(Math.abs(reachOf("brick/intact.glb", 2) - 2.25) < 0.01 && result.crush_m > 0.3);
});

test("a vehicle's own parts, props and events replace the guess's", () => {
  const guessed = read("first/vehicle.json");
  writeFileSync("crate.obj", openBox(0.3));
  const parts = [
    ...guessed.parts.filter((part) => part.kind === "wheel"),
    {
      name: 'nose <"&>',
      kind: "grille",
      mass: 9,
      shards: 3,
      within: [
        [-1, 0, 2],
        [1, 1, 3],
      ],
    },
    { name: "crate", kind: "prop", mass: 5, model: "crate.obj", position: [0, 1.6, 0] },
    { name: "no glass", kind: "ignored", materials: ["win*"] },
  ];
  const events = [
    { action: "shatter", sensor: "front middle", distance: "30 cm", parts: ['nose <"&>'] },
    { action: "spawn", distance: 0.1, parts: ["crate"] },
    { action: "disable", rotation: 90 },
  ];
  const { car } = runVehicle({ ...guessed, parts, events }, { outputs: { animation: true } }).cars;
  assert.deepEqual([car.lost.length, car.lost.includes("crate"), car.hanging, car.disabled], [4, true, [], false]);
  assert.ok(nodesOf("out/actors/car/animation.glb").includes("crate"));
  assert.ok(!nodesOf("out/actors/car/intact.glb").some((name) => /crate|glass/.test(name)));
});

test("a mistake in a vehicle names its line and its remedy, and nothing is written", () => {
  const refusal = (keys, message) => {
    writeFileSync("bad.json", JSON.stringify({ ...HEADER, ...keys }, null, 1));
    refused(1, message, "crash", "bad.json", "-o", "never");
  };
  refusal({ mas: 900 }, /line 5: .*Did you mean "mass"/);
  refusal({ mass: "3 km" }, /line 5: .*mass/);
  refusal({ version: 2 }, /version/);
  refusal({ events: [{ action: "enable", parts: ["bonet"] }] }, /Did you mean "bonnet"/);
  refusal({ events: [{ action: "shatter", parts: ["bonnet"] }] }, /"bonnet" needs shards/);
  refusal({ sensors: [] }, /needs "map" too/);
  refusal({ ...read("first/vehicle.json"), model: "builtin:van" }, /triangles/);
  refused(2, /wall/, "crash", "builtin:sedan", "-o", "never", "--into", "tree");
  refused(1, /no car/, "crash", "builtin:pane", "-o", "never");
  assert.ok(!existsSync("never"));
});

test("a scene drives cars by paths and by keys, shoots them and frees their parts", () => {
  const { cars } = run({
    duration: 12,
    actors: [
      {
        ...CAR,
        path: [
          [50, 0, 0],
          [90, 0, 0],
          [90, 0, 30],
        ],
        speed: "40 km/h",
      },
      { ...CAR, name: "keyed", position: [0, 0, 9] },
      { ...CAR, name: "shot", position: [-9, 0, 0] },
    ],
    timeline: [
      { at: 9, key: { of: "keyed", throttle: 0.5, steer: 0.1 } },
      { at: 1, hit: { position: [-9, 1, 0], weapon: "handgun", target: "shot" } },
      { at: 2, act: { of: "shot", action: "spawn", part: "boot" } },
    ],
  });
  assert.ok(Math.hypot(cars.car.position[0] - 90, cars.car.position[2] - 30) < 2);
  assert.ok(cars.keyed.position[0] > 0.5 && cars.keyed.position[2] > 15);
  assert.deepEqual([cars.shot.hanging, cars.shot.lost], [["mirror right"], ["boot"]]);
});

test("a car plays its take, under a layer of keys", () => {
  const live = run({ actors: [{ ...CAR, speed: "40 km/h" }, WALL] }, "recorded").cars.car;
  const layer = [
    { at: 0.5, sensor: "rear middle", depth: "40 cm" },
    { at: 0.5, position: [0, 2, 0] },
  ];
  const played = run({ actors: [{ ...CAR, play: { take: "recorded/takes/scene.take" }, layer }] }).cars.car;
  assert.ok(Math.abs(played.crush.front - live.crush.front) < 0.005 && played.crush.rear > 0.1);
  assert.ok(Math.abs(played.position[1] - live.position[1] - 2) < 0.01);
});

test("a car breaks through a wall, and crumples against a strong one", () => {
  const wall = { name: "wall", model: "builtin:wall", position: [0, 0, 5] };
  const through = (fragility) =>
    run({
      actors: [
        { ...CAR, speed: "90 km/h" },
        { ...wall, fragility, fracture: { pieces: 300, material: "brick", anchor_ground: true } },
      ],
    });
  process.env.XDG_CACHE_HOME = `${process.cwd()}/cache`;
  const [weak, strong] = [through(1), through(0)];
  assert.ok(weak.events.break > 3 && weak.cars.car.position[2] > 6 && weak.cars.car.crush_m > 0.1);
  assert.ok(strong.cars.car.position[2] < 4 && strong.cars.car.crush_m > weak.cars.car.crush_m);
});

test("a scene's joints bend, break and weaken", () => {
  const weight = (name, x) => ({ name, shape: "box", mass: 100, position: [x, 5, 0] });
  const { joints } = run({
    duration: 3,
    actors: [weight("a", 0), weight("b", 3), weight("c", 6)],
    joints: [
      { name: "sags", bodies: ["a"], position: [0, 5, 0], slide_y: { plastic: "shrink", yield: 500, travel: "40 cm" } },
      { name: "droops", bodies: ["b"], position: [2, 5, 0], turn_z: { plastic: "free", yield: "0.9 kNm", travel: 20 } },
      { name: "fails", bodies: ["c"], position: [6, 5, 0], break_force: "2 kN" },
    ],
    timeline: [{ at: 2, key: { of: "fails", strength: 0.3 } }],
  });
  assert.ok(Math.abs(joints.sags.bent_m[1] + 0.4) < 0.001 && Math.abs(joints.droops.bent_deg[2] + 20) < 0.5);
  assert.ok(joints.sags.broke_at === null && Math.abs(joints.fails.broke_at - 2) < 0.05);
});

test("the rollover rolls and the pile-up piles up, alike for a seed", () => {
  const scene = (name, ...words) => report("run", `${SCENES}/${name}.json`, "-o", name, "--no-preview", ...words);
  assert.ok(scene("rollover").cars.car.rolled_over);
  const pileup = scene("pileup", "--threads", "1");
  assert.equal(Object.keys(pileup.cars).length, 20);
  assert.ok(Object.values(pileup.cars).filter((car) => car.crush_m > 0.02).length >= 10);
  assert.equal(scene("pileup", "--threads", "2").state_hash, pileup.state_hash);
});
