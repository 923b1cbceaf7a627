// brunt pyro, and effects, weapons and looks in scenes.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import test from "node:test";
import { URL, fileURLToPath } from "node:url";
import { PROGRAM, brunt, enterScratch, refused, report } from "./support.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BOX = { name: "box", shape: "box", motion: "static", position: [0, 0.5, 0] };
const CAMERAS = [{ position: [1, 1.5, 4], look_at: [0, 0.7, 0] }];
const GUN = { name: "gun", weapon: "gun.json", position: [0, 0.6, 2], rotation: [0, 180, 0] };
const DOTS = { burst: 40, speed: [1, 2], cone: [0, 60], color: "#ff0000", life: 5 };

enterScratch();

const asset = (kind, keys) => JSON.stringify({ format: `brunt-${kind}`, version: 1, ...keys }, null, 1);

function writeScene(keys) {
  writeFileSync("scene.json", asset("scene", { duration: 1, actors: [BOX], cameras: CAMERAS, ...keys }));
  return ["run", "scene.json", "-o", "out"];
}

const run = (keys) => report(...writeScene(keys), "--no-preview");
const cue = (effect, at = 0.1) => ({ at, effect: { effect, position: [0, 1.2, 0] } });

function sheet(keys, stills = Array(6).fill(0.5)) {
  brunt(...writeScene({ ...keys, outputs: { gif: false, assets: false, width: 96, stills, ...keys.outputs } }));
  return readFileSync("out/sheet.png");
}

test("pyro writes a flipbook, its JSON and a preview, the same on any number of threads", () => {
  const small = ["--grid", "16", "--frames", "6", "--size", "96"];
  const made = report("pyro", "smoke", "-o", "smoke", ...small, "--no-preview", "--threads", "1");
  assert.ok(made.divergence < 1e-4 && made.width === 96 && made.height === 64);
  brunt("pyro", "smoke", "-o", "again", ...small);
  assert.ok(readFileSync("smoke/flipbook.png").equals(readFileSync("again/flipbook.png")));
  assert.ok(existsSync("again/preview.gif") && existsSync("again/sheet.png"));
  const json = JSON.parse(readFileSync("smoke/flipbook.json"));
  assert.deepEqual([json.columns, json.rows, json.framings.length, json.packing], [3, 2, 6, "pyro"]);
  assert.match(brunt("info", "smoke/flipbook.json").stdout, /pyro flipbook of 6 frames/);
  refused(1, /no preset "smoek". Use explosion/, "pyro", "smoek", "-o", "none");
  refused(2, /--size.*8192/, "pyro", "fire", "-o", "none", "--size", "9000");
  assert.ok(!existsSync("none"));
});

test("damage raises particles by itself, and rules change that", () => {
  const actors = [{ name: "wall", model: "builtin:wall", fracture: { pieces: 30 } }];
  const timeline = [{ at: 0.1, hit: { position: [0, 2, 0], radius: 1 } }];
  const usual = run({ actors, timeline });
  assert.ok(usual.particles.born > usual.events.break);
  const bare = run({ actors, timeline, effects: { auto: false } });
  assert.ok(bare.particles.born === 0 && bare.state_hash === usual.state_hash);
  const rules = [{ event: "break", effect: { emitters: [{ burst: 2 }] } }];
  assert.equal(run({ actors, timeline, effects: { auto: false, rules } }).particles.born, 2 * usual.events.break);
});

test("the example scenes run, and the shipped weapons are the standard ones", () => {
  const example = (name) => report("run", `${ROOT}/scenes/${name}.json`, "-o", name, "--no-preview");
  const { weapons, events, characters, surfaces } = example("weapons");
  assert.ok(Object.values(weapons).every((weapon) => weapon.rounds > 0));
  assert.ok(events.blast === 1 && surfaces.car.holes > 5 && surfaces.window.panes_broken === 1);
  assert.ok(characters.dummy.wounds > 0 && characters["second dummy"].wounds > 0);
  assert.ok(example("pyro").particles.born > 2000);
  assert.match(brunt("info", `${ROOT}/scenes/looks.json`).stdout, /a scene of 14 s/);
  for (const file of readdirSync(`${ROOT}/data/weapons`))
    assert.equal(
      readFileSync(`${ROOT}/data/weapons/${file}`, "utf8"),
      brunt("info", "--asset", file.replace(".json", "")).stdout,
    );
});

