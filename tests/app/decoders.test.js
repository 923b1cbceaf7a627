// Whatever Assimp or an image decoder does with a damaged file, the user gets one line and status 1.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import test from "node:test";
import { fbx, json, loopedFbx, png } from "./samples.js";
import { PROGRAM, enterScratch } from "./support.js";

enterScratch();
writeFileSync("rock.fbx", fbx());

function run(fault, patience, ...words) {
  const variables = { DECODER_FAULT: fault, BRUNT_PATIENCE: patience, LD_PRELOAD: process.env.FAILING_DECODER };
  const env = { ...process.env, ...variables, ASAN_OPTIONS: "verify_asan_link_order=0" };
  return spawnSync(PROGRAM, words, { encoding: "utf8", env, timeout: 120_000, killSignal: "SIGKILL" });
}

function assertOneLine(result, message) {
  assert.match(result.stderr, /^brunt: [^\n]*\n$/);
  assert.match(result.stderr, message);
  assert.equal(result.status, 1);
}

test("an FBX that really crashes Assimp ends every command with one line, and leaves no folder", () => {
  writeFileSync("loop.fbx", loopedFbx());
  writeFileSync("scene.json", json("scene", { actors: [{ name: "a", model: "loop.fbx" }] }));
  for (const words of [
    ["info", "loop.fbx"],
    ["fracture", "loop.fbx", "-o", "out/a.glb"],
    ["run", "scene.json", "-o", "out", "--no-preview"],
    ...["smash", "crash", "shoot"].map((command) => [command, "loop.fbx", "-o", "out", "--no-preview"]),
  ]) {
    assertOneLine(run("", "", ...words), /Cannot load "loop.fbx".*Export/);
    assert.ok(!existsSync("out"), words[0]);
  }
});

test("a crash, an assertion, a hang and a flood of memory are each named", () => {
  assertOneLine(run("crash", "", "info", "rock.fbx"), /rock.fbx.*crashed/);
  assertOneLine(run("assert", "", "info", "rock.fbx"), /rock.fbx.*crashed/);
  assertOneLine(run("spin", "0.05", "info", "rock.fbx"), /rock.fbx.*never finished.*BRUNT_PATIENCE=0/);
  assertOneLine(run("swell", "", "info", "rock.fbx"), /rock.fbx.*memory/);
});

test("so is a crash on an image that is no model's", () => {
  writeFileSync("a.png", png());
  writeFileSync("book.json", json("flipbook", { image: "a.png", columns: 1, rows: 1 }));
  writeFileSync("effect.json", json("effect", { emitters: [{ burst: 1, palette_image: "a.png" }] }));
  assertOneLine(run("crash", "", "info", "book.json"), /book.json.*crashed/);
  assertOneLine(run("crash", "", "info", "effect.json"), /a.png.*crashed/);
});

test("a large file is given more time, waiting costs none, and the limit can be lifted", () => {
  writeFileSync("large.fbx", `; ${"x".repeat(8 << 20)}\n${fbx()}`);
  assertOneLine(run("slow", "0.1", "info", "rock.fbx"), /never finished/);
  for (const [fault, patience, model] of [
    ["slow", "0.1", "large.fbx"],
    ["stall", "0.1", "rock.fbx"],
    ["slow", "0", "rock.fbx"],
  ]) {
    const result = run(fault, patience, "fracture", model, "-o", "a.glb", "--pieces", "1");
    assert.equal(result.status, 0, result.stderr);
  }
  assertOneLine(run("", "1,5", "info", "rock.fbx"), /BRUNT_PATIENCE is "1,5"/);
});
