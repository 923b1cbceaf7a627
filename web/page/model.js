// Reads the blocks that io/export/page.c put in the page.

/** @typedef {{index: number, texCoord: number, scale?: number, extensions?: {KHR_texture_transform: Transform}}} Slot */
/** @typedef {{offset: number[], scale: number[], rotation: number}} Transform */
/**
 * @typedef {object} Material
 * @property {{baseColorFactor: number[], metallicFactor: number, roughnessFactor: number, baseColorTexture?: Slot,
 *   metallicRoughnessTexture?: Slot}} pbrMetallicRoughness
 * @property {Slot} [normalTexture]
 * @property {Slot} [emissiveTexture]
 * @property {number[]} emissiveFactor
 * @property {string} [alphaMode]
 * @property {number} [alphaCutoff]
 */
/** @typedef {{attributes: Record<string, number>, indices: number, material: number}} Primitive */
/**
 * @typedef {object} Gltf
 * @property {{bufferView: number, byteOffset: number, componentType: number, count: number, type: string}[]} accessors
 * @property {{byteOffset: number, byteLength: number, byteStride: number}[]} bufferViews
 * @property {{primitives: Primitive[]}[]} meshes
 * @property {Material[]} materials
 * @property {{source: number, sampler: number}[]} [textures]
 * @property {{magFilter: number, wrapS: number, wrapT: number}[]} samplers
 * @property {{bufferView: number}[]} [images]
 */
/** @typedef {{min: number[], max: number[], anchor: boolean, lead_in: number, neighbors: number[]}} Piece */
/** @typedef {{pieces: Piece[], frame_count: number, fps: number, ground: number, texture_width: number, texture_height: number}} Bounds */
/**
 * @typedef {object} Model
 * @property {Record<string, string>} texts The title, the credit, and the shaders by name.
 * @property {Gltf} gltf
 * @property {ArrayBuffer[]} views The vertices, the indices, and then the images.
 * @property {ImageBitmap[]} images
 * @property {Bounds} bounds
 * @property {Float32Array} positions
 * @property {Float32Array} rotations
 */

const GLB_JSON_START = 20;
const GLB_CHUNK_HEADER = 8;

/** @type {(id: string) => HTMLElement} */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(id: string) => Response} */
function block(id) {
  const text = atob(element(id).textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/** @type {() => Promise<Model>} */
export async function loadModel() {
  const glb = await block("mesh").arrayBuffer();
  const end = GLB_JSON_START + new DataView(glb).getUint32(GLB_JSON_START - GLB_CHUNK_HEADER, true);
  /** @type {Gltf} */
  const gltf = JSON.parse(new TextDecoder().decode(glb.slice(GLB_JSON_START, end)));
  const start = end + GLB_CHUNK_HEADER;
  const views = gltf.bufferViews.map((v) => glb.slice(start + v.byteOffset, start + v.byteOffset + v.byteLength));
  const images = (gltf.images ?? []).map((image) =>
    createImageBitmap(new Blob([views[image.bufferView]]), { premultiplyAlpha: "none", colorSpaceConversion: "none" }),
  );
  return {
    texts: await block("texts").json(),
    gltf,
    views,
    images: await Promise.all(images),
    bounds: await block("bounds").json(),
    positions: new Float32Array(await block("positions").arrayBuffer()),
    rotations: new Float32Array(await block("rotations").arrayBuffer()),
  };
}
