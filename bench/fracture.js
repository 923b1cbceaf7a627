// Cuts the same meshes at the same sites with Brunt and with manifold-3d, and prints a table.
// Usage: node bench/fracture.js BENCH_FRACTURE [MODEL...]. Each extra model is cut into 100 pieces.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import Module from "manifold-3d";

/** @typedef {import("manifold-3d").Manifold} Solid */
/** @typedef {[number, number, number]} Point */
/** @typedef {{positions: Float32Array, indices: Uint32Array, sites: Point[]}} Workload */
/** @typedef {{alone: number, threaded: number, threads: number, volume: number}} BruntResult */

const PEER_RUNS = 3;
const peer = await Module();
peer.setup();

/** @type {(path: string) => Workload} */
function readWorkload(path) {
  const { buffer } = new Uint8Array(readFileSync(path));
  const [vertices, triangles, siteCount] = new Uint32Array(buffer, 0, 3);
  const flat = new Float32Array(buffer, 12 * (1 + vertices + triangles), 3 * siteCount);
  return {
    positions: new Float32Array(buffer, 12, 3 * vertices),
    indices: new Uint32Array(buffer, 12 * (1 + vertices), 3 * triangles),
    sites: Array.from({ length: siteCount }, (_, i) => [flat[3 * i], flat[3 * i + 1], flat[3 * i + 2]]),
  };
}

/** @type {(a: ArrayLike<number>, b: Point) => number} */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** @type {(cell: Solid, site: Point) => number} */
function reachOf(cell, site) {
  const points = cell.getMesh().vertProperties;
  let reach = 0;
  for (let i = 0; i < points.length; i += 3) reach = Math.max(reach, distance(points.subarray(i, i + 3), site));
  return reach;
}

/**
 * Trims a box by the nearest sites first, until the rest are too far to matter.
 * @type {(box: Solid, site: Point, sites: Point[]) => Solid}
 */
function makeCell(box, site, sites) {
  const others = sites.map((at) => ({ at, gap: distance(at, site) })).sort((a, b) => a.gap - b.gap);
  let cell = box.translate([0, 0, 0]);
  for (const { at, gap } of others.slice(1)) {
    if (gap > 2 * reachOf(cell, site)) break;
    /** @type {Point} */
    const normal = [(site[0] - at[0]) / gap, (site[1] - at[1]) / gap, (site[2] - at[2]) / gap];
    const trimmed = cell.trimByPlane(
      normal,
      normal.reduce((sum, n, k) => sum + (n * (site[k] + at[k])) / 2, 0),
    );
    cell.delete();
    cell = trimmed;
  }
  const tidy = cell.hull(); // As few triangles as the cell can have.
  tidy.numTri();
  cell.delete();
  return tidy;
}

/**
 * Times one intersection for each cell. Reading the mesh in, building the cells and reading the pieces out are free.
 * @type {(workload: Workload) => {ms: number, volume: number}}
 */
function runPeer({ positions, indices, sites }) {
  const mesh = new peer.Mesh({ numProp: 3, vertProperties: positions, triVerts: indices });
  mesh.merge();
  const solid = new peer.Manifold(mesh);
  const { min, max } = solid.boundingBox();
  const margin = 0.01 * distance(min, max);
  const box = peer.Manifold.cube([
    max[0] - min[0] + 2 * margin,
    max[1] - min[1] + 2 * margin,
    max[2] - min[2] + 2 * margin,
  ]).translate([min[0] - margin, min[1] - margin, min[2] - margin]);
  const cells = sites.map((site) => makeCell(box, site, sites));
  const runs = Array.from({ length: PEER_RUNS }, () => {
    const run = { ms: 0, volume: 0 };
    for (const cell of cells) {
      const start = performance.now();
      const piece = solid.intersect(cell);
      piece.numTri(); // Booleans are lazy until something is asked of them.
      run.ms += performance.now() - start;
      run.volume += piece.volume();
      piece.delete();
    }
    return run;
  });
  for (const made of [solid, box, ...cells]) made.delete();
  return runs.sort((a, b) => a.ms - b.ms)[PEER_RUNS >> 1];
}

/** @type {(workload: Workload, ours: BruntResult) => string} */
function compare(workload, ours) {
  try {
    const { ms, volume } = runPeer(workload);
    const gaps = `${(ms / ours.alone).toFixed(1)}x | ${(ms / ours.threaded).toFixed(1)}x`;
    return `${ms.toFixed(0)} ms | ${gaps} | ${Math.abs(ours.volume / volume - 1).toExponential(0)}`;
  } catch (error) {
    return `refuses: ${error instanceof Error ? error.message : error} | | |`;
  }
}

const [program, ...models] = process.argv.slice(2);
const cases = [
  ["builtin:wall", "100"],
  ["builtin:wall", "1000"],
  ["scan", "100"],
  ...models.map((model) => [model, "100"]),
];
const folder = mkdtempSync(join(tmpdir(), "brunt-bench-"));
console.log(
  "| Model | Triangles | Pieces | Brunt, 1 thread | Brunt, threaded | manifold-3d | Lead, 1 thread | Lead, threaded | Volumes differ by |",
);
console.log("|---".repeat(9) + "|");
try {
  for (const [model, pieces] of cases) {
    const file = join(folder, "workload");
    /** @type {BruntResult} */
    const ours = JSON.parse(execFileSync(program, [model, pieces, file], { encoding: "utf8" }));
    const workload = readWorkload(file);
    const times = `${ours.alone.toFixed(1)} ms | ${ours.threaded.toFixed(1)} ms on ${ours.threads}`;
    console.log(
      `| ${basename(model)} | ${workload.indices.length / 3} | ${pieces} | ${times} | ${compare(workload, ours)} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
