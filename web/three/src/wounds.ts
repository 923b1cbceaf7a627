import {
  DataTexture,
  FloatType,
  type Material,
  Matrix4,
  type Object3D,
  Quaternion,
  type Ray,
  RGBAFormat,
  RGIntegerFormat,
  SkinnedMesh,
  UnsignedIntType,
  Vector3,
} from "three";

import { floatsOf, indicesOf, positionsOf } from "./geometry.js";
import { type Shader, after, beforeMain, patched } from "./patch.js";
import { lattice_noise, wounds } from "./shaders.js";
import { Loans, answer, call, checked, heap, lending } from "./wasm.js";

const STAINS = ["blood", "wet", "mud", "burn", "ash"] as const;
const [WOUND_TEXELS, MOST_WOUNDS] = [6, 64];
const INFLUENCE_BYTES = 24; // Four bones of 16 bits, and then four weights.
const REACH = 1000; // m
const FOR_EVER = 1e30;

const SHARED = `${lattice_noise}${wounds}
uniform highp sampler2D brunt_wounds;
varying vec3 brunt_rest;
flat varying highp uvec2 brunt_own;`;
const VERTEX_UNIFORMS = "uniform highp usampler2D brunt_masks;\nuniform float brunt_scale, brunt_first_bone;";
const DENT = `int brunt_heaviest = 0;
for (int k = 1; k < 4; k++) brunt_heaviest = skinWeight[k] > skinWeight[brunt_heaviest] ? k : brunt_heaviest;
brunt_rest = position * brunt_scale;
brunt_own = texelFetch(brunt_masks, ivec2(skinIndex[brunt_heaviest] + brunt_first_bone, 0), 0).xy;
transformed += brunt_wounds_dent(brunt_wounds, brunt_own, brunt_rest) / brunt_scale;`;
// No wound here is a stamp, so any texture will do for those.
const STAIN = `float brunt_height = brunt_skin_height(brunt_rest, brunt_size);
vec3 brunt_color = diffuseColor.rgb;
brunt_stain(brunt_wounds_cover(brunt_wounds, brunt_own, brunt_rest, brunt_height, brunt_wounds), brunt_height, brunt_color, brunt_finish);
diffuseColor.rgb = brunt_color;`;
const STAIN_STANDARD = `vec2 brunt_finish = vec2(metalnessFactor, roughnessFactor);
${STAIN}
metalnessFactor = brunt_finish.x;
roughnessFactor = brunt_finish.y;`;

export type Stain = (typeof STAINS)[number];

export interface WoundOptions {
  /** Blood by default. */
  stain?: Stain;
  /** In the world's units, before it spreads; 0.035 by default. */
  radius?: number;
  /** Seconds until it has gone. By default it stays. */
  healing?: number;
}

function stain(shader: Shader): void {
  shader.vertexShader = after(beforeMain(shader.vertexShader, `${SHARED}\n${VERTEX_UNIFORMS}`), "begin_vertex", DENT);
  const source = beforeMain(shader.fragmentShader, `${SHARED}\nuniform float brunt_size;`);
  shader.fragmentShader = source.includes("<metalnessmap_fragment>")
    ? after(source, "metalnessmap_fragment", STAIN_STANDARD)
    : after(source, "color_fragment", `vec2 brunt_finish = vec2(0.0);\n${STAIN}`);
}

/** What takes each bone's vertices from the geometry to the world. */
function transformsOf({ skeleton, matrixWorld, bindMatrix, bindMatrixInverse }: SkinnedMesh): Matrix4[] {
  return skeleton.bones.map((bone, i) =>
    new Matrix4()
      .multiplyMatrices(matrixWorld, bindMatrixInverse)
      .multiply(bone.matrixWorld)
      .multiply(skeleton.boneInverses[i])
      .multiply(bindMatrix),
  );
}

interface Part {
  mesh: SkinnedMesh;
  original: Material | Material[];
  firstBone: number;
  /** Brunt's bones are rigid, so their scale goes into the vertices. */
  scale: number;
}

function influencesOf({ mesh, firstBone }: Part): Uint8Array {
  const [bones, weights] = ["skinIndex", "skinWeight"].map((name) => floatsOf([mesh.geometry], name, 4) ?? []);
  const bytes = new DataView(new ArrayBuffer((bones.length / 4) * INFLUENCE_BYTES));
  for (let i = 0; i < bones.length; i++) {
    const start = Math.floor(i / 4) * INFLUENCE_BYTES;
    bytes.setUint16(start + 2 * (i % 4), firstBone + bones[i], true);
    bytes.setFloat32(start + 8 + 4 * (i % 4), weights[i], true);
  }
  return new Uint8Array(bytes.buffer);
}

function joined(arrays: (Uint8Array | Float32Array)[]): Uint8Array {
  const bytes = new Uint8Array(arrays.reduce((sum, array) => sum + array.byteLength, 0));
  arrays.reduce((at, array) => (bytes.set(new Uint8Array(array.buffer), at), at + array.byteLength), 0);
  return bytes;
}

