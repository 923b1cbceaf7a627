// Checks that a scene goes on from a state as if it had not stopped, and that its actors can start with their damage.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// The scene's paths are from `folder`. Returns the report of its whole run, and the sizes as text.
export function resume(brunt, scene, folder, time) {
  const run = (name, keys, ...words) => {
    const file = join(folder, `${name}.json`);
    writeFileSync(file, JSON.stringify({ ...scene, ...keys }));
    const options = ["-o", join(folder, name), "--no-preview", "--threads", "1", "--json"];
    return JSON.parse(execFileSync(brunt, ["run", file, ...options, ...words], { encoding: "utf8" }));
  };
  const outputs = { assets: false, takes: false, damage: true };
  const whole = run("saved", { outputs }, "--save-at", `${time}`);
  const rest = run("restored", { outputs }, "--restore", join(folder, "saved/world.state"));
  assert.equal(rest.state_hash, whole.state_hash, "The restored run went its own way.");

  const [first, ...others] = scene.actors;
  const damage = `saved/actors/${first.name}`;
  run("late", { outputs, duration: 0.2, timeline: [], actors: [{ ...first, damage }, ...others] });
  const files = readdirSync(join(folder, damage)).filter((name) => name.endsWith(".damage"));
  assert.ok(files.length > 0, "No damage was written.");
  const sizes = files.map((name) => `${name} ${statSync(join(folder, damage, name)).size}`);
  return { whole, sizes: `bytes: state ${whole.state_bytes}, ${sizes.join(", ")}` };
}
