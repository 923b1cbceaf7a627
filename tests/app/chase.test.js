// What the chase and the sandbox need of a scene: bases, lines of traffic, riders, throws, drags and shots.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { URL, fileURLToPath } from "node:url";

import { enterScratch, refused, report } from "./support.js";

const BALL = { name: "ball", shape: "sphere", radius: 0.3, position: [0, 0.3, 0] };
const CAR = { type: "car", model: "builtin:hatchback", marks: false };
const LANE = [
  [0, 0, 0],
  [0, 0, 400],
];

enterScratch();

function write(path, keys) {
  writeFileSync(path, JSON.stringify({ format: "brunt-scene", version: 1, ...keys }));
  return path;
}

function run(keys, ...words) {
  const scene = write("scene.json", { duration: 1, outputs: { assets: false }, ...keys });
  return report("run", scene, "-o", "out", "--no-preview", ...words);
}

test("a scene adds to its base, and overrules it key by key", () => {
  mkdirSync("under");
  write("under/base.json", { duration: 2, actors: [BALL], physics: { step_rate: 30, iterations: 4 } });
  const other = { ...BALL, name: "other", position: [0.1, 2, 0] };
  const layered = run({ base: "under/base.json", duration: undefined, actors: [other], physics: { iterations: 6 } });
  assert.equal(layered.steps, 60);
  assert.equal(
    layered.state_hash,
    run({ duration: 2, actors: [BALL, other], physics: { step_rate: 30, iterations: 6 } }).state_hash,
  );
  refused(1, /bases are nested/, "info", write("own.json", { base: "own.json" }));
  refused(1, /line 1.*Cannot read/, "info", write("lost.json", { base: "none.json" }));
});

test("a line of cars brakes behind a wreck, a rider keeps his place, and a tyre is shot out", () => {
  const { cars, characters, events } = run({
    duration: 4,
    actors: [
      { ...CAR, name: "parked", position: [0, 0, 105], brake: 1 },
      {
        ...CAR,
        name: "lane",
        count: 3,
        along: 80,
        spacing: 20,
        speed: 10,
        headway: 0.5,
        path: LANE,
        colors: ["#ff0000"],
      },
      { ...CAR, name: "bus", position: [20, 0, 0], speed: 15 },
      { ...CAR, name: "prey", position: [-30, 0, 0], speed: 15 },
      {
        name: "rider",
        type: "character",
        model: "builtin:mannequin",
        clip: "idle",
        rides: "bus",
        position: [0, 1.4, 0],
      },
    ],
    weapons: [{ name: "gun", weapon: "rifle", position: [0, 9, 0] }],
    timeline: [{ at: 0, fire: { of: "gun", position: [-24, 0.3, 1], target: "prey", on: "wheel front left" } }],
  });
  const places = [1, 2, 3].map((n) => cars[`lane ${n}`].position[2]);
  assert.ok(places[0] > 90 && places[0] < 100 && places[1] < places[0] - 5 && places[2] < places[1] - 5, places);
  assert.equal(cars.parked.crush_m, 0);
  assert.ok(Math.abs(characters.rider.position[2] - cars.bus.position[2]) < 0.3 && !characters.rider.down);
  assert.equal(events.puncture, 1);
  assert.ok(cars.prey.lost_control);
  const crowded = { ...CAR, name: "lane", count: 9, along: 30, path: LANE };
  refused(1, /would start before its path/, "info", write("crowded.json", { actors: [crowded] }));
});

test("a car is dragged and dropped, hit by a throw, let go by its control, and left by its driver", () => {
  const { cars } = run({
    duration: 3,
    actors: [
      { ...CAR, name: "dragged", brake: 1 },
      { ...CAR, name: "struck", position: [0, 0, 30], brake: 1 },
      { ...CAR, name: "hoisted", position: [0, 5, 60] },
      { ...CAR, name: "left", position: [30, 0, 0], speed: 2, throttle: -1 },
      { ...BALL, mass: 800, position: [0, -100, 0], start: 99 },
    ],
    controls: [{ name: "crane", bodies: "hoisted", position: [0, 5, 60], support: 1, until: 1 }],
    timeline: [
      { at: 0, drag: { from: [9, 0.6, 0], to: [0.8, 0.6, 0] } },
      { at: 0.1, drag: { to: [6.8, 1.2, 0] } },
      { at: 1.5, drag: {} },
      { at: 0.5, throw: { of: "ball", position: [4, 0.8, 30], aim: [0, 0.7, 30], speed: 20 } },
      { at: 0, act: { of: "left", action: "dismiss" } },
    ],
  });
  assert.ok(
    Math.abs(cars.dragged.position[0] - 6) < 0.7 && Math.abs(cars.dragged.position[1]) < 0.1,
    cars.dragged.position,
  );
  assert.ok(cars.struck.crush.left > 0.02);
  assert.ok(cars.hoisted.position[1] < 0.5);
  assert.ok(cars.left.position[2] < -3);
});

test("shots put any moment anywhere in the film, through any camera", () => {
  const cameras = [
    { name: "a", position: [0, 3, 12], look_at: [0, 3, 0] },
    { name: "b", position: [9, 3, 0], look_at: [0, 3, 0] },
  ];
  const film = (outputs) => {
    const keys = { duration: 1, actors: [{ ...BALL, position: [0, 5, 0] }], cameras };
    const scene = write("film.json", { ...keys, outputs: { width: 64, assets: false, gif_fps: 1, ...outputs } });
    return [report("run", scene, "-o", "film"), readFileSync("film/preview.gif")];
  };
  const [made, plain] = film({ camera: "b", length: 1, stills: [0, 0, 0, 0, 0, 0] });
  assert.deepEqual([made.render.meshes, made.render.draws], [1, 1]);
  assert.deepEqual(film({ shots: [{ to: 1, camera: "b" }], stills: [0, 0, 0, 0, 0, 0] })[1], plain);
  assert.notDeepEqual(film({ shots: [{ from: 1, to: 0, camera: "b" }], stills: [1, 1, 1, 1, 1, 1] })[1], plain);
  assert.ok(film({ shots: [{ to: 1, rate: 0.25, camera: "b" }], stills: [0, 0, 0, 0, 0, 0] })[1].length > plain.length);
});

test("the chase has a hundred cars of traffic", () => {
  const { actors } = report("info", fileURLToPath(new URL("../../scenes/chase.json", import.meta.url)));
  assert.equal(actors.filter((name) => /(lane|oncoming \w) \d+$/.test(name)).length, 100);
});
