// What a timeline does to characters, cars and joints over time, and what its particles meet.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { enterScratch, refused, report } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
const MAN = { name: "man", type: "character", model: "builtin:mannequin", clip: "idle", reacts: false };
const CAR = { name: "car", type: "car", model: "builtin:sedan" };
const BOX = { name: "box", shape: "box", position: [0, 0.5, 0] };
const direct = (at, keys) => ({ at, direct: { of: "man", ...keys } });
const near = (value, wanted, by) => assert.ok(Math.abs(value - wanted) < by, `${value} is not ${wanted}`);

enterScratch();

function writeScene(keys) {
  const scene = { format: "brunt-scene", version: 1, duration: 2, outputs: { assets: false }, ...keys };
  writeFileSync("scene.json", JSON.stringify(scene));
  return ["run", "scene.json", "-o", "out"];
}

const run = (keys, ...words) => report(...writeScene(keys), "--no-preview", ...words);
const pelvisAt = (duration, keys) => run({ actors: [MAN], duration, ...keys }).characters.man.position;

test("a target fades in, is overruled, and is cleared", () => {
  const lift = direct(0, { set: "pelvis", movement: "kinematic", position: [1, 1, 0], over: 1 });
  const xAt = (duration, ...more) => pelvisAt(duration, { timeline: [lift, ...more] })[0];
  near(xAt(0.5), 0.5, 0.05);
  near(xAt(1.1, direct(0.5, { set: "pelvis", position: [0.25, 1, 0] })), 0.25, 0.05);
  const clear = direct(1, { set: "pelvis", has_target: false, over: 1 });
  near(xAt(1.5, clear), 0.5, 0.05);
  near(xAt(2.1, clear), 0, 0.05);
});

test("gravity and drives fade", () => {
  const ground = { solid: false };
  const float = direct(0, { preset: "limp", gravity: 0 });
  const drop = (over) => 1 - pelvisAt(1, { ground, timeline: [float, direct(0, { gravity: 1, over })] })[1];
  near(drop(1) / drop(0), 0.3, 0.05);
  const slacken = (over) => direct(0, { movement: "simulated", world: { strength: 0 }, over });
  const heightAfter = (over) => pelvisAt(0.6, { ground, timeline: [slacken(over)] })[1];
  assert.ok(heightAfter(1) > 0.85 && heightAfter(0) < 0);
});

test("a control takes a character's body from its start until it lets go", () => {
  const hoist = { name: "hoist", bodies: ["man"], on: "pelvis", position: [1, 2, 0], mass: 75, start: 0.5, until: 2 };
  const keys = { controls: [hoist], timeline: [direct(0.5, { world: { strength: 0 } })] };
  near(pelvisAt(0.4, keys)[0], 0, 0.05);
  const held = pelvisAt(1.9, keys);
  near(Math.hypot(held[0] - 1, held[1] - 2), 0, 0.1);
  assert.ok(pelvisAt(3, keys)[1] < 0.7);
});

test("fades, controls and straightening go on exactly from a state", () => {
  for (const [name, time] of [
    ["puppets", "6.7"],
    ["joints", "3.5"],
  ]) {
    const words = ["run", `${SCENES}/${name}.json`, "--no-preview", "-o"];
    const whole = report(...words, "saved", "--save-at", time);
    assert.equal(report(...words, "resumed", "--restore", "saved/world.state").state_hash, whole.state_hash);
  }
});

test("the post bends and straightens, the buffer stays down, and the sign falls", () => {
  const jointsAt = (duration) => run({ base: `${SCENES}/joints.json`, duration }).joints;
  const [bent, half, last] = [2.9, 3.6, 5].map(jointsAt);
  assert.ok(bent.foot.bent_deg[2] < -15 && bent.bracket.broke_at === null);
  near(half.foot.bent_deg[2], bent.foot.bent_deg[2] / 2, 1);
  assert.ok(Math.abs(last.foot.bent_deg[2]) < 0.1 && last.buffer.bent_m[1] < -0.2 && last.bracket.broke_at > 3);
});

test("acts free a car's parts, and a weakened car crumples further", () => {
  const { car, sound, weakened } = report("run", `${SCENES}/parts.json`, "-o", "out", "--no-preview").cars;
  assert.ok(car.disabled && car.hanging.includes("door front left") && car.lost.includes("mirror left"));
  assert.ok(weakened.crush_m > 1.5 * sound.crush_m);
  const timeline = [{ at: 0, act: { of: "car", action: "weaken", sensor: "front left", strength: 0.1 } }];
  const wall = { ...BOX, motion: "static", size: [6, 2, 1], position: [0, 1, 4] };
  const keys = { duration: 0.6, actors: [{ ...CAR, speed: 10, driver: false, marks: false }, wall] };
  const crush = (more) => run({ ...keys, ...more }).cars.car.dents["front left"];
  assert.ok(crush({ timeline }) > 1.1 * crush({}));
});

test("particles meet the static bodies that are there throughout", () => {
  const effect = { emitters: [{ rate: 200, duration: 1, life: 5, speed: 0, gravity: 1, collision: "die" }] };
  const most = (more) =>
    run({
      actors: [{ ...BOX, motion: "static", ...more }],
      ground: { solid: false },
      timeline: [{ at: 0, effect: { effect, position: [0, 1.3, 0] } }],
    }).particles.most;
  assert.ok(most({}) < most({ until: 1 }) / 2);
});

test("mistakes in them are explained", () => {
  const control = { name: "c", position: [0, 0, 0] };
  const act = (keys) => ({ timeline: [{ at: 0, act: { of: "car", ...keys } }] });
  for (const [message, keys] of [
    [/Name its body with "on"/, { controls: [{ ...control, bodies: ["man"] }] }],
    [/"box" is no character/, { controls: [{ ...control, bodies: ["box"], on: "head" }] }],
    [/Join bodies and cars/, { controls: [{ ...control, bodies: ["man", "box"] }] }],
    [/wing/, { controls: [{ ...control, bodies: ["man"], on: "wing" }] }],
    [/"over" is only for a change of/, { timeline: [direct(0, { collides: false, over: 1 })] }],
    [/"has_target": false clears it/, { timeline: [direct(0, { has_target: true })] }],
    [/needs "strength"/, act({ action: "weaken" })],
    [/no joint "car"/, act({ action: "straighten" })],
    [/no debug view "bond"\. Choose from centers/, { outputs: { debug: ["bond"] } }],
  ]) {
    const actors = keys.timeline?.[0].act ? [CAR] : [MAN, BOX];
    refused(1, message, ...writeScene({ actors, ...keys }), "--no-preview", "--quiet");
  }
});
