import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Vector3,
  type Vector3Like,
} from "three";

import { floatsOf, indicesOf, positionsOf } from "./geometry.js";
import { type Loans, answer, call, checked, heap, lending } from "./wasm.js";

const PATTERNS = ["uniform", "clustered", "radial", "slice", "brick", "splinter", "glass"] as const;

export type Pattern = (typeof PATTERNS)[number];

export interface FractureOptions {
  /** How many cells to cut; 100 by default. Islands add pieces. */
  pieces?: number;
  seed?: number;
  pattern?: Pattern;
  /** How rough the cut faces are: from 0, the default, to 1. */
  noise?: number;
  /** In the geometry's space: the centre of a radial or glass pattern. */
  impact?: Vector3Like;
  /** Your own Voronoi cell centres, in place of `pattern` and `pieces`. */
  sites?: Vector3Like[];
  /** kg/m³; 2,000 by default. */
  density?: number;
  /** Also make convex hulls, for a physics engine. */
  hulls?: boolean;
  /** The material index of cut faces. By default it is the one after the highest of the geometry's groups, or 1. */
  interior?: number;
}

export interface Piece {
  /** A closed mesh about its centre of mass, with a group for each material. */
  geometry: BufferGeometry;
  /** Put the piece here to rebuild the whole. */
  center: Vector3;
  volume: number;
  mass: number;
  /** The pieces that it shares a cut face with. */
  neighbors: number[];
  /** The points of each, as x, y and z about `center`. */
  hulls: Float32Array[];
}

function pointsOf(points: Vector3Like[] | undefined): Float32Array | undefined {
  if (!points) return undefined;
  const floats = new Float32Array(3 * points.length);
  points.forEach(({ x, y, z }, i) => floats.set([x, y, z], 3 * i));
  return floats;
}

function cut(geometry: BufferGeometry, options: FractureOptions, loans: Loans): number {
  const { pieces = 100, seed = 1, pattern = "uniform", noise = 0, density = 2000, impact, sites, hulls } = options;
  if (!geometry?.isBufferGeometry) throw new Error("fracture needs a BufferGeometry. Pass a mesh's geometry.");
  if (!Number.isInteger(pieces) || pieces < 1)
    throw new Error(`Cannot make ${pieces} pieces. Use a whole number from 1.`);
  if (!PATTERNS.includes(pattern)) throw new Error(`There is no pattern "${pattern}". Use ${PATTERNS.join(", ")}.`);
  const positions = positionsOf([geometry]);
  const indices = indicesOf([geometry]);
  const materials = new Uint32Array(indices.length / 3);
  for (const { start, count, materialIndex } of geometry.groups)
    materials.fill(materialIndex ?? 0, start / 3, (start + count) / 3);
  const interior = options.interior ?? 1 + Math.max(0, ...geometry.groups.map((group) => group.materialIndex ?? 0));
  const streams = [
    positions,
    floatsOf([geometry], "normal", 3),
    floatsOf([geometry], "uv", 2),
    floatsOf([geometry], "color", 4),
  ];
  const addresses = loans.add(new Uint32Array(streams.map((stream) => loans.add(stream))));
  const mesh = [positions.length / 3, materials.length, addresses, loans.add(indices), loans.add(materials), interior];
  const places = [loans.add(pointsOf(impact && [impact])), loans.add(pointsOf(sites)), sites?.length ?? 0];
  return checked(
    call("fracture", ...mesh, pieces, seed, PATTERNS.indexOf(pattern), noise, density, ...places, Number(!!hulls)),
  );
}

function recentre(floats: Float32Array, stride: number, center: Vector3): Float32Array {
  for (let i = 0; i < floats.length; i += stride) {
    floats[i] -= center.x;
    floats[i + 1] -= center.y;
    floats[i + 2] -= center.z;
  }
  return floats;
}

function readPiece(model: number, index: number, numbers: Float64Array): Piece {
  const [
    vertexCount,
    triangleCount,
    vertices,
    stride,
    normal,
    uv,
    color,
    indices,
    materialsAt,
    x,
    y,
    z,
    volume,
    mass,
    hullCount,
  ] = numbers;
  const center = new Vector3(x, y, z);
  const buffer = new InterleavedBuffer(
    recentre(new Float32Array(heap(), vertices, vertexCount * stride).slice(), stride, center),
    stride,
  );
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0));
  geometry.setAttribute("normal", new InterleavedBufferAttribute(buffer, 3, normal));
  geometry.setAttribute("uv", new InterleavedBufferAttribute(buffer, 2, uv));
  if (color >= 0) geometry.setAttribute("color", new InterleavedBufferAttribute(buffer, 4, color));
  geometry.setIndex(new BufferAttribute(new Uint32Array(heap(), indices, 3 * triangleCount).slice(), 1));
  const materials = new Uint32Array(heap(), materialsAt, triangleCount);
  for (let first = 0, end = 0; first < triangleCount; first = end) {
    while (materials[end] === materials[first]) end++;
    geometry.addGroup(3 * first, 3 * (end - first), materials[first]);
  }
  const hulls = Array.from({ length: hullCount }, (_, k) => {
    const [points, count] = answer(call("hull", model, index, k));
    return recentre(new Float32Array(heap(), points, 3 * count).slice(), 3, center);
  });
  return { geometry, center, volume, mass, neighbors: [], hulls };
}

/** Repairs any geometry into a solid, and breaks it into closed pieces. It keeps normals, UVs, colours and groups. */
export function fracture(geometry: BufferGeometry, options: FractureOptions = {}): Piece[] {
  const model = lending((loans) => cut(geometry, options, loans));
  try {
    const pieces: Piece[] = [];
    for (let at; (at = call("piece", model, pieces.length));) pieces.push(readPiece(model, pieces.length, answer(at)));
    const numbers = new DataView(heap());
    for (let at, i = 0; (at = call("bond", model, i)); i++) {
      const [a, b] = [numbers.getFloat64(at, true), numbers.getFloat64(at + Float64Array.BYTES_PER_ELEMENT, true)];
      pieces[a].neighbors.push(b);
      pieces[b].neighbors.push(a);
    }
    return pieces;
  } finally {
    call("destroy_pieces", model);
  }
}
