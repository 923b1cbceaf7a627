// Patterns, the steps after a cut, and recipes, through the tool.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { URL, fileURLToPath } from "node:url";
import { QUICK, brunt, enterScratch, gltfOf, openBox, refused, report, snapshot } from "./support.js";

const VALIDATOR = fileURLToPath(new URL("../export/validate_gltf.js", import.meta.url));
const EXAMPLE = fileURLToPath(new URL("../../examples/recipes/shelled-deck.json", import.meta.url));
enterScratch();
writeFileSync("box.obj", openBox());

const cut = (...words) => report("fracture", "box.obj", "-o", "out.glb", ...words);
const recipe = (...steps) => JSON.stringify({ format: "brunt-recipe", version: 1, steps });
const pieces = (path = "out.glb") => gltfOf(path).nodes.filter((node) => node.name.startsWith("piece_"));

test("every option of a cut changes the result", () => {
  const cases = {
    uniform: [
      "--noise=0.5",
      "--gap=5mm",
      "--levels=2",
      "--interior=wood",
      "--interior-tile=3",
      "--strength=1,2,3",
      "--hulls=2",
    ],
    clustered: ["--clumps=5", "--impact=0,0,0"],
    radial: ["--rings=2", "--spokes=11", "--variability=0", "--axis=1,1,0"],
    slice: ["--slices=2,1,1"],
    brick: ["--bond=flemish", "--brick-size=50cm,0.5,1m"],
    splinter: ["--stretch=2"],
    glass: ["--spokes=4"],
  };
  const seen = new Set();
  for (const [pattern, options] of Object.entries(cases)) {
    for (const option of ["--seed=1", ...options]) {
      assert.deepEqual(cut("--pieces=20", "--pattern", pattern, option).warnings, []);
      const bytes = readFileSync("out.glb", "latin1");
      assert.ok(!seen.has(bytes), `${pattern} ${option}`);
      seen.add(bytes);
    }
  }
  assert.match(cut("--rings=3").warnings[0], /--rings changed nothing/);
});

test("a material sets defaults, which options overrule in any order", () => {
  const rough = cut("--pieces=8", "--material=concrete").piece_triangles;
  assert.equal(gltfOf("out.glb").asset.extras.brunt.density, 2400);
  assert.ok(cut("--noise=0", "--density=10", "--pieces=8", "--material=concrete").piece_triangles < rough / 4);
  assert.equal(gltfOf("out.glb").asset.extras.brunt.density, 10);
});

test("sites come as columns, CSV or JSON", () => {
  const forms = [
    "0.2 .5 0.5\n8e-1 0.5 0.5 # right\n",
    "\ufeffx,y,z\r\n0.2,0.5,0.5\r\n0.8,0.5,0.5",
    "[[0.2, 0.5, 0.5], [0.8, 0.5, 0.5]]",
  ];
  for (const text of forms) {
    writeFileSync("sites.txt", text);
    cut("--sites", "sites.txt");
    assert.deepEqual(
      pieces().map((node) => node.translation[0].toFixed(4)),
      ["0.2500", "0.7500"],
    );
  }
  for (const [message, text] of [
    [/line 2: "oops"/, "1 2 3\noops"],
    [/line 1 has 2 numbers/, "1 2\n3 4\n5 6"],
    [/line 1 has 6/, "0,2;0,5;0,5"],
  ]) {
    writeFileSync("sites.txt", text);
    refused(1, message, "fracture", "box.obj", "-o", "out.glb", "--sites", "sites.txt");
  }
});

test("a cutter is placed, and what it leaves is anchored", () => {
  cut("--pieces=5", "--cutter=builtin:cube", "--cutter-at=1,1,1", "--cutter-size=50cm", "--cutter-turn=0,90,0");
  const anchors = pieces().filter((node) => node.extras.anchored);
  assert.equal(anchors.length, 1);
  assert.ok(Math.abs(anchors[0].extras.volume - 63 / 64) < 1e-4);
});

test("a built-in cutter finds the model, and bars are laid only near a small bite", () => {
  writeFileSync("two.json", recipe({ step: "bite" }, { step: "cut", pieces: 9 }, { step: "embed" }));
  const made = report(
    "fracture",
    "builtin:deck",
    "-o",
    "out.glb",
    "--recipe=two.json",
    "--cutter=builtin:sphere",
    "--cutter-size=1",
  );
  assert.ok(made.pieces >= 10 && made.embedded > 0 && made.embedded_hidden < 10 * made.embedded);
  refused(
    1,
    /bites nothing.*about 9,9,9.*--cutter-at/,
    "fracture",
    "box.obj",
    "-o",
    "out.glb",
    "--cutter=builtin:cube",
    "--cutter-at=9,9,9",
  );
});

test("an option that can change nothing earns a warning, and a list is given once", () => {
  const idle = [
    ["--noise-size=1"],
    ["--axis=1,0,0"],
    ["--impact=0,0,0"],
    ["--clusters=500"],
    ["--clusters=2", "--cluster-axis=1,0,0"],
    ["--pattern=brick", "--brick-size=215,65,102"],
  ];
  for (const words of idle) assert.equal(cut("--pieces=9", ...words).warnings.length, 1, words.join(" "));
  refused(2, /given twice/, "fracture", "box.obj", "-o", "out.glb", "--anchor-pieces=1", "--anchor-pieces=2");
});

