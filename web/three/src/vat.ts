import { Box3, DataTexture, FloatType, Mesh, RGBAFormat, Sphere } from "three";
import { EXRLoader } from "three/addons/loaders/EXRLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { floatsOf, indicesOf, positionsOf } from "./geometry.js";
import { call, checked, download, lending } from "./wasm.js";

const WIDEST = 1024;
const TEXEL = 4;
const NEWEST_VERSION = 2;

type Picture = ReturnType<EXRLoader["parse"]>;

interface Bounds {
  version: number;
  encoding: string;
  engine?: string;
  layout?: string;
  pieces: { min: number[]; max: number[]; anchor: boolean; lead_in: number; neighbors: number[] }[];
  frame_count: number;
  fps: number;
}

/** A baked collapse, which any number of MaskedVats may share. loadVat makes one. */
export class Vat {
  readonly pieceCount: number;
  readonly frameRate: number;
  /** @internal */ readonly width: number;
  /** @internal */ readonly rows: number;
  /** @internal */ readonly meshes: Mesh[];
  /** @internal */ readonly textures: DataTexture[];
  /** @internal */ address: number;

  /** @internal */
  constructor(bounds: Bounds, meshes: Mesh[], images: Picture[]) {
    const { pieces, frame_count, fps } = bounds;
    const geometries = meshes.map((mesh) => mesh.geometry);
    this.pieceCount = pieces.length;
    this.frameRate = fps;
    this.width = Math.min(pieces.length, WIDEST);
    this.rows = Math.ceil(pieces.length / WIDEST);
    this.meshes = meshes;
    const texels = images.map((image) => readTexels(image, this.width, this.rows * frame_count));
    this.textures = texels.map(
      (data) => new DataTexture(data, this.width, this.rows * frame_count, RGBAFormat, FloatType),
    );
    for (const texture of this.textures) texture.needsUpdate = true;
    const [vertices, indices] = [positionsOf(geometries), indicesOf(geometries)];
    let links = 0;
    const arrays = [
      ...texels,
      new Float32Array(pieces.flatMap((piece) => [...piece.min, ...piece.max])),
      new Uint8Array(pieces.map((piece) => Number(piece.anchor))),
      new Uint32Array(pieces.map((piece) => piece.lead_in)),
      new Uint32Array([0, ...pieces.map((piece) => (links += piece.neighbors.length))]),
      new Uint32Array(pieces.flatMap((piece) => piece.neighbors)),
    ];
    this.address = lending((loans) => {
      const mesh = [vertices, floatsOf(geometries, "uv1", 2), indices].map((array) => loans.add(array));
      const addresses = arrays.map((array) => loans.add(array));
      return checked(
        call(
          "create_vat",
          pieces.length,
          frame_count,
          fps,
          ...addresses,
          vertices.length / 3,
          indices.length / 3,
          ...mesh,
        ),
      );
    });
    // The marker triangles make this box hold every frame.
    const box = new Box3().setFromArray(vertices);
    for (const geometry of geometries) {
      for (const set of [1, 2, 3]) geometry.setAttribute(`brunt_uv${set}`, geometry.getAttribute(`uv${set}`));
      geometry.boundingBox = box;
      geometry.boundingSphere = box.getBoundingSphere(new Sphere());
    }
  }

  /** Dispose of its MaskedVats first. */
  dispose(): void {
    call("destroy_vat", this.address);
    this.address = 0;
    for (const part of [...this.textures, ...this.meshes.map((mesh) => mesh.geometry)]) part.dispose();
  }
}

// The loader puts the bottom row first. Any padding is left behind.
function readTexels(image: Picture, width: number, height: number): Float32Array {
  const [across, down] = [image.width ?? 0, image.height ?? 0];
  if (!(across >= width && down >= height))
    throw new Error("A texture of the VAT is too small. Use the files of one export.");
  const texels = new Float32Array(width * height * TEXEL);
  for (let row = 0; row < height; row++) {
    const start = (down - 1 - row) * across * TEXEL;
    texels.set((image.data as Float32Array).subarray(start, start + width * TEXEL), row * width * TEXEL);
  }
  return texels;
}

function checkForm(folder: string, { version, encoding, engine = "gltf", layout = "3.0", frame_count }: Bounds): void {
  if (version > NEWEST_VERSION) throw new Error(`${folder} is of version ${version}. Update brunt-three.`);
  if (!["hdr", "half"].includes(encoding) || !["gltf", "godot"].includes(engine) || layout !== "3.0" || !frame_count)
    throw new Error(`${folder} is not in a form for the web. Convert it: brunt smash ${folder} -o DIR`);
}

async function read<Content>(
  folder: string,
  name: string,
  parse: (bytes: ArrayBuffer) => Content | Promise<Content>,
): Promise<Content> {
  const url = `${folder.replace(/\/$/, "")}/${name}`;
  const bytes = await download(url);
  try {
    return await parse(bytes);
  } catch (cause) {
    throw new Error(`${url} is cut short or damaged. Export the VAT again.`, { cause });
  }
}

/** Loads the vat folder that `brunt smash` wrote, from its URL. */
export async function loadVat(folder: string): Promise<Vat> {
  const bounds: Bounds = await read(folder, "bounds.json", (bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  checkForm(folder, bounds);
  const readExr = (name: string): Promise<Picture> =>
    read(folder, name, (bytes) => new EXRLoader().setDataType(FloatType).parse(bytes));
  const [{ scene }, ...images] = await Promise.all([
    read(folder, "mesh.glb", (bytes) => new GLTFLoader().parseAsync(bytes, "")),
    readExr("pos.exr"),
    readExr("rot.exr"),
  ]);
  const meshes: Mesh[] = [];
  scene.traverse((object) => object instanceof Mesh && meshes.push(object));
  return new Vat(bounds, meshes, images);
}
