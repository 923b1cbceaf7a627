// No command replaces or removes a file that it has read, and one that fails leaves earlier outputs as they were.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { linkSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { json, png } from "./samples.js";
import { PROGRAM, QUICK, brunt, enterScratch, openBox, refused, report, snapshot } from "./support.js";

const BOX = { name: "box", model: "builtin:cube", fracture: { pieces: 2 } };
const RUN = ["--no-preview", "--no-cache"];

enterScratch();

function writeAll(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(`${folder}/${name}`, content);
}

function spares(folder, ...words) {
  const before = snapshot(folder);
  refused(1, /would replace the input/, ...words, "--quiet");
  assert.deepEqual(snapshot(folder), before);
}

const textured = (name) => ({
  "a.obj": `mtllib a.mtl\nusemtl a\n${openBox()}`,
  "a.mtl": `newmtl a\nmap_Kd ${name}\n`,
  [name]: png(),
});

test("a model's textures and materials are spared", () => {
  const atlas = ["--pieces", "2", "--atlas", "cut", "--atlas-size", "64"];
  writeAll("cut", textured("b.masks.png"));
  spares("cut", "fracture", "cut/a.obj", "-o", "cut/b.glb", ...atlas);
  spares("cut", "fracture", "cut/a.obj", "-o", "cut/c.glb", "--pieces", "2", "--picture", "cut/b.masks.png");
  spares("cut", "fracture", "cut/a.obj", "-o", "cut/c.glb", "--pieces", "2", "--depfile", "cut/a.mtl");
  writeAll("own", textured("masks.png"));
  spares("own", "smash", "own/a.obj", "-o", "own", "--no-preview", ...atlas);
  brunt("smash", "own/a.obj", "-o", "own", ...QUICK);
  assert.deepEqual(readFileSync("own/masks.png"), png());
});

test("so are includes, recipes, takes and an effect's pictures, by any name", () => {
  const scene = (members) => json("scene", { duration: 0.05, actors: [BOX], ...members });
  writeAll("run", { "first.json": scene({}) });
  brunt("run", "run/first.json", "-o", "run", ...RUN);
  writeAll("run", { "played.json": scene({ actors: [{ ...BOX, play: { take: "takes/scene.take" } }] }) });
  spares("run", "run", "run/played.json", "-o", "run", ...RUN);
  writeAll("run", { "outer.json": json("scene", { duration: 0.05, include: [{ scene: "first.json" }] }) });
  linkSync("run/first.json", "run/film.mp4");
  spares("run", "run", "run/outer.json", "-o", "other", ...RUN, "--video", "run/film.mp4");
  spares("run", "run", "run/outer.json", "-o", "other", ...RUN, "--depfile", "run/first.json");
  const effect = { emitters: [{ burst: 1, form: "sprite", picture: "book.json" }] };
  writeAll("run", {
    "book.json": json("flipbook", { image: "actors/box/pieces.glb", columns: 1, rows: 1 }),
    "actors/box/pieces.glb": png(),
    "effect.json": scene({ timeline: [{ at: 0, effect: { effect, position: [0, 0, 0] } }] }),
  });
  spares("run", "run", "run/effect.json", "-o", "run", ...RUN);
  writeAll("recipe", { "scene.json": json("recipe", { steps: [{ step: "cut", pieces: 2 }] }) });
  spares("recipe", "smash", "builtin:cube", "-o", "recipe", "--no-preview", "--recipe", "recipe/scene.json");
});

// Each has made its outputs once, and would make other ones with another seed.
writeFileSync("box.json", json("scene", { duration: 0.05, actors: [BOX] }));
const COMMANDS = {
  fracture: ["builtin:cube", "-o", "fracture/a.glb", "--pieces", "9", "--atlas", "cut", "--atlas-size", "32"],
  crash: ["builtin:hatchback", "-o", "crash", "--no-preview"],
  shoot: ["builtin:mannequin", "-o", "shoot", "--no-preview"],
  run: ["box.json", "-o", "scene", ...RUN],
  pyro: ["smoke", "-o", "pyro", "--no-preview", "--grid", "16", "--frames", "16", "--size", "512"],
};
const folderOf = (command) => COMMANDS[command][2].split("/")[0];
const stateOf = (command) => [readdirSync(folderOf(command)), snapshot(folderOf(command))];
for (const [command, words] of Object.entries(COMMANDS)) brunt(command, ...words);

