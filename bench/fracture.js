// Cuts the same meshes at the same sites with Brunt and its peers, manifold-3d and voro++, and prints tables.
// Usage: node bench/fracture.js BENCH_FRACTURE [MODEL...]. An extra model gets 100 pieces, or 1,000 if large.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

import { casesWith, preparePeer, readWorkload, runBrunt, runPeer } from "./manifold.js";

/** @typedef {import("./manifold.js").BruntResult} BruntResult */

// The two take turns, and each keeps its best time, so that a busy spell on the machine decides nothing.
const ROUNDS = 3;
const LARGE_TRIANGLES = 50000;
const CELL_ROUNDS = 9;

/** @type {(path: string, box: number[]) => number} */
function timeVoro(path, box) {
  const start = performance.now();
  execFileSync("voro++", ["-c", "", ...box.map(String), path]);
  return performance.now() - start;
}

/**
 * voro++ only finds the cells, and writes an empty line for each. Its start and its reading are timed apart, in a box
 * that holds no site, and taken off.
 * @type {(program: string, model: string, pieces: string, file: string) => string[]}
 */
function compareCells(program, model, pieces, file) {
  const ours = [runBrunt(program, model, pieces, file)];
  const { positions, sites } = readWorkload(file);
  writeFileSync(`${file}.txt`, sites.map((site, i) => `${i} ${site.join(" ")}\n`).join(""));
  const box = [0, 1, 2].flatMap((axis) => {
    const values = positions.filter((_, i) => i % 3 === axis);
    return [Math.min(...values), Math.max(...values)];
  });
  let [whole, idle] = [Infinity, Infinity];
  for (let round = 1; round <= CELL_ROUNDS; round++) {
    whole = Math.min(whole, timeVoro(`${file}.txt`, box));
    idle = Math.min(
      idle,
      timeVoro(
        `${file}.txt`,
        box.map((x) => x + 1000),
      ),
    );
    if (round % ROUNDS === 0) ours.push(runBrunt(program, model, pieces, file));
  }
  /** @type {(key: keyof BruntResult) => string} */
  const cost = (key) => {
    const ms = Math.min(...ours.map((run) => run[key]));
    return `${ms.toFixed(0)} ms, ${(ms / (whole - idle)).toFixed(2)} times`;
  };
  return [model, pieces, `${(whole - idle).toFixed(0)} ms`, cost("alone"), cost("threaded"), cost("withHulls")];
}

/** @type {(program: string, model: string, pieces: string, file: string) => string[]} */
function compare(program, model, pieces, file) {
  const ours = [runBrunt(program, model, pieces, file)];
  if (models.includes(model) && pieces === "100" && readWorkload(file).indices.length / 3 > LARGE_TRIANGLES)
    return compare(program, model, "1000", file);
  const workload = readWorkload(file);
  const { solid, cells } = preparePeer(workload);
  const theirs = [runPeer(solid, cells)];
  while (ours.length < ROUNDS) {
    ours.push(runBrunt(program, model, pieces, file));
    theirs.push(runPeer(solid, cells));
  }
  for (const made of [solid, ...cells]) made.delete();
  /** @type {(key: keyof BruntResult) => number} */
  const best = (key) => Math.min(...ours.map((run) => run[key]));
  const peerMs = Math.min(...theirs.map((run) => run.ms));
  /** @type {(ms: number) => string} */
  const lead = (ms) => `${ms.toFixed(1)} ms, ${(peerMs / ms).toFixed(1)}x`;
  return [
    `${basename(model)}, ${workload.indices.length / 3} triangles`,
    pieces,
    `${peerMs.toFixed(0)} ms`,
    lead(best("alone")),
    `${lead(best("threaded"))} on ${ours[0].threads}`,
    lead(best("withHulls")),
    Math.abs(ours[0].volume / theirs[0].volume - 1).toExponential(0),
  ];
}

const [program, ...models] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "brunt-bench-"));
console.log("| Model | Pieces | manifold-3d | Brunt, 1 thread | Threaded | 1 thread, with hulls | Volumes differ by |");
console.log("|---".repeat(7) + "|");
for (const [model, pieces] of casesWith(models)) {
  try {
    console.log(`| ${compare(program, model, pieces, join(folder, "workload")).join(" | ")} |`);
  } catch (error) {
    // manifold-3d refuses a mesh that is not closed.
    console.error(`${basename(model)} cannot be compared: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
  }
}
console.log("\n| Model | Pieces | voro++, bare cells | Brunt, 1 thread | Threaded | 1 thread, with hulls |");
console.log("|---".repeat(6) + "|");
console.log(`| ${compareCells(program, "builtin:wall", "10000", join(folder, "workload")).join(" | ")} |`);
rmSync(folder, { recursive: true });
