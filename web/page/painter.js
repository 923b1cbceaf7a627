// Draws the model and its shadow with WebGL 2.
import { along, cross, dot } from "./pieces.js";

/** @typedef {import("./pieces.js").Vector} Vector */
/** @typedef {{eye: Vector, right: Vector, up: Vector, back: Vector}} View */

export const TAN_HALF_FOV = 0.36;
const SHADOW_SIZE = 2048;
const SHADOW_REACH = 1.5; // model sizes
const HAZE = [0.77, 0.82, 0.88];
const UNITS = { positions: 4, rotations: 5, mask: 6, shadows: 7 };

/** @type {(target: Vector, yaw: number, pitch: number, distance: number) => View} */
export function orbit(target, yaw, pitch, distance) {
  const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
  return { eye: along(target, back, distance), right, up: cross(back, right), back };
}

/**
 * Each row of the matrix is an axis of the view times a factor, plus an offset.
 * @type {(view: View, factors: number[], offsets: number[]) => number[]}
 */
function project({ eye, right, up, back }, factors, offsets) {
  return [right, up, back, back].flatMap((axis, i) =>
    [...axis, -dot(axis, eye)].map((x, k) => x * factors[i] + (k === 3 ? offsets[i] : 0)),
  );
}

/** @type {(slot: import("./model.js").Slot | undefined) => number[]} */
function transformOf(slot) {
  const { offset, scale, rotation } = slot?.extensions?.KHR_texture_transform ?? {
    offset: [0, 0],
    scale: [1, 1],
    rotation: 0,
  };
  const [sine, cosine] = [Math.sin(rotation), Math.cos(rotation)];
  return [cosine * scale[0], -sine * scale[0], 0, sine * scale[1], cosine * scale[1], 0, ...offset, 1];
}

