// The overpass, live in Brunt and as plain bodies of the same engine, one after the other.
//
//     node bench/overpass.js BUILD_FOLDER
import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** @typedef {{mean: number, max: number}} StepTimes */
/** @typedef {{pieces: number, embedded: number, step_ms: StepTimes, takes: Record<string, {bytes: number, raw_bytes: number, worst_error_mm: number}>}} Report */

const ROUNDS = 3;
const build = process.argv[2] ?? "build";
const folder = join(build, "bench", "overpass");

/** @returns {Report} */
function runLive() {
  const words = ["run", "scenes/overpass.json", "-o", folder, "--no-preview", "--json"];
  return JSON.parse(execFileSync(join(build, "brunt"), words, { encoding: "utf8" }));
}

const reports = Array.from({ length: ROUNDS }, runLive).sort((a, b) => a.step_ms.mean - b.step_ms.mean);
const live = reports[(ROUNDS - 1) / 2];
const actors = Object.keys(live.takes);
/** @type {StepTimes} */
const plain = JSON.parse(
  execFileSync(join(build, "bench", "bench_plain_bodies"), [folder, ...actors], { encoding: "utf8" }),
);

console.log(`\n| The overpass, ${live.pieces} pieces | Mean step | Longest |\n|---|---|---|`);
console.log(
  `| Brunt, the median of ${ROUNDS} runs | ${live.step_ms.mean.toFixed(1)} ms | ${live.step_ms.max.toFixed(1)} ms |`,
);
console.log(
  `| Plain bodies | ${plain.mean.toFixed(1)} ms, ${(plain.mean / live.step_ms.mean).toFixed(1)} times | ${plain.max.toFixed(1)} ms |`,
);
console.log(`\n${live.embedded} embedded instances show.`);
for (const [name, take] of Object.entries(live.takes))
  console.log(
    `Take ${name}: ${(take.raw_bytes / take.bytes).toFixed(0)} times smaller, within ${take.worst_error_mm.toFixed(3)} mm`,
  );