test("anchors and clusters reach the glTF", () => {
  const made = report(
    "fracture",
    "builtin:deck",
    "-o",
    "out.glb",
    "--pieces=200",
    "--anchor-nodes=pier_0,*2",
    "--clusters=5",
    "--elongation=3",
  );
  assert.ok(made.anchored > 10 && made.clusters >= 5 && made.levels === 2);
  assert.ok(pieces().every((node) => (node.extras.anchored ? Math.abs(node.translation[0]) > 7 : true)));
  assert.equal(gltfOf("out.glb").asset.extras.brunt.cluster_parents.length, made.clusters);
  assert.equal(cut("--pieces=9", "--anchor-pieces=1,3").anchored, 2);
  assert.ok(cut("--anchor-ground").anchored < cut("--ground-height=0.5").anchored);
  assert.equal(cut("--anchor-box=0,0,0,0.001,0.001,0.001,1,1,1,0.999,0.999,0.999").anchored, 2);
});

test("the example recipe gives valid glTF, masks, an asset and a picture", () => {
  const words = ["fracture", "builtin:deck", "--recipe", EXAMPLE, "--atlas-size=256"];
  const made = report(...words, "-o", "deck.glb", "--picture=deck.png");
  assert.ok(
    made.clusters === 6 &&
      made.anchored === 1 &&
      made.embedded > 20 &&
      made.embedded_hidden > 20 &&
      made.atlas.size === 256,
  );
  execFileSync(process.execPath, [VALIDATOR, "deck.glb"]);
  const gltf = gltfOf("deck.glb");
  assert.equal(gltf.materials.find((m) => m.name === "interior").pbrMetallicRoughness.baseColorTexture.texCoord, 1);
  assert.equal(pieces("deck.glb").flatMap((node) => node.children ?? []).length, made.embedded);
  assert.equal(readFileSync("deck.masks.png").readUInt32BE(16), 256);
  assert.equal(readFileSync("deck.png").readUInt32BE(16), 1280);
  assert.equal(report("info", "deck.glb").pieces, made.pieces);
  brunt(...words, "-o", "deck.brunt");
  const stored = report("info", "deck.brunt");
  assert.ok(stored.hulls >= made.pieces && stored.materials.includes("embedded_steel"));
  for (const key of ["pieces", "bonds", "clusters", "embedded", "atlas"]) assert.deepEqual(stored[key], made[key]);
  writeFileSync("short.brunt", readFileSync("deck.brunt").subarray(0, 999));
  refused(1, /short.brunt.*Copy it again/, "info", "short.brunt");
  assert.deepEqual(report("info", EXAMPLE).steps, ["bite", "cut", "cluster", "surface", "embed"]);
});

test("a smash follows a recipe, whose paths start from its folder, and run repeats it", () => {
  mkdirSync("art");
  writeFileSync("art/corner.obj", openBox(0.7));
  writeFileSync(
    "art/r.json",
    recipe(
      { step: "bite", cutter: "corner.obj", cutter_at: [0.9, 0.9, 0.9] },
      { step: "cut", pieces: 4 },
      { step: "cut", only: "impact", impact: [1, 1, 1], pattern: "clustered", pieces: 6 },
      { step: "surface", atlas_size: 64 },
      { step: "embed", embed_length: "30cm" },
    ),
  );
  const made = report("smash", "box.obj", "-o", "first", "--recipe=art/r.json", "--no-preview");
  assert.ok(
    made.pieces === 10 && made.levels === 3 && made.anchored === 1 && made.embedded > 0 && made.warnings.length === 0,
  );
  assert.deepEqual(made.impact, [1, 1, 1]);
  assert.equal(JSON.parse(readFileSync("first/scene.json")).smash.recipe, "../art/r.json");
  brunt("run", "first/scene.json", "-o", "second", "--no-preview", "--threads=1");
  assert.deepEqual(snapshot("first"), snapshot("second"));
  execFileSync(process.execPath, [VALIDATOR, "first/pieces.glb", "first/animation.glb", "first/vat/mesh.glb"]);
  assert.ok(existsSync("first/masks.png") && pieces("first/pieces.glb")[0].extras.hulls[0].points.length >= 12);
  brunt("smash", "box.obj", "-o", "first", ...QUICK);
  assert.ok(!existsSync("first/masks.png"));
});

test("a mistake in a recipe is named, with its step", () => {
  const mistakes = [
    [
      /step 2: "cluster" has no key "cluster". Did you mean "clusters"/,
      recipe({ step: "cut" }, { step: "cluster", cluster: 3 }),
    ],
    [/step 1: .*"embed".*another kind of step/, recipe({ step: "cut", embed: "rebar" })],
    [/step 1: "step" must be cut/, recipe({ step: "chop" })],
    [/step 1: .*Start with a cut/, recipe({ step: "anchor" })],
    [/a bite needs a "cutter"/, recipe({ step: "bite" })],
    [/"noise" needs a number from 0 to 1/, recipe({ step: "cut", noise: 2 })],
    [
      /Step 3, cut: .*Cut first/,
      recipe({ step: "cut", pieces: 2 }, { step: "surface", atlas_size: 64 }, { step: "cut" }),
    ],
    [/Step 2, surface: --layers needs/, recipe({ step: "cut", pieces: 2 }, { step: "surface", layers: "tar:1cm" })],
    [/there are 0 steps/, recipe()],
    [/update Brunt/, recipe({ step: "cut" }).replace('"version":1', '"version":2')],
  ];
  for (const [message, text] of mistakes) {
    writeFileSync("bad.json", text);
    refused(1, message, "fracture", "box.obj", "-o", "never.glb", "--recipe", "bad.json");
  }
  assert.ok(!existsSync("never.glb"));
  cut();
  refused(1, /replace the input/, "fracture", "box.obj", "-o", "out.glb", "--cutter", "out.glb");
  refused(2, /Add --picture/, "fracture", "box.obj", "-o", "out.glb", "--show", "hulls");
});
