// Runs the Khronos glTF validator: node validate_gltf.js FILE...
// Prints every error, and exits with 1 if there is one, or with 2 for bad usage.
import fs from "node:fs/promises";
import path from "node:path";
import process from "node:process";
import validator from "gltf-validator";

const ERROR = 0;
const MOST_SHOWN = 10;

/** @param {string} file */
async function errorsOf(file) {
  const report = await validator.validateBytes(new Uint8Array(await fs.readFile(file)), {
    maxIssues: 0,
    writeTimestamp: false,
    // The VAT's UV sets are for a shader, so the validator takes each for unused.
    ignoredIssues: ["UNUSED_OBJECT"],
    externalResourceFunction: async (uri) =>
      new Uint8Array(await fs.readFile(path.resolve(path.dirname(file), decodeURIComponent(uri)))),
  });
  return report.issues.messages
    .filter((issue) => issue.severity === ERROR)
    .map((issue) => `${issue.code} at ${issue.pointer ?? issue.offset}: ${issue.message}`);
}

/** @param {string[]} files */
async function main(files) {
  if (files.length === 0) {
    console.error("Usage: node validate_gltf.js FILE...");
    return 2;
  }
  let status = 0;
  for (const file of files) {
    const errors = await errorsOf(file).catch((cause) => [String(cause)]);
    console.log(`${file}: ${errors.length ? `${errors.length} errors` : "valid"}`);
    for (const error of errors.slice(0, MOST_SHOWN)) console.log(`  ${error}`);
    if (errors.length) status = 1;
  }
  return status;
}

process.exitCode = await main(process.argv.slice(2));
