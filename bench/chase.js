// The chase on two threads, and once on one, which must give the same state.
//
//     node bench/chase.js BUILD_FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @typedef {{state_hash: string, step_ms: {mean: number, max: number}, system_ms: Record<string, number>}} Report */

const build = process.argv[2] ?? "build";

/**
 * @param {number} threads
 * @returns {Report}
 */
function run(threads) {
  const words = ["run", "scenes/chase.json", "-o", join(build, "bench", "chase"), "--no-preview", "--json"];
  const text = execFileSync(join(build, "brunt"), [...words, "--threads", String(threads)], { encoding: "utf8" });
  /** @type {Report} */
  const report = JSON.parse(text);
  const systems = Object.entries(report.system_ms).map(([name, ms]) => `${name} ${ms}`);
  console.log(
    `The chase on ${threads}: ${report.step_ms.mean} ms a step, and ${report.step_ms.max} at most (${systems.join(", ")})`,
  );
  return report;
}

const hashes = new Set([2, 2, 2, 1].map((threads) => run(threads).state_hash));
if (hashes.size !== 1) throw new Error(`The runs differ: ${[...hashes].join(", ")}`);
