// Mistakes get one clear line and the right status, and cost the user nothing.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import { PROGRAM, QUICK, brunt, enterScratch, openBox, refused, snapshot } from "./support.js";

enterScratch();
writeFileSync("box.obj", openBox());

test("bad usage is status 2, with the remedy", () => {
  refused(2, /Usage/);
  refused(2, /Did you mean smash\?/, "smsh");
  refused(2, /needs a MODEL/, "smash");
  refused(2, /needs -o DIR/, "smash", "box.obj");
  refused(2, /Quote a path/, "smash", "my", "box.obj", "-o", "out");
  refused(2, /\.glb/, "fracture", "box.obj", "-o", "box.fbx");
  const mistakes = [
    [/Did you mean --pieces\?/, "--peices", "3"],
    [/--pieces needs a value/, "--pieces"],
    [/--pieces needs a whole number from 1/, "--pieces", "0"],
    [/--seed needs a whole number/, "--seed", "-1"],
    [/decimals with a point/, "--force", "1,5"],
    [/--scale needs a number/, "--scale", "nan"],
    [/three numbers/, "--impact", "1,2"],
    [/such as 0.02 or 20mm/, "--thickness", "2 feet"],
    [/one of auto\|y\|z\|x/, "--up", "w"],
  ];
  for (const [message, ...words] of mistakes) refused(2, message, "smash", "box.obj", "-o", "out", ...words);
  assert.ok(!existsSync("out"));
});

test("bad input is status 1, and leaves no folder", () => {
  writeFileSync("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
  refused(1, /missing\.obj/, "smash", "missing.obj", "-o", "out", ...QUICK);
  refused(1, /builtin:house/, "smash", "builtin:castle", "-o", "out", ...QUICK);
  refused(1, /encloses nothing/, "smash", "line.obj", "-o", "out", ...QUICK);
  refused(1, /not a folder/, "smash", "box.obj", "-o", "line.obj", ...QUICK);
  assert.ok(!existsSync("out"));
});

test("a mistake in a scene is named", () => {
  const scene = (smash, version = 1) => JSON.stringify({ format: "brunt-scene", version, smash });
  const mistakes = [
    [/Did you mean "crumb_size"\?/, scene({ model: "box.obj", crumb_sise: 0 })],
    [/"pieces" needs a whole number/, scene({ model: "box.obj", pieces: 2.5 })],
    [/"impact" needs three numbers/, scene({ model: "box.obj", impact: [1, 2] })],
    [/needs a "model"/, scene({})],
    [/update Brunt/, scene({ model: "box.obj" }, 2)],
    [/line 3/, '{\n"format": "brunt-scene"\n"version": 1}'],
    [/UTF-8/, scene({}).split("").join("\0")],
    [/"format"/, "[]"],
  ];
  for (const [message, text] of mistakes) {
    writeFileSync("scene.json", text);
    refused(1, message, "run", "scene.json", "-o", "out", "--no-preview");
  }
});

test("an output never replaces its input", () => {
  brunt("smash", "box.obj", "-o", "own", ...QUICK);
  const before = snapshot("own");
  refused(1, /replace the input/, "smash", "own/pieces.glb", "-o", "own", ...QUICK);
  refused(1, /replace the input/, "fracture", "own/pieces.glb", "-o", "./own/../own/pieces.glb");
  assert.deepEqual(snapshot("own"), before);
});

test("a full disk or a folder in the way leaves earlier outputs whole", () => {
  brunt("smash", "box.obj", "-o", "kept", ...QUICK);
  const before = snapshot("kept");
  const again = ["smash", "box.obj", "-o", "kept", "--pieces", "40", "--no-preview", "--quiet"];
  const full = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$0" "$@"', PROGRAM, ...again], { encoding: "utf8" });
  assert.equal(full.status, 1);
  assert.match(full.stderr, /disk space/);
  assert.deepEqual(snapshot("kept"), before);
  mkdirSync("blocked/report.json", { recursive: true });
  refused(1, /in the way/, "smash", "box.obj", "-o", "blocked", ...QUICK, "--quiet");
  assert.deepEqual(snapshot("blocked"), {});
});

test("Ctrl-C leaves earlier outputs whole, and nothing else", async () => {
  brunt("smash", "box.obj", "-o", "stopped", ...QUICK);
  const before = [readdirSync("stopped"), readFileSync("stopped/pieces.glb")];
  const child = spawn(PROGRAM, ["smash", "builtin:wall", "-o", "stopped", "--pieces", "2000", "--no-preview"]);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [null, "SIGINT"]);
  assert.deepEqual([readdirSync("stopped"), readFileSync("stopped/pieces.glb")], before);
});

test("names from a file cannot drive the terminal or break the JSON", () => {
  const name = 'a\x1b[31m"b.obj';
  writeFileSync(name, openBox());
  assert.ok(!brunt("info", name).stdout.includes("\x1b"));
  assert.equal(JSON.parse(brunt("info", name, "--json").stdout).model, name);
});
