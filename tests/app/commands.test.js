// What each command makes when all is well.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import test from "node:test";
import { URL, fileURLToPath } from "node:url";
import { QUICK, brunt, enterScratch, gltfOf, openBox, report, snapshot } from "./support.js";

const VALIDATOR = fileURLToPath(new URL("../export/validate_gltf.js", import.meta.url));
enterScratch();
writeFileSync("box.obj", openBox());

test("smash writes every output, and says where the preview is", () => {
  const { stdout } = brunt("smash", "builtin:cube", "-o", "whole", "--pieces", "12", "--fps", "10");
  assert.match(stdout, /Preview: whole\/preview.gif/);
  const names =
    "animation.glb pieces.glb preview.gif scene.json sheet.png vat/bounds.json vat/data.json vat/import.txt vat/mesh.glb vat/pos.exr vat/rot.exr";
  assert.deepEqual(Object.keys(snapshot("whole")).sort(), names.split(" "));
  const written = JSON.parse(readFileSync("whole/report.json"));
  assert.equal(written.pieces, 12);
  assert.match(written.state_hash, /^[0-9a-f]{16}$/);
  assert.ok(written.steps > 0 && written.cut_ms > 0 && written.step_ms.max >= written.step_ms.mean && written.at_rest);
  assert.ok(written.events.break > 0 && written.events.rest >= 12);
  assert.deepEqual(written.repairs, {});
  assert.equal(JSON.parse(readFileSync("whole/vat/data.json"))[0]["Frame Count"], written.frames);
  assert.equal(report("info", "whole").frames, written.frames);
  assert.equal(report("info", "whole/report.json").state_hash, written.state_hash);
  assert.equal(report("info", "whole/scene.json").pieces, 12);
  assert.equal(report("info", "whole/pieces.glb").pieces, 12);
  assert.equal(report("info", "whole/pieces.glb").faulty_pieces, 0);
});

test("the house is valid glTF, and byte for byte the same on 1 and 2 threads", () => {
  for (const threads of ["1", "2"])
    brunt("smash", "builtin:house", "-o", `house${threads}`, "--pieces", "60", "--no-preview", "--threads", threads);
  assert.deepEqual(snapshot("house1"), snapshot("house2"));
  execFileSync(process.execPath, [VALIDATOR, "house1/pieces.glb", "house1/animation.glb", "house1/vat/mesh.glb"]);
});

test("run repeats a smash exactly, even after the project has moved", () => {
  mkdirSync("my project");
  writeFileSync("my project/bóx.OBJ", openBox());
  const options = [
    "--seed",
    "18446744073709551615",
    "--impact",
    "0.1,0.7,1",
    "--force=1.3",
    "--thickness",
    "33mm",
    "--open-shells",
    "thicken",
    "--interior-color",
    "#a04020",
    "--no-pile",
    "--scale",
    "1.1",
    "--up",
    "z",
  ];
  const first = report("smash", "my project/bóx.OBJ", "-o", "my project/first", ...QUICK, ...options);
  renameSync("my project", "moved");
  assert.equal(
    report("run", "moved/first/scene.json", "-o", "moved/second", "--no-preview").state_hash,
    first.state_hash,
  );
  assert.deepEqual(snapshot("moved/first"), snapshot("moved/second"));
  assert.notEqual(
    report("run", "moved/first/scene.json", "-o", "moved/third", "--no-preview", "--seed", "2").state_hash,
    first.state_hash,
  );
});

test("a scene saved by an editor is read, and left alone when run in place", () => {
  mkdirSync("edited");
  const text =
    '\ufeff{\r\n// mine\r\n"format": "brunt-scene", "version": 1,\r\n"smash": {"model": "../box.obj", "pieces": 5.0,},\r\n}\r\n';
  writeFileSync("edited/scene.json", text);
  assert.equal(report("run", "edited/scene.json", "-o", "edited", "--no-preview").pieces, 5);
  assert.equal(readFileSync("edited/scene.json", "utf8"), text);
});

test("every simulation option changes the motion", () => {
  const options = [
    [],
    ["--seed", "2"],
    ["--force", "2"],
    ["--impact", "1,1,1"],
    ["--friction", "0.1"],
    ["--life-size", "9"],
    ["--no-pile"],
    ["--fps", "24"],
    ["--max-duration", "0.2"],
    ["--hull-points", "4"],
  ];
  const hashes = options.map((more) => report("smash", "box.obj", "-o", "varied", ...QUICK, ...more).state_hash);
  assert.equal(new Set(hashes).size, options.length);
});

test("pieces that never move earn a warning", () => {
  const idle = report("smash", "builtin:cube", "-o", "idle", "--pieces", "1", "--force", "0", "--no-preview");
  assert.equal(idle.still_pieces, 1);
  assert.match(idle.warnings[0], /never move/);
});

test("8 bits cost millimetres, which are reported with a warning", () => {
  assert.ok(report("smash", "builtin:wall", "-o", "bits", ...QUICK).vat_error_mm < 0.01);
  const coarse = report("smash", "builtin:wall", "-o", "bits", ...QUICK, "--vat-encoding", "8bit");
  assert.ok(coarse.vat_error_mm > 5);
  assert.match(coarse.warnings[0], /up to [\d.]+ mm/);
  assert.ok(existsSync("bits/vat/pos.png") && !existsSync("bits/vat/pos.exr"));
});

test("fracture names its pieces and its repairs", () => {
  const made = report("fracture", "box.obj", "-o", "deep/er/box.glb", "--pieces", "7", "--pattern", "uniform");
  assert.equal(made.repairs.holes_closed, 1);
  const gltf = gltfOf("deep/er/box.glb");
  assert.deepEqual(
    gltf.nodes.filter((node) => "mesh" in node).map((node) => node.name),
    [0, 1, 2, 3, 4, 5, 6].map((i) => `piece_${i}`),
  );
  assert.ok(gltf.materials.some((material) => material.name.startsWith("interior")));
  const hollow = report("fracture", "box.obj", "-o", "hollow.glb", "--open-shells", "thicken", "--thickness", "10 cm");
  assert.ok(Math.abs(hollow.volume_m3 - 0.424) < 0.01);
});

test("info tells what is wrong, and suggests a scale", () => {
  writeFileSync("huge.obj", openBox(800));
  const { stdout, stderr } = brunt("info", "huge.obj");
  assert.match(stdout, /1 hole: closed/);
  assert.match(stdout, /Open edges: 4/);
  assert.match(stderr, /--scale 0.01 would make it 8 m/);
  assert.deepEqual(report("info", "huge.obj", "--scale", "0.01").warnings, []);
  assert.match(report("info", "box.obj", "--thickness", "2cm").warnings[0], /--open-shells thicken/);
  const quiet = brunt("info", "huge.obj", "--quiet");
  assert.equal(quiet.stdout + quiet.stderr, "");
});

test("each command's help has an example", () => {
  for (const command of ["smash", "fracture", "run", "info"])
    assert.match(brunt(command, "--help").stdout, new RegExp(`Example:\n  brunt ${command} `));
  assert.match(brunt("--help").stdout, /builtin:house/);
});
