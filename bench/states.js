// The size of a state, and the best of two saves and restores, in the thick of five scenes.
//
//     node bench/states.js BUILD_FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @typedef {{state_hash: string, state_bytes: number, save_ms: number, restore_ms: number}} Report */

const build = process.argv[2] ?? "build";
const folder = join(build, "bench", "states");
const SAVED_AT = { ragdolls: 1.5, tower: 1.5, pileup: 4, chase: 6, overpass: 6 }; // s
const ROUNDS = 2;

/**
 * @param {string} scene
 * @param {string[]} words
 * @returns {Report}
 */
function run(scene, words) {
  const all = ["run", `scenes/${scene}.json`, "--no-preview", "--json", ...words];
  return JSON.parse(execFileSync(join(build, "brunt"), all, { encoding: "utf8" }));
}

for (const [scene, time] of Object.entries(SAVED_AT)) {
  let [bytes, save, restore] = [0, Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const whole = run(scene, ["-o", join(folder, "whole"), "--save-at", String(time)]);
    const rest = run(scene, ["-o", join(folder, "rest"), "--restore", join(folder, "whole", "world.state")]);
    if (rest.state_hash !== whole.state_hash) throw new Error(`${scene} went its own way after the restore.`);
    [bytes, save, restore] = [whole.state_bytes, Math.min(save, whole.save_ms), Math.min(restore, rest.restore_ms)];
  }
  console.log(`${scene} at ${time} s: ${Math.round(bytes / 1000)} kB, saved in ${save} ms, restored in ${restore} ms`);
}
