// Stands any model up live at 6 m, and checks that a blast breaks it, across a save too.
//
//     node tests/assets/blast.js BRUNT MODEL FOLDER
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { resume } from "./resume.js";

const [brunt, model, folder] = process.argv.slice(2);
const report = (...words) => JSON.parse(execFileSync(brunt, [...words, "--json"], { encoding: "utf8" }));

const info = report("info", model);
const scale = 6 / Math.max(...info.size_m);
const position = info.min_m.map((low, i) => scale * (low + info.size_m[i] / 2));
const scene = {
  format: "brunt-scene",
  version: 1,
  duration: 3,
  actors: [{ name: "prop", model: resolve(model), scale, fracture: { pieces: 100, anchor_ground: true } }],
  timeline: [{ at: 1, hit: { kind: "blast", position, radius: 3.5, stress: "100 MPa" } }],
};
mkdirSync(folder, { recursive: true });
const { whole: run, sizes } = resume(brunt, scene, folder, 1.3);
assert.ok(run.events.break > 0 && run.most_bodies > 0, "The blast broke nothing off.");
console.log(`live: ${run.events.break} breaks, ${run.most_bodies} bodies; ${sizes}`);
