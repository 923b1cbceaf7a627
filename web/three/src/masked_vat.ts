import {
  DataTexture,
  FloatType,
  Group,
  type Intersection,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  Matrix4,
  type Raycaster,
  RedFormat,
  Vector3,
  type Vector3Like,
} from "three";

import { type Shader, after, beforeMain, patched } from "./patch.js";
import { masked_vat } from "./shaders.js";
import type { Vat } from "./vat.js";
import { answer, call, checked, heap } from "./wasm.js";

const DECLARATIONS = `${masked_vat}
uniform highp sampler2D brunt_positions, brunt_rotations, brunt_mask;
uniform float brunt_clock, brunt_rate;
attribute vec2 brunt_uv1, brunt_uv2, brunt_uv3;`;
const POSE = `vec3 brunt_pivot = brunt_vat_pivot(brunt_uv2, brunt_uv3);
brunt_vat_pose brunt_pose =
  brunt_masked_vat_pose(brunt_positions, brunt_rotations, brunt_mask, brunt_uv1, brunt_pivot, brunt_clock, brunt_rate);`;
const TURN = `objectNormal = brunt_vat_direction(brunt_pose, objectNormal);
#ifdef USE_TANGENT
objectTangent = brunt_vat_direction(brunt_pose, objectTangent);
#endif`;

function play(shader: Shader): void {
  const turned = after(beforeMain(shader.vertexShader, DECLARATIONS, POSE), "beginnormal_vertex", TURN);
  shader.vertexShader = after(
    turned,
    "begin_vertex",
    "transformed = brunt_vat_point(brunt_pose, brunt_pivot, transformed);",
  );
}

/** One breakable copy of a Vat, with its own materials. It casts and receives shadows, and a Raycaster finds what still stands. */
export class MaskedVat extends Group {
  /** The game's clock, in seconds. Replace it to pause or to slow the collapse. */
  now: () => number = () => performance.now() / 1000;
  readonly vat: Vat;
  private readonly restyle: (material: Material) => Material;
  private address: number;
  private readonly mask: DataTexture;
  private readonly clock = { value: 0 };
  private readonly materials: Material[] = [];

  /** `restyle` may replace each of the file's materials with any of three.js's own. */
  constructor(vat: Vat, restyle: (material: Material) => Material = (material) => material) {
    super();
    this.vat = vat;
    this.restyle = restyle;
    this.address = checked(call("create_instance", vat.address));
    this.mask = new DataTexture(new Float32Array(vat.width * vat.rows), vat.width, vat.rows, RedFormat, FloatType);
    for (const source of vat.meshes) {
      const mesh = new Mesh(source.geometry, this.own(restyle(source.material as Material)));
      mesh.customDepthMaterial = this.own(new MeshDepthMaterial());
      mesh.customDistanceMaterial = this.own(new MeshDistanceMaterial());
      mesh.castShadow = mesh.receiveShadow = true;
      mesh.raycast = () => {};
      this.add(mesh);
    }
  }

  get standing(): number {
    return call("standing", this.address);
  }

  /** Ejects the pieces within `radius` of a point in the world, and all that lose their support. Returns how many. */
  eject(point: Vector3Like, radius: number): number {
    const { x, y, z } = this.worldToLocal(new Vector3().copy(point));
    const reach = radius / this.matrixWorld.getMaxScaleOnAxis();
    return answer(checked(call("eject", this.address, x, y, z, reach, this.now())))[0];
  }

  ejectAll(): void {
    checked(call("eject_all", this.address, this.now()));
  }

  reset(): void {
    call("reset", this.address);
  }

  /** A new copy in the same place, with every piece standing. */
  override clone(): this {
    const twin = new MaskedVat(this.vat, this.restyle).copy(this, false);
    twin.now = this.now;
    return twin as this;
  }

  /** A hit's `index` is the piece. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const { origin, direction } = raycaster.ray.clone().applyMatrix4(new Matrix4().copy(this.matrixWorld).invert());
    const found = call("cast", this.address, ...origin, ...direction);
    if (!found) return;
    const numbers = answer(found);
    const point = new Vector3().fromArray(numbers, 1).applyMatrix4(this.matrixWorld);
    const normal = new Vector3().fromArray(numbers, 4);
    const distance = point.distanceTo(raycaster.ray.origin);
    if (distance >= raycaster.near && distance <= raycaster.far)
      hits.push({ distance, point, normal, index: numbers[0], object: this });
  }

  /** A renderer calls this once in each frame, before it draws shadows, so they and the pieces see the same clock. */
  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    if (!this.address) return;
    const [mask, changed, clock] = answer(call("state", this.address, this.now()));
    this.clock.value = clock;
    if (!changed) return;
    const floats = this.mask.image.data as Float32Array;
    floats.set(new Float32Array(heap(), mask, floats.length));
    this.mask.needsUpdate = true;
  }

  dispose(): void {
    call("destroy_instance", this.address);
    this.address = 0;
    this.removeFromParent();
    for (const part of [this.mask, ...this.materials]) part.dispose();
  }

  private own(original: Material): Material {
    const uniforms = {
      brunt_positions: { value: this.vat.textures[0] },
      brunt_rotations: { value: this.vat.textures[1] },
      brunt_mask: { value: this.mask },
      brunt_clock: this.clock,
      brunt_rate: { value: this.vat.frameRate },
    };
    const material = patched(original, "masked vat", uniforms, play);
    this.materials.push(material);
    return material;
  }
}
