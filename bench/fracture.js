// Cuts the same meshes at the same sites with Brunt and its peers, manifold-3d and voro++, and prints tables.
// Usage: node bench/fracture.js BENCH_FRACTURE [MODEL...]. An extra model gets 100 pieces, or 1,000 if large.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import Module from "manifold-3d";

/** @typedef {import("manifold-3d").Manifold} Solid */
/** @typedef {[number, number, number]} Point */
/** @typedef {{positions: Float32Array, indices: Uint32Array, sites: Point[]}} Workload */
/** @typedef {{withHulls: number, alone: number, threaded: number, threads: number, volume: number}} BruntResult */

// The two take turns, and each keeps its best time, so that a busy spell on the machine decides nothing.
const ROUNDS = 3;
const LARGE_TRIANGLES = 50000;
const CELL_ROUNDS = 9;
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

/** @type {(workload: Workload) => {solid: Solid, cells: Solid[]}} */
function preparePeer({ positions, indices, sites }) {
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
  return { solid, cells: sites.map((site) => makeCell(box, site, sites)) };
}

/**
 * Times one intersection for each cell. Reading the mesh in, building the cells and reading the pieces out are free.
 * @type {(solid: Solid, cells: Solid[]) => {ms: number, volume: number}}
 */
function runPeer(solid, cells) {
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
}

/** @type {(program: string, model: string, pieces: string, file: string) => BruntResult} */
function runBrunt(program, model, pieces, file) {
  return JSON.parse(execFileSync(program, [model, pieces, file], { encoding: "utf8" }));
}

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
  if (pieces === "100" && readWorkload(file).indices.length / 3 > LARGE_TRIANGLES)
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
const cases = [
  ["builtin:wall", "100"],
  ["builtin:wall", "1000"],
  ["scan", "1000"],
  ...models.map((model) => [model, "100"]),
];
const folder = mkdtempSync(join(tmpdir(), "brunt-bench-"));
console.log("| Model | Pieces | manifold-3d | Brunt, 1 thread | Threaded | 1 thread, with hulls | Volumes differ by |");
console.log("|---".repeat(7) + "|");
for (const [model, pieces] of cases) {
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
