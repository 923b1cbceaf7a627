// Every scene that ships, on the second back end.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { PROGRAM, enterScratch } from "./support.js";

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

// Bullet uses one thread, so the scenes run side by side.
describe("on Bullet", { concurrency: cpus().length }, () => {
  for (const name of readdirSync(SCENES).flatMap((file) => /^([^.]*)\.json$/.exec(file)?.[1] ?? []))
    test(`${name}.json runs`, async () => {
      const words = ["run", join(SCENES, `${name}.json`), "-o", name, "--no-preview", "--physics", "bullet", "--json"];
      const result = JSON.parse((await promisify(execFile)(PROGRAM, words)).stdout);
      assert.equal(result.physics, "bullet");
      for (const [kind, least] of Object.entries(EVENTS[name] ?? {}))
        assert.ok(result.events[kind] >= least, `${result.events[kind]} of ${kind}`);
    });
});
