// Runs brunt play on an X server of its own, and gives it real input.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import { PROGRAM } from "./support.js";

export const WIDTH = 480;
export const HEIGHT = 270;
const PATIENCE = 120_000; // ms

export async function startDisplay() {
  const words = ["-displayfd", "1", "-screen", "0", `${WIDTH}x${HEIGHT}x24`, "-nolisten", "tcp", "-noreset"];
  const server = spawn("Xvfb", words, { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(server.stdout, "data");
  process.env.DISPLAY = `:${String(number).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  process.env.DBUS_SESSION_BUS_ADDRESS = "disabled:"; // Or SDL would look for the desktop's, or start one.
  return server;
}

export function input(...words) {
  return execFileSync("xdotool", words.map(String), { encoding: "utf8" });
}

export function copy(text) {
  execFileSync("xclip", ["-selection", "clipboard"], { input: text, stdio: ["pipe", "ignore", "ignore"] });
}

// RGB, top row first.
export function screenshot() {
  const source = ["-f", "x11grab", "-draw_mouse", "0", "-video_size", `${WIDTH}x${HEIGHT}`, "-i", process.env.DISPLAY];
  return execFileSync("ffmpeg", [
    "-v",
    "error",
    ...source,
    "-frames:v",
    "1",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "rgb24",
    "-",
  ]);
}

export function play(context, ...words) {
  return playWith({}, context, ...words);
}

export async function playWith(variables, context, ...words) {
  const options = ["--window", `${WIDTH}x${HEIGHT}`, "--quality", "low", "--paused"];
  const child = spawn(PROGRAM, ["play", ...options, ...words], { env: { ...process.env, ...variables } });
  const ended = once(child, "close");
  let log = "";
  let read = 0;
  child.stdout.on("data", (text) => (log += text));
  child.stderr.on("data", (text) => (log += text));
  context.after(() => child.kill("SIGKILL"));

  async function until(check) {
    for (const start = Date.now(); ; await sleep(30)) {
      const result = check();
      if (result) return result;
      assert.ok(child.exitCode === null && Date.now() - start < PATIENCE, `Still waiting for ${check}\n${log}`);
    }
  }

  // The next time that it says so.
  async function says(pattern) {
    const found = await until(() => pattern.exec(log.slice(read)));
    read += found.index + found[0].length;
    return found;
  }

  await says(/Playing/);
  const id = input("search", "--sync", "--onlyvisible", "--name", "^Brunt: ").trim();
  input("windowfocus", "--sync", id, "mousemove", WIDTH / 2, HEIGHT / 2, "key", "F1");
  const clock = () => Number(/: ([\d.]+) s/.exec(input("getwindowname", id))[1]);

  return {
    says,
    until,
    clock,
    // Whole tens of steps, which come out the same on a machine of any speed.
    async step(tens) {
      const end = clock() + tens / 6;
      input("key", ...Array(tens).fill("shift+period"));
      await until(() => clock() > end - 0.02);
    },
    async quit() {
      input("keydown", "ctrl", "key", "q", "keyup", "ctrl");
      assert.equal((await ended)[0], 0, log);
    },
  };
}