export class Painter {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./pieces.js").Pieces} pieces
   */
  constructor(gl, pieces) {
    this.gl = gl;
    this.pieces = pieces;
    this.model = pieces.model;
    this.program = this.link();
    /** @type {Map<string, WebGLTexture>} */
    this.maps = new Map();
    [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER].forEach((kind, view) => {
      gl.bindBuffer(kind, gl.createBuffer());
      gl.bufferData(kind, this.model.views[view], gl.STATIC_DRAW);
    });
    const { texture_width: width, texture_height: height } = this.model.bounds;
    for (const name of /** @type {const} */ (["positions", "rotations"])) {
      this.makeTexture(UNITS[name], gl.NEAREST);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, height, 0, gl.RGBA, gl.FLOAT, this.model[name]);
    }
    this.makeTexture(UNITS.mask, gl.NEAREST);
    this.shadowMaps = [1, SHADOW_SIZE].map((size) => this.makeShadowMap(size));
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.shadowMaps[1], 0);
    for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(this.uniform(name), unit);
    gl.uniform1iv(this.uniform("maps"), [0, 1, 2, 3]);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @type {(name: string) => WebGLUniformLocation | null} */
  uniform(name) {
    return this.gl.getUniformLocation(this.program, name);
  }

  /** @type {() => WebGLProgram} */
  link() {
    const { gl } = this;
    const program = gl.createProgram();
    for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      const { texts } = this.model;
      const body = texts[kind === gl.VERTEX_SHADER ? "page.vert" : "page.frag"];
      const whole = body.replace(/#include "(.*)"/g, (_, name) => texts[name]);
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${whole}`);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader) ?? "");
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    return program;
  }

  /** @type {(unit: number, filter: number) => WebGLTexture} */
  makeTexture(unit, filter) {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    return texture;
  }

  /** @type {(size: number) => WebGLTexture} */
  makeShadowMap(size) {
    const { gl } = this;
    const texture = this.makeTexture(UNITS.shadows, gl.LINEAR);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    return texture;
  }

  /**
   * A material with no such map gets a white one.
   * @type {(unit: number, slot: import("./model.js").Slot | undefined) => void}
   */
  bindMap(unit, slot) {
    const { gl } = this;
    const format = unit === 0 || unit === 3 ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    const key = `${slot?.index} ${format}`;
    gl.activeTexture(gl.TEXTURE0 + unit);
    if (this.maps.has(key)) return gl.bindTexture(gl.TEXTURE_2D, this.maps.get(key) ?? null);
    const texture = slot && this.model.gltf.textures?.[slot.index];
    const sampler = texture && this.model.gltf.samplers[texture.sampler];
    const image = texture ? this.model.images[texture.source] : new ImageData(new Uint8ClampedArray(4).fill(255), 1);
    this.maps.set(key, this.makeTexture(unit, sampler?.magFilter ?? gl.LINEAR));
    gl.texImage2D(gl.TEXTURE_2D, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampler?.wrapS ?? gl.REPEAT);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, sampler?.wrapT ?? gl.REPEAT);
  }

  /** @type {(primitive: import("./model.js").Primitive) => void} */
  drawPrimitive(primitive) {
    const { gl } = this;
    const { accessors, bufferViews, materials } = this.model.gltf;
    const { pbrMetallicRoughness: pbr, normalTexture, emissiveTexture, ...rest } = materials[primitive.material];
    const slots = [pbr.baseColorTexture, pbr.metallicRoughnessTexture, normalTexture, emissiveTexture];
    const sets = [1, 2, 3, ...slots.map((slot) => slot?.texCoord ?? 0)].map((set) => `TEXCOORD_${set}`);
    ["POSITION", "NORMAL", "COLOR_0", ...sets].forEach((name, location) => {
      const accessor = accessors[primitive.attributes[name]];
      if (!accessor) return gl.vertexAttrib4f(location, 1, 1, 1, 1);
      const width = Number(accessor.type.at(-1));
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, width, gl.FLOAT, false, bufferViews[0].byteStride, accessor.byteOffset);
    });
    slots.forEach((slot, unit) => this.bindMap(unit, slot));
    gl.uniformMatrix3fv(this.uniform("transforms"), false, slots.flatMap(transformOf));
    gl.uniform4fv(this.uniform("base_color"), pbr.baseColorFactor);
    gl.uniform3fv(this.uniform("glow"), rest.emissiveFactor);
    gl.uniform1f(this.uniform("metallic"), pbr.metallicFactor);
    gl.uniform1f(this.uniform("roughness"), pbr.roughnessFactor);
    gl.uniform1f(this.uniform("normal_scale"), normalTexture?.scale ?? 0);
    gl.uniform1f(this.uniform("cutoff"), rest.alphaCutoff ?? 0);
    const { count, componentType, byteOffset } = accessors[primitive.indices];
    gl.drawElements(gl.TRIANGLES, count, componentType, byteOffset);
  }

  /** @type {(blended: boolean) => void} */
  drawAll(blended) {
    const { meshes, materials } = this.model.gltf;
    this.gl.uniform1i(this.uniform("is_blended"), Number(blended));
    for (const primitive of meshes[0].primitives)
      if ((materials[primitive.material].alphaMode === "BLEND") === blended) this.drawPrimitive(primitive);
  }

  /**
   * A texture cannot be read while it is drawn into, so a small one stands in for it.
   * @type {(toScreen: number[], castsOnly: boolean) => void}
   */
  drawPass(toScreen, castsOnly) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + UNITS.shadows);
    gl.bindTexture(gl.TEXTURE_2D, this.shadowMaps[castsOnly ? 0 : 1]);
    gl.bindFramebuffer(gl.FRAMEBUFFER, castsOnly ? this.shadowTarget : null);
    gl.viewport(0, 0, castsOnly ? SHADOW_SIZE : gl.canvas.width, castsOnly ? SHADOW_SIZE : gl.canvas.height);
    gl.clearColor(HAZE[0], HAZE[1], HAZE[2], 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(this.uniform("to_screen"), true, toScreen);
    gl.uniform1i(this.uniform("casts_only"), Number(castsOnly));
    this.drawAll(false);
    if (castsOnly) return this.drawAll(true);
    gl.uniform1i(this.uniform("is_ground"), 1);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    gl.uniform1i(this.uniform("is_ground"), 0);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    this.drawAll(true);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }

  /** @type {(view: View, clock: number) => void} */
  draw(view, clock) {
    const { gl } = this;
    const { min, max, size, mask } = this.pieces;
    const { texture_width: width, fps } = this.model.bounds;
    const foot = [(min[0] + max[0]) / 2, min[1] - 2e-4 * size, (min[2] + max[2]) / 2];
    const sun = orbit(foot, -0.5, 0.8, 0);
    const toShadow = project(
      sun,
      [1, 1, -0.5, 0].map((x) => x / (SHADOW_REACH * size)),
      [0, 0, 0, 1],
    );
    gl.activeTexture(gl.TEXTURE0 + UNITS.mask);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, width, mask.length / width, 0, gl.RED, gl.FLOAT, mask);
    for (const [name, value] of Object.entries({ clock, size, frame_rate: fps }))
      gl.uniform1f(this.uniform(name), value);
    for (const [name, value] of Object.entries({ foot, eye: view.eye, to_sun: sun.back }))
      gl.uniform3fv(this.uniform(name), value);
    gl.uniformMatrix4fv(this.uniform("to_shadow"), true, toShadow);
    this.drawPass(toShadow, true);
    const across = gl.canvas.height / gl.canvas.width / TAN_HALF_FOV;
    this.drawPass(project(view, [across, 1 / TAN_HALF_FOV, -1, -1], [0, 0, -size / 20, 0]), false);
  }
}
