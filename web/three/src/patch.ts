// Adds shader code to three.js's own materials.
import type { IUniform, Material, WebGLProgramParametersWithUniforms } from "three";

export type Shader = WebGLProgramParametersWithUniforms;

export function after(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, `#include <${chunk}>\n${code}`);
}

export function beforeMain(source: string, declarations: string, firstLines = ""): string {
  return source.replace("void main() {", `${declarations}\nvoid main() {\n${firstLines}`);
}

/** A copy of the material. What the original already adds to its shaders still applies. */
export function patched<Kind extends Material>(
  original: Kind,
  key: string,
  uniforms: Record<string, IUniform>,
  edit: (shader: Shader) => void,
): Kind {
  const material = original.clone();
  material.customProgramCacheKey = () => `${original.customProgramCacheKey()} ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    original.onBeforeCompile(shader, renderer);
    Object.assign(shader.uniforms, uniforms);
    edit(shader);
  };
  return material;
}
