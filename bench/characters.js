// Brunt's ragdolls beside Jolt's own, in alternating rounds; then wounds, traces and skinning.
//
//     node bench/characters.js BUILD_FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @typedef {{step_ms: number, degrees: number}} Walk */
/** @typedef {Record<"world" | "parent" | "unhurt", Walk> & Record<string, number>} Characters */

const ROUNDS = 3;
const build = process.argv[2] ?? "build";

/**
 * @param {string} program
 * @returns {any}
 */
function run(program) {
  return JSON.parse(execFileSync(join(build, "bench", program), { encoding: "utf8" }));
}

/** @type {{ours: Characters, theirs: Walk}[]} */
const rounds = Array.from({ length: ROUNDS }, () => ({
  ours: run("bench_characters"),
  theirs: run("bench_jolt_ragdolls"),
}));
const theirs = Math.min(...rounds.map((round) => round.theirs.step_ms));
console.log(`\n| 100 walking ragdolls | Step | Off the clip by |\n|---|---|---|`);
for (const name of /** @type {const} */ (["world", "parent", "unhurt"])) {
  const ours = Math.min(...rounds.map((round) => round.ours[name].step_ms));
  console.log(
    `| Brunt, ${name} | ${ours.toFixed(2)} ms, ${(ours / theirs).toFixed(2)} times | ${rounds[0].ours[name].degrees}° |`,
  );
}
console.log(`| Jolt's motors | ${theirs.toFixed(2)} ms | ${rounds[0].theirs.degrees}° |`);

/** @param {string} key */
const best = (key) => Math.min(...rounds.map((round) => round.ours[key]));
console.log(`\n| A skin of ${best("triangles")} triangles | Time |\n|---|---|`);
console.log(`| An exact trace that hits | ${best("trace_us")} µs; 99% take under ${best("slow_trace_us")} µs |`);
console.log(`| Adding a wound | ${best("wound_us")} µs, with ${best("wound_us_allocations")} allocations |`);
console.log(`| The same with all 64 taken | ${best("full_wound_us")} µs, with ${best("full_wound_us_allocations")} |`);
console.log(`| Skinning, with normals | ${best("skin_us")} µs |`);
