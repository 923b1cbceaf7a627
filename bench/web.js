// The three.js package and manifold-3d, both in WASM in this process, cut the same meshes at the same sites.
// Usage: node bench/web.js BENCH_FRACTURE [MODEL...]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { BufferAttribute, BufferGeometry } from "three";

import { fracture, init } from "../build-web/package/index.js";
import { casesWith, preparePeer, readWorkload, runBrunt, runPeer } from "./manifold.js";

const ROUNDS = 20; // Enough for both to be compiled at the highest tier.
const ENOUGH_MS = 1000;

/**
 * Brunt's time runs from one BufferGeometry to the pieces' own.
 * @type {(workload: import("./manifold.js").Workload) => string}
 */
function compare(workload) {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(workload.positions, 3));
  geometry.setIndex(new BufferAttribute(workload.indices, 1));
  const sites = workload.sites.map(([x, y, z]) => ({ x, y, z }));
  const { solid, cells } = preparePeer(workload);
  let [ours, theirs, volume] = [Infinity, runPeer(solid, cells), 0];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    const pieces = fracture(geometry, { sites });
    ours = Math.min(ours, performance.now() - start);
    volume = pieces.reduce((sum, piece) => sum + piece.volume, 0);
    if (theirs.ms < ENOUGH_MS) theirs.ms = Math.min(theirs.ms, runPeer(solid, cells).ms);
  }
  for (const made of [solid, ...cells]) made.delete();
  const apart = Math.abs(volume / theirs.volume - 1).toExponential(0);
  return `${theirs.ms.toFixed(0)} ms | ${ours.toFixed(1)} ms, ${(theirs.ms / ours).toFixed(1)}x | ${apart}`;
}

await init(readFileSync("build-web/package/brunt.wasm"));
const [program, ...models] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "brunt-bench-"));
console.log("| Model | Pieces | manifold-3d | Brunt in WASM | Volumes differ by |\n|---|---|---|---|---|");
for (const [model, pieces] of casesWith(models)) {
  runBrunt(program, model, pieces, join(folder, "workload"));
  console.log(`| ${basename(model)} | ${pieces} | ${compare(readWorkload(join(folder, "workload")))} |`);
}
rmSync(folder, { recursive: true });
