// brunt play, through its real window.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";

import { loopedFbx } from "./samples.js";
import { enterScratch, refused, report } from "./support.js";
import { HEIGHT, WIDTH, copy, input, play, playWith, screenshot, startDisplay } from "./window.js";

const RECORDED = /Recorded ([\d.]+) s in (\S+): .* hash is (\w+)/;
const YARD = `// A wall, and a car that faces it.\r
{\r
  "format": "brunt-scene", "version": 1,\r
  "effects": { "auto": false },\r
  "cameras": [{ "position": [0, 4, 9], "look_at": [0, 2.2, 0] }],\r
  "actors": [\r
    { "name": "wall", "model": "builtin:wall", "fracture": { "pieces": 60, "anchor_ground": true } }, // Brick.\r
    { "name": "car", "type": "car", "model": "builtin:hatchback", "marks": false, "position": [0, 0, 14], "rotation": [0, 180, 0] }\r
  ]\r
}\r
`;
const BALL = { name: "ball", shape: "sphere", position: [20, 1, 20] };
const GUN = { format: "brunt-weapon", version: 1, base: "rifle", radius: 0.9, damage: 60, impulse: 900, flash: "none" };

enterScratch();
delete process.env.DISPLAY;
delete process.env.WAYLAND_DISPLAY;
refused(1, /no display.*brunt run/, "play", "builtin:wall");
const server = await startDisplay();
after(() => server.kill());

function differences(a, b) {
  const [top, bottom] = [24, HEIGHT - 70].map((row) => 3 * WIDTH * row);
  return a.subarray(top, bottom).filter((value, i) => Math.abs(value - b[top + i]) > 30).length;
}

async function record(game) {
  input("key", "r");
  const [, seconds, folder, hash] = await game.says(RECORDED);
  const replay = report("run", `${folder}/scene.json`, "-o", "replay", "--no-preview");
  assert.equal(replay.state_hash, hash);
  assert.deepEqual(readFileSync("replay/takes/scene.take"), readFileSync(`${folder}/takes/scene.take`));
  return { ...replay, seconds: Number(seconds) };
}

test("it fires at a wall, drives into it, goes back, records and exports", async (context) => {
  writeFileSync("yard.json", YARD);
  writeFileSync("gun.json", JSON.stringify(GUN));
  const game = await play(context, "yard.json", "-o", "played", "--weapon", "gun.json");
  await game.step(1);
  const whole = screenshot();
  input("click", 1);
  await game.step(4);
  const holed = await game.until(() => ((now) => differences(whole, now) > 300 && now)(screenshot()));
  const fired = await record(game);
  assert.ok(fired.events.break > 0 && fired.weapons["player cannon"].rounds === 1);

  input("key", "Home");
  await game.until(() => differences(whole, screenshot()) < 30);
  input("key", "End");
  await game.until(() => differences(holed, screenshot()) < 100);
  input("key", "F5");
  await game.until(() => differences(holed, screenshot()) > 300);

  input("key", "F5", "Return");
  await game.says(/Driving car/);
  input("keydown", "w");
  await game.step(18);
  input("keyup", "w");
  input("key", "x");
  const [, , folder, hash] = await game.says(RECORDED);
  await game.says(/Exported/);
  const exported = JSON.parse(readFileSync(`${folder}/export/report.json`, "utf8"));
  assert.equal(exported.state_hash, hash);
  assert.ok(exported.cars.car.crush.front > 0.05 && exported.cars.car.position[2] < 4);
  for (const file of ["actors/wall/animation.glb", "actors/car/wreck.glb", "sheet.png"])
    assert.ok(existsSync(`${folder}/export/${file}`), file);

  // An act in the past drops all that came after it.
  input("key", "Home", "shift+period", "Return");
  await game.says(/On foot/);
  await game.until(() => game.clock() < 0.2);
  await game.step(1);
  const branched = await record(game);
  assert.ok(branched.seconds < 0.4 && branched.events.break === 0);
  await game.quit();
});

