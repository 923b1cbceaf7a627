// Brunt's cars beside Jolt's own, in alternating rounds; then the rig, and the pile-up.
//
//     node bench/cars.js BUILD_FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @typedef {{us: number, evaluated: number}} RigTime */
/** @typedef {{step_ms: number, speed: number}} Drive */
/** @typedef {Drive & {settled: RigTime, front: RigTime, whole: RigTime}} Cars */

const ROUNDS = 5;
const build = process.argv[2] ?? "build";

/**
 * @param {string} program
 * @param {string[]} words
 * @returns {any}
 */
function run(program, ...words) {
  return JSON.parse(execFileSync(join(build, program), words, { encoding: "utf8" }));
}

/** @type {{ours: Cars, theirs: Drive}[]} */
const rounds = Array.from({ length: ROUNDS }, () => ({
  ours: run("bench/bench_cars"),
  theirs: run("bench/bench_jolt_cars"),
}));
const ours = Math.min(...rounds.map((round) => round.ours.step_ms));
const theirs = Math.min(...rounds.map((round) => round.theirs.step_ms));
console.log(`\n| 200 intact cars | Step | Speed at the end |\n|---|---|---|`);
console.log(`| Brunt | ${ours.toFixed(2)} ms, ${(ours / theirs).toFixed(2)} times | ${rounds[0].ours.speed} m/s |`);
console.log(`| Jolt's vehicle | ${theirs.toFixed(2)} ms | ${rounds[0].theirs.speed} m/s |`);

console.log(`\n| The rig | An update | Updates that evaluated a section |\n|---|---|---|`);
for (const name of /** @type {const} */ (["settled", "front", "whole"]))
  console.log(
    `| ${name} | ${Math.min(...rounds.map((round) => round.ours[name].us))} µs | ${rounds[0].ours[name].evaluated} |`,
  );

/** @type {{step_ms: {mean: number, max: number}}} */
const pileup = run(
  "brunt",
  "run",
  "scenes/pileup.json",
  "-o",
  join(build, "bench", "pileup"),
  "--no-preview",
  "--json",
);
console.log(
  `\nThe pile-up: ${pileup.step_ms.mean.toFixed(2)} ms a step, and ${pileup.step_ms.max.toFixed(1)} ms at most.`,
);
