// A file of each format and version that a release has written must open whole. None in files/ may ever be rewritten.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import test from "node:test";
import { enterScratch, report } from "../app/support.js";

enterScratch();
cpSync(new URL("files", import.meta.url), ".", { recursive: true });
const run = (scene) => report("run", scene, "-o", "out", "--no-preview", "--no-cache");

test("VAT folders, of both versions of bounds.json", () => {
  for (const folder of ["vat-1", "vat-2"]) {
    const vat = report("info", folder);
    assert.deepEqual([vat.pieces, vat.warnings], [4, []]);
  }
});

test("a smash's scene and its report", () => {
  assert.equal(run("smash-1.json").pieces, 4);
  assert.deepEqual(report("info", "report-1/report.json").warnings, []);
});

test("a scene with a recipe, a vehicle, a ragdoll, a weapon, an effect, a marker and a flipbook", () => {
  const { warnings, events, cars, characters } = run("scene-1.json");
  assert.deepEqual(warnings, []);
  assert.ok(events.break > 0 && events.wound > 0);
  assert.deepEqual([cars.car.wheels, characters.man.bodies > 10], [4, true]);
  assert.equal(report("info", "flipbook-1.json").frames, 4);
});

test("a state that the tool saved", () => {
  const resumed = report("run", "saving-1.json", "-o", "out", "--no-preview", "--restore", "saving-1.state");
  assert.equal(resumed.characters.man.wounds, 2);
  assert.equal(resumed.steps, 60);
});