test("the panel saves into the scene, and files reload unless they are broken", async (context) => {
  writeFileSync("yard.json", YARD);
  writeFileSync("gun.json", JSON.stringify(GUN));
  mkdirSync("own");
  const game = await play(context, "yard.json", "-o", "edited", "--weapon", "gun.json", "--shaders", "own");
  await game.step(1);
  input("key", "0", "click", 1);
  await game.says(/Selected wall/);
  input("key", "Right", "Right", "Down", "Left");
  await game.says(/Changed/);
  assert.equal(readFileSync("yard.json", "utf8"), YARD);
  input("key", "r");
  await game.says(/Save them first/);
  input("key", "ctrl+s", "Escape");
  await game.says(/Saved .*yard.json/);
  const saved = YARD.replace("60", "70").replace("true } }", 'true }, "scale": 0.95 }');
  assert.equal(readFileSync("yard.json", "utf8"), saved);

  writeFileSync("yard.json", saved.replace("70", "seventy"));
  await game.says(/yard.json", line 7/);
  writeFileSync("yard.json", saved.replace("70", "33"));
  await game.says(/Reloaded the scene/);
  writeFileSync("gun.json", JSON.stringify({ ...GUN, rate: 3 }));
  await game.says(/Reloaded a weapon/);
  const replay = await record(game);
  assert.deepEqual([replay.actors.wall.pieces, replay.weapons["player cannon"].rate], [33, 3]);

  writeFileSync("own/tone_map.glsl", "vec3 brunt_tone_map(vec3 c) { return vec3(0.0, 1.0, 0.0); }");
  await game.says(/Reloaded own.tone_map/);
  writeFileSync("own/tone_map.glsl", "vec3 broken(");
  await game.says(/is not used/);
  const middle = 3 * (WIDTH * 60 + WIDTH / 2);
  await game.until(
    () =>
      screenshot()
        .subarray(middle, middle + 3)
        .join() === "0,255,0",
  );
  await game.quit();
});

test("a model becomes what it holds, can be recast, and is thrown at and dragged", async (context) => {
  const game = await play(context, "builtin:cube", "-o", "dropped");
  for (const [model, kind] of [
    ["builtin:mannequin", "character"],
    ["builtin:van", "car"],
  ]) {
    input("mousemove", kind === "car" ? 10 : WIDTH - 10, 40);
    copy(model);
    input("key", "ctrl+v");
    await game.says(new RegExp(`taken to be a ${kind}[^]*Added`));
  }
  writeFileSync("loop.fbx", loopedFbx());
  copy(resolve("loop.fbx"));
  input("key", "ctrl+v");
  await game.says(/warning: Cannot load .*loop.fbx/);
  copy(resolve("missing.glb"));
  input("key", "ctrl+v");
  await game.says(/missing.glb/);
  input("key", "0", "Escape", "mousemove", WIDTH / 2, HEIGHT / 2, "click", 1);
  await game.says(/Selected cube: a structure/);
  input("key", "k", "Escape");
  await game.says(/cube is now a body/);

  const before = await game.step(1).then(screenshot);
  input("key", "9", "mousedown", 1, "mousemove", WIDTH / 2, 40);
  input("key", "p");
  await game.until(() => game.clock() > 0.7);
  input("key", "p", "mouseup", 1, "key", "8", "click", 1);
  await game.until(() => differences(before, screenshot()) > 3000);
  await game.step(1);
  await record(game);
  assert.match(readFileSync("dropped/recording-1/scene.json", "utf8"), /"drag".*"from"[^]*"drag": \{\}[^]*"throw"/);
  input("key", "BackSpace");
  await game.until(() => game.clock() === 0);
  await game.quit();
  assert.deepEqual(readdirSync("dropped"), ["recording-1"]);
});

test("a file is dropped on the window, and a gamepad drives it", async (context) => {
  report("crash", "builtin:hatchback", "-o", "rigged", "--no-preview");
  const variables = {
    LD_PRELOAD: process.env.VIRTUAL_DEVICES,
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
    DROPPED_FILE: resolve("rigged/vehicle.json"),
  };
  writeFileSync("bare.json", JSON.stringify({ format: "brunt-scene", version: 1, actors: [BALL] }));
  const game = await playWith(variables, context, "bare.json", "-o", "steered");
  input("key", "o");
  await game.says(/Added .*vehicle.json/);
  input("key", "Escape", "key", "y");
  await game.says(/Driving/);
  input("key", "u", "i");
  await game.step(9);
  const [end] = Object.values((await record(game)).cars);
  const played = readFileSync("steered/recording-1/scene.json", "utf8");
  const start = JSON.parse(played.replace(/^\s*\/\/.*/gm, "")).actors.at(-1);
  assert.ok(end.position[2] - start.position[2] > 1, "The trigger drives it on");
  assert.ok(start.position[0] - end.position[0] > 0.3, "and the stick turns it to its right.");
  await game.quit();
});
