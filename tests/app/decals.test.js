// Decals in scenes, and what a film draws over its actors: those, and debug views.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { enterScratch, refused, report } from "./support.js";

const EXAMPLE = fileURLToPath(new URL("../../scenes/decals.json", import.meta.url));
const BOX = { name: "box", shape: "box", motion: "kinematic", position: [0, 0.5, 0] };
const bullet = (end) => ({ at: 0, hit: { kind: "bullet", position: [0, 1, 3], end } });

enterScratch();

function writeScene(keys) {
  writeFileSync("scene.json", JSON.stringify({ format: "brunt-scene", version: 1, ...keys }));
  return ["run", "scene.json", "-o", "out"];
}

test("the scene leaves marks and blood, and each can be turned off", () => {
  const decalsOf = (wear) => report(...writeScene({ base: EXAMPLE, duration: 1.5, wear }), "--no-preview").decals;
  const all = decalsOf({});
  assert.ok(all.bullets > 12 && all.blood === 2);
  assert.deepEqual(decalsOf({ blood_radius: 0, decal_radius: 0 }), { bullets: 0, blood: 0 });
  assert.equal(report(...writeScene({ actors: [BOX], wear: { decals: false } }), "--no-preview").decals, undefined);
  const both = writeScene({ actors: [BOX], wear: { decals: false, blood_radius: 1 } });
  refused(1, /"blood_radius" is only for a scene with "decals"/, ...both);
});

test("the film shows a mark on the ground, one that has gone along with its body, and debug views", () => {
  const sheet = (timeline, debug) => {
    const move = { at: 0.1, key: { of: "box", position: [20, 0.5, 0], over: 0.1 } };
    const cameras = [{ position: [20, 1.5, 3], look_at: [20, 0.4, 0] }];
    const outputs = { gif: false, assets: false, stills: Array(6).fill(0.3), debug };
    const keys = { duration: 0.3, actors: [BOX], effects: { auto: false }, cameras, outputs };
    report(...writeScene({ ...keys, timeline: [move, ...timeline] }));
    return readFileSync("out/sheet.png");
  };
  const clean = sheet([]);
  assert.ok(!clean.equals(sheet([bullet([0, 0.4, 0])])));
  assert.ok(!clean.equals(sheet([bullet([21, -0.05, 0.9])])));
  assert.ok(!clean.equals(sheet([], ["hulls", "centers"])));
});
