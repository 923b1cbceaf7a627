import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Vector3,
  type Vector3Like,
} from "three";

import { floatsOf, indicesOf, positionsOf } from "./geometry.js";
import { type Loans, call, checked, heap, lending } from "./wasm.js";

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

/** The places of what the WASM's `piece` answers. */
const enum Of {
  vertexCount,
  triangleCount,
  vertices,
  stride,
  normal,
  uv,
  color,
  indices,
  materials,
  x,
  y,
  z,
  volume,
  mass,
  hullCount,
}

const SLAB_BYTES = 1 << 16;
const WORD = Uint32Array.BYTES_PER_ELEMENT;
const NUMBER = Float64Array.BYTES_PER_ELEMENT;

/** Copies words out of the WASM's heap. Neighbours share a buffer, as making one costs more than filling a small one. */
class Copier {
  readonly words = new Uint32Array(heap());
  readonly numbers = new Float64Array(this.words.buffer);
  private slab = new Uint32Array(0);
  private used = 0;

  copy<View>(kind: new (buffer: ArrayBuffer, at: number, count: number) => View, address: number, count: number): View {
    if (this.used + count > this.slab.length) {
      this.slab = new Uint32Array(Math.max(count, SLAB_BYTES / WORD));
      this.used = 0;
    }
    const { words, slab, used } = this;
    slab.set(words.subarray(address / WORD, address / WORD + count), used);
    this.used += count;
    return new kind(slab.buffer, WORD * used, count);
  }
}

function readPiece(copier: Copier, model: number, index: number, address: number): Piece {
  const { numbers, words } = copier;
  const at = address / NUMBER;
  const stride = numbers[at + Of.stride];
  const triangleCount = numbers[at + Of.triangleCount];
  const center = new Vector3(numbers[at + Of.x], numbers[at + Of.y], numbers[at + Of.z]);
  const vertices = copier.copy(Float32Array, numbers[at + Of.vertices], numbers[at + Of.vertexCount] * stride);
  const buffer = new InterleavedBuffer(recentre(vertices, stride, center), stride);
  const color = numbers[at + Of.color];
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0));
  geometry.setAttribute("normal", new InterleavedBufferAttribute(buffer, 3, numbers[at + Of.normal]));
  geometry.setAttribute("uv", new InterleavedBufferAttribute(buffer, 2, numbers[at + Of.uv]));
  if (color >= 0) geometry.setAttribute("color", new InterleavedBufferAttribute(buffer, 4, color));
  geometry.setIndex(new BufferAttribute(copier.copy(Uint32Array, numbers[at + Of.indices], 3 * triangleCount), 1));
  const materials = numbers[at + Of.materials] / WORD;
  for (let first = 0, end = 0; first < triangleCount; first = end) {
    while (end < triangleCount && words[materials + end] === words[materials + first]) end++;
    geometry.addGroup(3 * first, 3 * (end - first), words[materials + first]);
  }
  const [volume, mass] = [numbers[at + Of.volume], numbers[at + Of.mass]];
  const hulls: Float32Array[] = [];
  // The next call overwrites this one's answer.
  for (let k = 0, count = numbers[at + Of.hullCount]; k < count; k++) {
    const hull = call("hull", model, index, k) / NUMBER;
    hulls.push(recentre(copier.copy(Float32Array, numbers[hull], 3 * numbers[hull + 1]), 3, center));
  }
  return { geometry, center, volume, mass, neighbors: [], hulls };
}

/** Repairs any geometry into a solid, and breaks it into closed pieces. It keeps normals, UVs, colours and groups. */
export function fracture(geometry: BufferGeometry, options: FractureOptions = {}): Piece[] {
  const model = lending((loans) => cut(geometry, options, loans));
  try {
    const pieces: Piece[] = [];
    const copier = new Copier();
    for (let at; (at = call("piece", model, pieces.length));) pieces.push(readPiece(copier, model, pieces.length, at));
    for (let at, i = 0; (at = call("bond", model, i)); i++) {
      const [a, b] = [copier.numbers[at / NUMBER], copier.numbers[at / NUMBER + 1]];
      pieces[a].neighbors.push(b);
      pieces[b].neighbors.push(a);
    }
    return pieces;
  } finally {
    call("destroy_pieces", model);
  }
}
