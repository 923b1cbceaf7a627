// The page of brunt smash --html.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { brunt, enterScratch, openBox } from "../app/support.js";
import { changedAround, open, startBrowser } from "./browser.js";

enterScratch();
const browser = await startBrowser();
after(() => browser.close());

async function standing(page) {
  return Number((await page.getByText("pieces stand").textContent()).split(" ")[0]);
}

test("a click breaks the model where it lands, and the page needs nothing else", async (context) => {
  brunt("smash", "builtin:wall", "-o", "wall", "--pieces", "200", "--html", "--no-preview");
  copyFileSync("wall/smash.html", "sent.html");
  const { page, requests, until } = await open(context, browser, pathToFileURL("sent.html").href);
  const all = await standing(page);
  const whole = await until((pixels) => pixels(200, 150)[0] > pixels(200, 150)[2] + 10);
  await page.mouse.click(10, 100);
  assert.equal(await standing(page), all);
  await page.mouse.click(200, 150);
  const left = await standing(page);
  assert.ok(left < all && left > 0.8 * all);
  await until((now) => changedAround(whole, now, 200, 150, 8) > 200 && changedAround(whole, now, 290, 150, 8) === 0);
  await page.getByText("Collapse").click();
  assert.equal(await standing(page), 0);
  await page.getByText("Reset").click();
  await until((now) => changedAround(whole, now, 240, 190, 90) === 0);
  assert.equal(requests.filter((url) => !/^(blob|data):/.test(url)).length, 1);
});

test("a name stays text", async (context) => {
  const name = "<b id=odd>é<!--<script>.obj";
  writeFileSync(name, openBox());
  brunt("smash", name, "-o", "odd", "--pieces", "4", "--html", "--no-preview");
  const { page } = await open(context, browser, pathToFileURL("odd/smash.html").href);
  assert.equal(await standing(page), 4);
  assert.equal(await page.title(), name);
  assert.equal(await page.locator("#odd").count(), 0);
});
