// Exports for engines and build farms, and the choice of physics.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";

import { PROGRAM, QUICK, brunt, enterScratch, openBox, refused, report, snapshot, snippet } from "./support.js";

enterScratch();
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

test("an export for an engine has its note and its mesh, repeats, and leaves nothing behind for the next", () => {
  const form = ["--engine", "unreal", "--vat", "2.1", "--vat-encoding", "half", "--pad", "--html"];
  assert.ok(report("smash", "builtin:cube", "-o", "a", ...QUICK, ...form).vat_error_mm > 0);
  assert.match(readFileSync("a/vat/import.txt", "utf8"), /VAT 2.1 for unreal.* 16 x \d+, half[^]*Full Precision UVs/);
  assert.ok(read("a/vat/data.json")[0].posMax > 100);
  brunt("run", "a/scene.json", "-o", "b", "--no-preview", "--threads", "1");
  assert.deepEqual(snapshot("b"), snapshot("a"));
  assert.ok(existsSync("b/vat/mesh.fbx") && existsSync("b/smash.html"));
  assert.match(brunt("smash", "builtin:cube", "-o", "a", ...QUICK).stderr, /smash.html in a is from an earlier run/);
  assert.ok(!existsSync("a/vat/mesh.fbx"));
  assert.equal(read("a/vat/bounds.json").version, 1);
  refused(2, /--engine .*unity/, "smash", "builtin:cube", "-o", "a", "--engine", "source");
});

test("a VAT's folder is converted, whoever made it", () => {
  brunt("smash", "builtin:cube", "-o", "own", ...QUICK);
  const { warnings } = report("smash", "own/", "-o", "unity", "--no-preview", "--engine", "unity", "--scale", "2");
  assert.deepEqual(warnings, ["--scale does nothing to a VAT that is baked already."]);
  for (const name of ["bounds.json", "import.txt", "mesh.glb"]) rmSync(`unity/vat/${name}`);
  assert.equal(report("smash", "unity/vat", "-o", "back", "--no-preview").pieces, 12);
  const [before, after] = ["own", "back"].map((folder) => read(`${folder}/vat/bounds.json`).pieces);
  before.forEach((piece, i) => assert.ok(Math.abs(piece.min[0] - after[i].min[0]) < 1e-5));
  refused(1, /own.vat/, "smash", "own/vat", "-o", "own", "--no-preview");
  mkdirSync("empty");
  refused(1, /has no mesh.glb or mesh.fbx/, "smash", "empty", "-o", "none", "--no-preview");
});

test("a scene exports its VATs for an engine", () => {
  const outputs = { vat: true, engine: "unity", vat_version: "2.1", pad: true };
  const actors = [{ name: "box", model: "builtin:cube", fracture: { pieces: 5 } }];
  writeFileSync("scene.json", JSON.stringify({ format: "brunt-scene", version: 1, duration: 0.3, actors, outputs }));
  brunt("run", "scene.json", "-o", "scene", "--no-preview", "--no-cache", "--depfile", "scene.d");
  assert.equal(read("scene/actors/box/vat/data.json").vat[0]._paddedX, "0.625");
  assert.equal(readFileSync("scene.d", "utf8"), "scene/report.json: \\\n  scene.json\n");
});

test("the manual's Ninja file bakes again only when something that was read has changed", () => {
  mkdirSync("assets");
  writeFileSync("assets/barn.obj", `mtllib old $ paint.mtl\nusemtl red\n${openBox()}`);
  writeFileSync("assets/old $ paint.mtl", "newmtl red\nKd 1 0 0\n");
  writeFileSync("assets/wall.obj", openBox(2));
  writeFileSync("build.ninja", snippet("engines.md", "ninja"));
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };
  const ninja = () => execFileSync("ninja", { env, encoding: "utf8" });
  assert.match(ninja(), /\[2\/2\]/);
  assert.match(ninja(), /no work to do/);
  const later = Date.now() / 1000 + 2;
  utimesSync("assets/old $ paint.mtl", later, later);
  assert.match(ninja(), /\[1\/1\].*barn/);
  refused(1, /wall.obj/, "fracture", "assets/wall.obj", "-o", "wall.glb", "--depfile", "assets/wall.obj", "--quiet");
});

test("--physics bullet is kept in the scene that each command leaves", () => {
  for (const words of [
    ["smash", "builtin:cube", "--pieces", "12"],
    ["crash", "builtin:sedan"],
    ["shoot", "builtin:mannequin"],
  ]) {
    const first = report(...words, "-o", "bullet", "--no-preview", "--physics", "bullet");
    const again = report("run", "bullet/scene.json", "-o", "again", "--no-preview");
    assert.deepEqual([first.physics, again.physics, again.state_hash], ["bullet", "bullet", first.state_hash]);
    if (words[0] === "crash") assert.ok(first.crush_m > 0.4 && first.crush_m < 0.7);
  }
});

test("bash completes commands, options and choices", () => {
  const complete = (...words) => {
    const script = `${brunt("--bash").stdout}\nCOMP_WORDS=(brunt "$@") COMP_CWORD=$#; _brunt; echo "\${COMPREPLY[*]}"`;
    return execFileSync("bash", ["-c", script, "bash", ...words], { encoding: "utf8" }).trim();
  };
  assert.equal(complete("s"), "smash shoot");
  assert.equal(complete("crash", "--in"), "--into");
  assert.equal(complete("smash", "--engine", "un"), "unity unreal");
});