/** Wounds that stay on the same skin in every pose. It gives the character's meshes copies of their materials. */
export class Wounds {
  /** How many are live, up to 64. Further ones join or replace those. */
  count = 0;
  private readonly root: Object3D;
  private readonly parts: Part[] = [];
  /** One mesh for each distinct skeleton. */
  private readonly leaders: Part[] = [];
  private readonly loans = new Loans();
  private readonly texels = new DataTexture(
    new Float32Array(4 * WOUND_TEXELS * MOST_WOUNDS),
    WOUND_TEXELS,
    MOST_WOUNDS,
    RGBAFormat,
    FloatType,
  );
  private readonly masks: DataTexture;
  private readonly size = { value: 1 };
  private address = 0;
  private time = 0;

  /** `character` is a SkinnedMesh, or holds some. Give it its final scale first. */
  constructor(character: Object3D) {
    this.root = character;
    const boneCount = this.findParts();
    const geometries = this.parts.map((part) => part.mesh.geometry);
    const positions = joined(this.parts.map(({ mesh, scale }) => positionsOf([mesh.geometry]).map((x) => x * scale)));
    const indices = indicesOf(geometries);
    const arrays = [positions, indices, joined(this.parts.map(influencesOf))].map((array) => this.loans.add(array));
    this.address = call("create_body", positions.length / 12, indices.length / 3, ...arrays, boneCount);
    if (!this.address) this.loans.free();
    checked(this.address);
    this.masks = new DataTexture(new Uint32Array(2 * boneCount), boneCount, 1, RGIntegerFormat, UnsignedIntType);
    for (const part of this.parts) this.dress(part);
    this.update(0);
  }

  /** Wounds the first skin that a ray in the world meets, as it is posed now. Returns where, or null for a miss. */
  shoot(ray: Ray, { stain = "blood", radius = 0.035, healing = FOR_EVER }: WoundOptions = {}): Vector3 | null {
    if (!STAINS.includes(stain)) throw new Error(`There is no stain "${stain}". Use ${STAINS.join(", ")}.`);
    this.refresh();
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    const poses = this.leaders
      .flatMap(({ mesh }) => transformsOf(mesh))
      .flatMap((matrix) => {
        matrix.decompose(position, rotation, scale);
        return [...position, ...rotation.normalize()];
      });
    const path = [...ray.origin, ...ray.direction.clone().setLength(REACH)];
    const found = lending((loans) => {
      const addresses = [poses, path].map((numbers) => loans.add(new Float32Array(numbers)));
      return answer(
        checked(call("shoot", this.address, ...addresses, STAINS.indexOf(stain), radius, healing, this.time)),
      );
    });
    this.update(this.time);
    return found[0] ? new Vector3().fromArray(found, 1) : null;
  }

  /** Call it in each frame, with the game's clock in seconds. Wounds spread, run, dry and heal by it. */
  update(time: number): void {
    if (!this.address) throw new Error("These wounds have been disposed of. Make new ones.");
    const [count, texels, masks, size] = answer(call("update_wounds", this.address, time));
    const [floats, bits] = [this.texels.image.data as Float32Array, this.masks.image.data as Uint32Array];
    floats.set(new Float32Array(heap(), texels, floats.length));
    bits.set(new Uint32Array(heap(), masks, bits.length));
    this.texels.needsUpdate = this.masks.needsUpdate = true;
    [this.count, this.time, this.size.value] = [count, time, size];
  }

  clear(): void {
    if (this.address) call("clear_wounds", this.address);
    this.update(this.time);
  }

  /** Gives the meshes their own materials back. */
  dispose(): void {
    if (this.address) call("destroy_body", this.address);
    this.address = 0;
    this.loans.free();
    for (const { mesh, original } of this.parts.splice(0)) {
      for (const part of [mesh.material, this.texels, this.masks].flat()) part.dispose();
      mesh.material = original;
    }
  }

  private refresh(): void {
    this.root.updateWorldMatrix(true, false);
    this.root.updateMatrixWorld(true);
  }

  /** Returns how many bones they have. */
  private findParts(): number {
    let boneCount = 0;
    this.refresh();
    this.root.traverse((mesh) => {
      if (!(mesh instanceof SkinnedMesh)) return;
      const leader = this.leaders.find(
        (part) => part.mesh.skeleton === mesh.skeleton && part.mesh.bindMatrix.equals(mesh.bindMatrix),
      );
      const scale = leader?.scale ?? transformsOf(mesh)[mesh.geometry.attributes.skinIndex.getX(0)].getMaxScaleOnAxis();
      const part: Part = { mesh, original: mesh.material, firstBone: leader?.firstBone ?? boneCount, scale };
      this.parts.push(part);
      if (!leader) this.leaders.push(part);
      boneCount += leader ? 0 : mesh.skeleton.bones.length;
    });
    if (!boneCount) throw new Error("The character has no SkinnedMesh. Pass one, or an object that holds one.");
    return boneCount;
  }

  private dress({ mesh, original, firstBone, scale }: Part): void {
    const uniforms = {
      brunt_wounds: { value: this.texels },
      brunt_masks: { value: this.masks },
      brunt_size: this.size,
      brunt_scale: { value: scale },
      brunt_first_bone: { value: firstBone },
    };
    const copy = (material: Material): Material => patched(material, "wounds", uniforms, stain);
    mesh.material = Array.isArray(original) ? original.map(copy) : copy(original);
  }
}
