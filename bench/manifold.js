// The workloads of bench_fracture, and manifold-3d as a peer on them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Module from "manifold-3d";

/** @typedef {import("manifold-3d").Manifold} Solid */
/** @typedef {[number, number, number]} Point */
/** @typedef {{positions: Float32Array, indices: Uint32Array, sites: Point[]}} Workload */
/** @typedef {{withHulls: number, alone: number, threaded: number, threads: number, volume: number}} BruntResult */

const peer = await Module();
peer.setup();

/** @type {(path: string) => Workload} */
export function readWorkload(path) {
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
export function preparePeer({ positions, indices, sites }) {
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
export function runPeer(solid, cells) {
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
export function runBrunt(program, model, pieces, file) {
  return JSON.parse(execFileSync(program, [model, pieces, file], { encoding: "utf8" }));
}

/**
 * Each model, and how many pieces to cut it into.
 * @type {(models: string[]) => string[][]}
 */
export function casesWith(models) {
  return [
    ["builtin:wall", "100"],
    ["builtin:wall", "1000"],
    ["scan", "100"],
    ["scan", "1000"],
    ...models.map((model) => [model, "100"]),
  ];
}
