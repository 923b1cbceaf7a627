// The npm package, from its packed tarball.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { brunt, enterScratch, snippet } from "../app/support.js";
import { changedAround, countAround, open, startBrowser } from "./browser.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const MANUAL = snippet("integrating.md", "html");

enterScratch();
const tarball = readdirSync(join(ROOT, "build-web")).find((name) => name.endsWith(".tgz"));
writeFileSync("package.json", '{ "type": "module" }');
execFileSync("npm", [
  "install",
  "--offline",
  "--legacy-peer-deps",
  "--no-audit",
  "--silent",
  join(ROOT, "build-web", tarball),
]);
cpSync(join(ROOT, "node_modules/three"), "node_modules/three", { recursive: true });
mkdirSync("node_modules/@types");
symlinkSync(join(ROOT, "node_modules/@types/three"), "node_modules/@types/three");
copyFileSync(new URL("stage.js", import.meta.url), "stage.js");
writeFileSync("index.html", MANUAL);
writeFileSync(
  "stage.html",
  `${MANUAL.split('<script type="module">')[0]}<script type="module" src="stage.js"></script>`,
);
brunt("smash", "builtin:wall", "-o", "wall", "--no-preview");

const server = createServer(({ url }, response) => {
  const path = join(".", new URL(url, "http://localhost").pathname);
  response.writeHead(existsSync(path) || /favicon/.test(path) ? 200 : 404, {
    "content-type": TYPES[extname(path)] ?? "text/plain",
  });
  response.end(existsSync(path) ? readFileSync(path) : "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await startBrowser();
after(() => browser.close().then(() => server.close()));

function visit(context, name) {
  return open(context, browser, `http://127.0.0.1:${server.address().port}/${name}`);
}

async function visitStage(context) {
  const tab = await visit(context, "stage.html");
  await tab.page.waitForFunction("globalThis.stage");
  return tab;
}

test("the manual's page, of under 30 lines, breaks a wall", async (context) => {
  assert.ok(MANUAL.trimEnd().split("\n").length < 30);
  const { page, until } = await visit(context, "index.html");
  const whole = await until((pixels) => pixels(240, 160)[0] > pixels(240, 160)[2] + 10);
  await page.mouse.click(240, 160);
  await until((pixels) => countAround(240, 160, 8, (x, y) => pixels(x, y).join() === whole(5, 5).join()) > 200);
});

test("a Masked VAT opens where it is clicked, and so does its shadow", async (context) => {
  brunt("smash", "wall/vat", "-o", "padded", "--no-preview", "--pad", "--vat-encoding", "half");
  const { page, look } = await visitStage(context);
  const [hole, behind, solid] = await page.evaluate(async () => {
    const { brunt, THREE, scene, camera, draw, onClick, pixelOf } = stage;
    const wall = (stage.wall = new brunt.MaskedVat(await brunt.loadVat("padded/vat")));
    const screen = new THREE.Mesh(new THREE.PlaneGeometry(30, 30), new THREE.MeshLambertMaterial({ color: 0x00ff00 }));
    screen.receiveShadow = true;
    screen.position.z = -9;
    wall.position.x = 1;
    wall.now = () => 0;
    scene.add(wall, screen);
    camera.position.set(12, 2, 6);
    camera.lookAt(1, 2, -4);
    onClick((caster) => wall.eject(caster.intersectObject(wall)[0].point, 0.3));
    draw();
    return [
      { x: 1, y: 2, z: 0.15 },
      { x: 1, y: 2, z: -9 },
      { x: 2.7, y: 2.7, z: 0.15 },
    ].map(pixelOf);
  });
  const whole = await look();
  assert.ok(whole(...behind)[1] < 100);
  await page.mouse.click(...hole);
  await page.evaluate(() => ((stage.wall.now = () => 20), stage.draw()));
  const broken = await look();
  assert.ok(broken(...behind)[1] > 200 && changedAround(whole, broken, ...hole, 4) > 40);
  assert.equal(changedAround(whole, broken, ...solid, 4), 0);
  assert.ok(await page.evaluate(() => stage.wall.clone().standing > stage.wall.standing));
  writeFileSync("padded/vat/pos.exr", readFileSync("padded/vat/pos.exr").subarray(0, 900));
  await assert.rejects(
    page.evaluate(() => stage.brunt.loadVat("padded/vat")),
    /pos.exr is cut short/,
  );
  await page.evaluate(() => (stage.wall.reset(), stage.draw()));
  assert.equal(changedAround(whole, await look(), 240, 180, 170), 0);
});

test("a BufferGeometry breaks at a click, and shows its cut faces", async (context) => {
  const { page, look } = await visitStage(context);
  await page.evaluate(() => {
    const { brunt, THREE, scene, camera, draw, onClick } = stage;
    const materials = [0xffffff, 0xff0000].map((color) => new THREE.MeshBasicMaterial({ color }));
    const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(), materials[0]);
    scene.add(knot);
    camera.position.z = 8;
    onClick(() => {
      knot.removeFromParent();
      for (const { geometry, center } of brunt.fracture(knot.geometry, { pieces: 40, noise: 0.5 })) {
        const piece = new THREE.Mesh(geometry, materials);
        piece.position.copy(center).multiplyScalar(1.4);
        scene.add(piece);
      }
    });
    draw();
  });
  const reds = (pixels) => countAround(240, 180, 170, (x, y) => pixels(x, y).join() === "255,0,0");
  assert.equal(reds(await look()), 0);
  await page.mouse.click(240, 180);
  assert.ok(reds(await look()) > 2000);
});

test("a wound lands under the click, and stays on its skin as the character walks", async (context) => {
  brunt("shoot", "builtin:mannequin", "-o", "man", "--hits", "0", "--no-preview");
  const { page, look } = await visitStage(context);
  await page.evaluate(async () => {
    const { brunt, THREE, GLTFLoader, scene, camera, draw, onClick, pixelOf } = stage;
    const { scene: man, animations } = await new GLTFLoader().loadAsync("man/animation.glb");
    const mixer = new THREE.AnimationMixer(man);
    mixer.clipAction(animations[0]).play();
    man.scale.setScalar(1.2);
    man.traverse((part) => (part.frustumCulled = false));
    scene.add(man);
    camera.position.set(1.5, 1.5, 4);
    camera.lookAt(0, 1.3, 0.6);
    const wounds = (stage.wounds = new brunt.Wounds(man));
    onClick(({ ray }) => wounds.shoot(ray));
    stage.chestAt = (time) => {
      mixer.setTime(time);
      wounds.update(time);
      draw();
      return pixelOf(man.getObjectByName("chest").localToWorld(new THREE.Vector3(0, 0.1, 0.1)));
    };
  });
  const blood = (pixels, place) => countAround(...place, 6, (x, y) => pixels(x, y)[0] > 2 * pixels(x, y)[1] + 20);
  const first = await page.evaluate(() => stage.chestAt(0.1));
  assert.equal(blood(await look(), first), 0);
  await page.mouse.click(5, 5);
  await page.mouse.click(...first);
  assert.equal(await page.evaluate(() => stage.wounds.count), 1);
  await page.evaluate(() => (stage.wounds.update(0.5), stage.draw()));
  assert.ok(blood(await look(), first) > 10);
  const second = await page.evaluate(() => stage.chestAt(1.3));
  const walked = await look();
  assert.ok(Math.abs(second[0] - first[0]) > 40, `It only went from ${first} to ${second}.`);
  assert.ok(blood(walked, second) > 40, `${blood(walked, second)} pixels of blood`);
  assert.equal(blood(walked, first), 0);
});

test("in Node it keeps volume, and turns bad input into errors that it survives", async () => {
  const wasm = readFileSync("node_modules/brunt-three/brunt.wasm");
  assert.ok(gzipSync(wasm).length < 300_000);
  const { fracture, init } = await import(resolve("node_modules/brunt-three/index.js"));
  const { BoxGeometry, BufferGeometry } = await import(resolve("node_modules/three/build/three.module.js"));
  assert.throws(() => fracture(new BoxGeometry()), /init/);
  await init(wasm);
  const broken = new BoxGeometry();
  broken.attributes.position.array[4] = NaN;
  for (let i = 0; i < 3000; i++) assert.throws(() => fracture(broken), /finite|NaN/);
  assert.throws(() => fracture(new BufferGeometry()), /no position/);
  assert.throws(() => fracture(new BoxGeometry(), { pieces: -1 }), /make -1 pieces/);
  const pieces = fracture(new BoxGeometry(1, 2, 3), { pieces: 25, hulls: true });
  assert.equal(pieces.length, 25);
  assert.ok(Math.abs(pieces.reduce((sum, piece) => sum + piece.volume, 0) - 6) < 1e-4);
  assert.ok(
    pieces.every(
      ({ geometry, hulls, neighbors }) =>
        geometry.groups.at(-1).materialIndex === 6 && hulls.length && neighbors.length,
    ),
  );
});

test("its types take right use and refuse wrong", () => {
  const use = `import { fracture, type Piece } from "brunt-three";
    import { BoxGeometry } from "three";
    export const pieces: Piece[] = fracture(new BoxGeometry(), { pattern: "brick" });
    // @ts-expect-error
    fracture(new BoxGeometry(), { pattern: "plaid" });`;
  writeFileSync("use.ts", use);
  execFileSync(join(ROOT, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "--module", "nodenext", "use.ts"], {
    stdio: "inherit",
  });
});
