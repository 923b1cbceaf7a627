// Which pieces stand, and what a click does to them. The page has no WASM, so that making one needs only the tool.

/** @typedef {number[]} Vector */

const UNSIGNED_SHORT = 5123;

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const along = (a, b, share) => [a[0] + b[0] * share, a[1] + b[1] * share, a[2] + b[2] * share];
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/**
 * How far along a ray a triangle is, or Infinity.
 * @type {(start: Vector, way: Vector, corners: Vector[]) => number}
 */
function reach(start, way, corners) {
  const [a, b, c] = corners.map((corner) => along(corner, start, -1));
  const sides = [dot(way, cross(a, b)), dot(way, cross(b, c)), dot(way, cross(c, a))];
  const distance = dot(a, cross(b, c)) / (sides[0] + sides[1] + sides[2]);
  return distance > 0 && (Math.min(...sides) >= 0 || Math.max(...sides) <= 0) ? distance : Infinity;
}

export class Pieces {
  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.model = model;
    this.list = model.bounds.pieces;
    /** 0 for a piece that stands, and otherwise the clock's reading at its frame 0. */
    this.mask = new Float32Array((model.bounds.texture_width * model.bounds.texture_height) / model.bounds.frame_count);
    this.min = [0, 1, 2].map((k) => this.list.reduce((least, piece) => Math.min(least, piece.min[k]), Infinity));
    this.max = [0, 1, 2].map((k) => this.list.reduce((most, piece) => Math.max(most, piece.max[k]), -Infinity));
    this.min[1] = model.bounds.ground;
    this.size = Math.hypot(...along(this.max, this.min, -1));
  }

  /** @type {() => number} */
  standing() {
    return this.list.filter((_, i) => this.mask[i] === 0).length;
  }

  /**
   * Where a ray first meets a piece that stands.
   * @type {(start: Vector, way: Vector) => Vector | undefined}
   */
  cast(start, way) {
    const { gltf, views, bounds } = this.model;
    const floats = new Float32Array(views[0]);
    const stride = gltf.bufferViews[0].byteStride / floats.BYTES_PER_ELEMENT;
    let nearest = Infinity;
    for (const { attributes, indices } of gltf.meshes[0].primitives) {
      const { componentType, byteOffset, count } = gltf.accessors[indices];
      const corners = new (componentType === UNSIGNED_SHORT ? Uint16Array : Uint32Array)(views[1], byteOffset, count);
      const [place, texel] = [attributes.POSITION, attributes.TEXCOORD_1].map((i) => gltf.accessors[i].byteOffset / 4);
      for (let i = 0; i < count; i += 3) {
        const at = texel + corners[i] * stride;
        const row = Math.floor(floats[at + 1] * bounds.texture_height);
        if (this.mask[row * bounds.texture_width + Math.floor(floats[at] * bounds.texture_width)] !== 0) continue;
        const points = [0, 1, 2].map((k) => [0, 1, 2].map((axis) => floats[place + corners[i + k] * stride + axis]));
        nearest = Math.min(nearest, reach(start, way, points));
      }
    }
    return nearest < Infinity ? along(start, way, nearest) : undefined;
  }

  /**
   * Ejects the pieces whose boxes a sphere touches, and then all that are left with no path to an anchor.
   * @type {(center: Vector, radius: number, clock: number) => void}
   */
  hit(center, radius, clock) {
    const { fps, frame_count } = this.model.bounds;
    /** @type {(piece: import("./model.js").Piece, i: number) => void} */
    const eject = (piece, i) => {
      if (this.mask[i] === 0 && !(piece.anchor && piece.lead_in === frame_count - 1))
        this.mask[i] = clock - piece.lead_in / fps || -1e-6;
    };
    this.list.forEach((piece, i) => {
      if (Math.hypot(...center.map((x, k) => Math.max(piece.min[k] - x, x - piece.max[k], 0))) <= radius)
        eject(piece, i);
    });
    const held = new Set(this.list.flatMap((piece, i) => (piece.anchor && this.mask[i] === 0 ? [i] : [])));
    for (const i of held) for (const other of this.list[i].neighbors) if (this.mask[other] === 0) held.add(other);
    if (this.list.some((piece) => piece.anchor)) this.list.forEach((piece, i) => held.has(i) || eject(piece, i));
  }
}