test("assets hold and name other assets, and a standard one can be written out and edited", () => {
  mkdirSync("parts", { recursive: true });
  writeFileSync("parts/tracer.json", brunt("info", "--asset", "tracer").stdout);
  writeFileSync("parts/flash.json", asset("effect", { emitters: ["tracer.json", { burst: 100 }] }));
  writeFileSync("parts/base.json", asset("weapon", { base: "rifle", rate: 5, flash: "flash.json", shell: "none" }));
  const squibs = { unknown: { emitters: [{ burst: 1000, capacity: 9000 }] } };
  writeFileSync("gun.json", asset("weapon", { base: "parts/base.json", tracer: "none", penetration: 0, squibs }));
  const { weapons, particles } = run({ weapons: [GUN], timeline: [{ at: 0, fire: { of: "gun", over: 0.7 } }] });
  assert.deepEqual([weapons.gun.rounds, particles.born], [4, 4 * 1101]);
  assert.match(brunt("info", "gun.json").stdout, /5 rounds a second/);
});

test("an edit applies while the scene runs, and a broken one is reported and changes nothing", async () => {
  const edit = (text) => (writeFileSync("next.json", text), renameSync("next.json", "gun.json"));
  const gun = (rate) => asset("weapon", { rate, magazine: 0 });
  edit(gun(2));
  const scene = { duration: 4, weapons: [GUN], timeline: [{ at: 0, fire: { of: "gun", over: 4 } }] };
  const child = spawn(PROGRAM, [...writeScene(scene), "--no-preview", "--real-time"]);
  let said = "";
  const steps = [
    [/Files watched: 1/, gun(50)],
    [/Reloaded gun.json/, gun("fast")],
  ];
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (text) => {
      said += text;
      if (steps[0]?.[0].test(said)) edit(steps.shift()[1]);
    });
  assert.deepEqual(await once(child, "close"), [0, null]);
  assert.match(said, /gun.json", line 4: "rate" needs a number.*last good version stays/);
  const { rounds, ...state } = JSON.parse(readFileSync("out/report.json")).weapons.gun;
  assert.deepEqual(state, { rate: 50, reloaded: 1, broken_edits: 1 });
  assert.ok(rounds > 8 && rounds <= 200);
});

test("the film shows particles, footage, looks and markers, on each take's own clock", () => {
  const plain = sheet({});
  const dots = { timeline: [cue({ emitters: [DOTS] })] };
  assert.ok(!plain.equals(sheet(dots)));
  const late = sheet({ ...dots, takes: [{ name: "box", offset: 0.45 }], outputs: { bloom: 0 } });
  assert.ok(late.equals(plain));
  copyFileSync("smoke/flipbook.png", "footage.png");
  writeFileSync("footage.json", asset("flipbook", { image: "footage.png", columns: 3, rows: 2 }));
  const grey = (keys) =>
    sheet({ timeline: [cue({ emitters: [{ burst: 1, radius: 1, picture: "footage.json", ...keys }] })] });
  assert.ok(!grey({ palette: "#00ff00" }).equals(grey({ palette_image: "footage.png" })));
  const worn = { timeline: [{ at: 0, look: { kind: "rain", of: "box", hold: true } }] };
  assert.ok(!plain.equals(sheet(worn)) && !plain.equals(sheet({ markers: [{ of: "box" }] })));
});

test("on the GPU, cosmetic particles land on what the camera sees", () => {
  const falling = { ...DOTS, speed: 0.3, radius: 0.05, gravity: 1, collision: "bounce", cosmetic: true };
  const [plain, own, gpu] = [[], [falling], [falling]].map((emitters, i) =>
    sheet(
      { timeline: i ? [cue({ emitters })] : [], effects: { gpu: i === 2 }, outputs: { bloom: 0 } },
      Array(6).fill(0.95),
    ),
  );
  assert.ok(!gpu.equals(own) && !gpu.equals(plain));
});

test("mistakes are named", () => {
  const refuse = (message, keys) => refused(1, message, ...writeScene(keys), "--no-preview", "-q");
  const emitter = (keys) => ({ timeline: [cue({ emitters: [{ burst: 1, ...keys }] })] });
  refuse(/no effect "explosoin". Did you mean "explosion"/, { timeline: [cue("explosoin")] });
  refuse(/line \d+: an emitter has no key "drags". Did you mean "drag"/, emitter({ drags: 1 }));
  refuse(/"life" needs its lower number first/, emitter({ life: [2, 1] }));
  refuse(/flipbook's JSON file/, emitter({ picture: "footage.png" }));
  writeFileSync("gun.json", asset("weapon", { base: "gun.json" }));
  refuse(/comes to hold itself/, { weapons: [GUN] });
  refuse(/no weapon "gnu"/, { weapons: [{ ...GUN, weapon: "smg" }], timeline: [{ at: 0, fire: { of: "gnu" } }] });
  refuse(/"box" is no character/, { timeline: [{ at: 0, look: { kind: "dodge", of: "box" } }] });
  refuse(/"into" is only for text rain/, { timeline: [{ at: 0, look: { kind: "dissolve", into: "box" } }] });
});
