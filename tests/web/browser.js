// Debian's Chromium, driven by real clicks, and read by its pixels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const WIDTH = 480;
export const HEIGHT = 360;
const PATIENCE = 60_000; // ms

export function startBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

// Any error in the page, a shader's included, fails the test.
export async function open(context, browser, url) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  const [errors, requests] = [[], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on(
    "console",
    (message) => /error|GL_INVALID/i.test(message.type() + message.text()) && errors.push(message.text()),
  );
  page.on("request", (request) => requests.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);

  // A function from x and y to red, green and blue.
  async function look() {
    const words = ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"];
    const bytes = execFileSync("ffmpeg", words, { input: await page.screenshot() });
    return (x, y) => [...bytes.subarray(3 * (y * WIDTH + x), 3 * (y * WIDTH + x + 1))];
  }

  async function until(check) {
    for (const start = Date.now(); ; await sleep(50)) {
      const pixels = await look();
      if (check(pixels)) return pixels;
      assert.ok(!errors.length && Date.now() - start < PATIENCE, `Still waiting for ${check}\n${errors.join("\n")}`);
    }
  }
  return { page, requests, look, until };
}

// How many pixels in a square pass a test of their place.
export function countAround(x, y, reach, passes) {
  let count = 0;
  for (let across = -reach; across < reach; across++)
    for (let down = -reach; down < reach; down++) count += passes(x + across, y + down) ? 1 : 0;
  return count;
}

export function changedAround(before, after, x, y, reach) {
  return countAround(x, y, reach, (u, v) => before(u, v).some((value, k) => Math.abs(value - after(u, v)[k]) > 25));
}
