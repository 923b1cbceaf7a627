// Runs the brunt program in a scratch folder. BRUNT in the environment is its path.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const PROGRAM = process.env.BRUNT;
export const QUICK = ["--pieces", "12", "--no-preview"];

export function enterScratch() {
  const folder = mkdtempSync(join(tmpdir(), "brunt-test-"));
  process.chdir(folder);
  process.on("exit", () => rmSync(folder, { recursive: true }));
}

export function brunt(...words) {
  const result = spawnSync(PROGRAM, words, { encoding: "utf8" });
  assert.equal(result.status, 0, result.stderr);
  return result;
}

export function report(...words) {
  return JSON.parse(brunt(...words, "--json").stdout);
}

export function refused(status, message, ...words) {
  const result = spawnSync(PROGRAM, words, { encoding: "utf8" });
  assert.match(result.stderr, message);
  assert.equal(result.status, status);
  assert.equal(result.stdout, "");
}

// Every file under a folder but the report, which holds timings.
export function snapshot(folder, prefix = "") {
  const files = {};
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (statSync(path).isDirectory()) Object.assign(files, snapshot(path, `${prefix}${name}/`));
    else if (name !== "report.json") files[prefix + name] = readFileSync(path);
  }
  return files;
}

export function gltfOf(path) {
  const bytes = readFileSync(path);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
}

// A cube with no top.
export function openBox(size = 1) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (i) => `v ${(i & 1) * size} ${((i >> 1) & 1) * size} ${(i >> 2) * size}`,
  );
  return [...corners, "f 1 5 7 3", "f 2 4 8 6", "f 1 2 6 5", "f 1 3 4 2", "f 5 6 8 7", ""].join("\n");
}

// The first block of code in a language, from a page of the manual.
export function snippet(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8");
  return text.split(`\`\`\`${language}\n`)[1].split("```")[0];
}