test("a full disk leaves the earlier outputs of every command whole", () => {
  for (const [command, words] of Object.entries(COMMANDS)) {
    const before = stateOf(command);
    const script = 'ulimit -f 8; exec "$0" "$@" --seed 2 --quiet';
    const full = spawnSync("sh", ["-c", script, PROGRAM, command, ...words], { encoding: "utf8" });
    assert.match(full.stderr, /^brunt: .*disk space.\n$/, command);
    assert.equal(full.status, 1);
    assert.deepEqual(stateOf(command), before);
  }
});

// pyro prints nothing until it ends, so it is stopped once its hidden folder is there.
test("so does Ctrl-C, which leaves nothing else", async () => {
  writeFileSync("long.json", json("scene", { duration: 3600, physics: { step_rate: 1000 }, actors: [BOX] }));
  for (const [command, ...words] of [
    ["fracture", "builtin:wall", "-o", "fracture/a.glb", "--pieces", "300", "--atlas", "cut"],
    ["crash", "builtin:hatchback", "-o", "crash", "--into", "rollover", "--speed", "200", "--no-preview"],
    ["shoot", "builtin:mannequin", "-o", "shoot"],
    ["run", "long.json", "-o", "scene", ...RUN],
    ["pyro", "smoke", "-o", "pyro", "--no-preview"],
  ]) {
    const before = stateOf(command);
    const child = spawn(PROGRAM, [command, ...words]);
    const ended = once(child, "exit");
    if (command !== "pyro") await once(child.stdout, "data");
    while (command === "pyro" && child.exitCode === null && readdirSync("pyro").length === before[0].length)
      await sleep(5);
    child.kill("SIGINT");
    assert.deepEqual(await ended, [null, "SIGINT"], command);
    assert.deepEqual(stateOf(command), before);
  }
});

test("a rig that was kept from an earlier run is spared too", () => {
  const edited = { ...JSON.parse(readFileSync("shoot/ragdoll.json", "utf8")), friction: 0.3 };
  writeFileSync("shoot/ragdoll.previous.json", JSON.stringify(edited));
  spares("shoot", "shoot", "shoot/ragdoll.previous.json", "-o", "shoot", "--no-preview");
});

test("brunt run takes an output folder, and brunt info describes one", () => {
  const { state_hash: hash, crush_m: crush } = JSON.parse(readFileSync("crash/report.json", "utf8"));
  assert.equal(report("run", "crash", "-o", "again", "--no-preview").state_hash, hash);
  assert.match(brunt("info", "crash").stdout, /report of a crash[^]*vehicle.json: the rig[^]*wreck.glb/);
  assert.equal(report("info", "crash").crush_m, crush);
  assert.match(brunt("info", "shoot/").stdout, /report of a shot[^]*ragdoll.json/);
  assert.match(brunt("info", "pyro").stdout, /flipbook of smoke, in 16 frames/);
  assert.deepEqual(report("info", "scene").files, ["actors", "report.json", "takes"]);
  refused(1, /"fracture" has no scene.json/, "run", "fracture", "-o", "again");
  refused(1, /name a file in it/, "info", "fracture");
});

test("a smash keeps a scene.json that it finds, and says what it removes", () => {
  const smash = (...words) => brunt("smash", "builtin:wall", "-o", "project", ...QUICK, ...words).stdout;
  smash("--engine", "unity");
  assert.doesNotMatch(smash("--engine", "unity"), /previous|Removed/);
  const mine = "// mine\n".repeat(1.2e6); // Longer than any scene that can be run.
  writeFileSync("project/scene.json", mine);
  assert.match(smash(), /kept as scene\.previous\.json[^]*Removed project\/vat\/mesh\.fbx/);
  assert.ok(readFileSync("project/scene.previous.json", "utf8") === mine);
});
