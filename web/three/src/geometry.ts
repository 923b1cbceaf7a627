// Reads three.js geometry into flat arrays, however it is stored.
import type { BufferGeometry } from "three";

/** Missing components are 1, as a colour's alpha is. */
export function floatsOf(geometries: BufferGeometry[], name: string, width: number): Float32Array | undefined {
  const attributes = geometries.map((geometry) => geometry.getAttribute(name));
  if (attributes.some((attribute) => !attribute)) return undefined;
  const floats = new Float32Array(width * attributes.reduce((sum, attribute) => sum + attribute.count, 0));
  let next = 0;
  for (const attribute of attributes)
    for (let i = 0; i < attribute.count; i++)
      for (let k = 0; k < width; k++) floats[next++] = k < attribute.itemSize ? attribute.getComponent(i, k) : 1;
  return floats;
}

export function positionsOf(geometries: BufferGeometry[]): Float32Array {
  const positions = floatsOf(geometries, "position", 3);
  if (!positions) throw new Error("The geometry has no position attribute. Pass one that has triangles.");
  return positions;
}

/** As for one mesh that has the vertices of each in turn. */
export function indicesOf(geometries: BufferGeometry[]): Uint32Array {
  const counts = geometries.map(({ index, attributes }) => 3 * Math.floor((index ?? attributes.position).count / 3));
  const indices = new Uint32Array(counts.reduce((sum, count) => sum + count, 0));
  let [next, first] = [0, 0];
  geometries.forEach(({ index, attributes }, g) => {
    for (let i = 0; i < counts[g]; i++) indices[next++] = first + (index ? index.array[i] : i);
    first += attributes.position.count;
  });
  return indices;
}
