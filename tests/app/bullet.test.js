// Every scene that ships, on the second back end.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { enterScratch, report } from "./support.js";

const SCENES = fileURLToPath(new URL("../../scenes", import.meta.url));
// The least of each kind of event that makes a scene what it is.
const EVENTS = {
  cannon: { break: 500 },
  chase: { break: 100, crumple: 50, puncture: 1 },
  decals: { shot: 20, wound: 4, break: 1 },
  glass: { shatter: 3 },
  overpass: { break: 700 },
  parts: { crumple: 4, loosen: 2, puncture: 1, spawn: 1 },
  pileup: { crumple: 50 },
  pyro: { blast: 1 },
  ragdolls: { impact: 10 },
  rollover: { crumple: 5 },
  "shooting-range": { shatter: 2 },
  sideswipe: { scrape: 50 },
  tower: { break: 200 },
  weapons: { wound: 5, break: 30 },
};
enterScratch();

for (const file of readdirSync(SCENES).filter((name) => /^[^.]*\.json$/.test(name)))
  test(`${file} runs on Bullet`, () => {
    const result = report("run", join(SCENES, file), "-o", "out", "--no-preview", "--physics", "bullet");
    assert.equal(result.physics, "bullet");
    for (const [kind, least] of Object.entries(EVENTS[file.replace(".json", "")] ?? {}))
      assert.ok(result.events[kind] >= least, `${result.events[kind]} of ${kind}`);
  });
