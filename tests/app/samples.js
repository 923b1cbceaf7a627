// Small files of each format, as text or as bytes.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

export const json = (format, members) => JSON.stringify({ format: `brunt-${format}`, version: 1, ...members });

// A tetrahedron.
export function fbx(objects = "", connections = "") {
  return `FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Geometry: 1, "Geometry::", "Mesh" {
Vertices: *12 {
a: 0,0,0,100,0,0,0,100,0,0,0,100
}
PolygonVertexIndex: *12 {
a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4
}
}
Model: 2, "Model::rock", "Mesh" {
}
${objects}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
${connections}
}
`;
}

// Its node is its own child, which Assimp 5.2 follows until the stack runs out.
export const loopedFbx = () => fbx("", 'C: "OO",2,2');

// A tetrahedron. The members replace its own.
export function gltf(members = {}) {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]).buffer);
  const data = Buffer.concat([corners, Buffer.from([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])]);
  return {
    asset: { version: "2.0" },
    buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "VEC3", count: 4 },
      { bufferView: 0, byteOffset: corners.length, componentType: 5121, type: "SCALAR", count: 12 },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    nodes: [{ mesh: 0 }],
    ...members,
  };
}

// It has one grey pixel, whatever size it claims. stb_image reads no checksums.
export function png(width = 1, height = 1) {
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (name, ...parts) => [word(Buffer.concat(parts).length), Buffer.from(name), ...parts, word(0)];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", word(width), word(height), Buffer.from([8, 0, 0, 0, 0])),
    ...chunk("IDAT", deflateSync(Buffer.from([0, 128]))),
    ...chunk("IEND"),
  ]);
}
