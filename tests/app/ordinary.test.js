// Files and settings as users have them: from Windows, with any name, in any locale.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { fbx, gltf, json, png } from "./samples.js";
import { PROGRAM, QUICK, brunt, enterScratch, openBox, report, snapshot } from "./support.js";

const FOLDER = "Mes modèles 模型";

enterScratch();
mkdirSync(`${FOLDER}/Textures`, { recursive: true });

const crlf = (text) => text.replaceAll("\n", "\r\n");
const AS_WINDOWS_SAVES = {
  "UTF-8": (text) => Buffer.from(crlf(text)),
  "UTF-8 with BOM": (text) => Buffer.from(`\ufeff${crlf(text)}`),
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le").swap16(),
};
const ANSI = (text) => Buffer.from(crlf(text), "latin1");
const inLines = (text) => `${JSON.stringify(JSON.parse(text), null, "\t")}\n`;

function write(name, content) {
  writeFileSync(`${FOLDER}/${name}`, content);
  return `${FOLDER}/${name}`;
}

write("Textures/Façade été.PNG", png());

test("an OBJ, its materials and their textures load in every encoding", () => {
  for (const save of [...Object.values(AS_WINDOWS_SAVES), ANSI]) {
    write("Matériaux du mur.MTL", save("newmtl Crépi\nmap_Kd C:\\Users\\Zoé\\textures\\Façade été.png\n"));
    const model = write("Mur é.OBJ", save(`mtllib Matériaux du mur.mtl\nusemtl Crépi\n${openBox(1.5)}`));
    const { stdout, stderr } = brunt("info", model);
    assert.match(stdout, /1.5 x 1.5 x 1.5 m[^]*Crépi: 10 triangles, 1 x 1 texture/);
    assert.equal(stderr, "");
  }
});

test("so does a glTF file, with its buffer and its image beside it", () => {
  const file = gltf({
    nodes: [{ mesh: 0, scale: [1.5, 1.5, 1.5] }],
    materials: [{ name: "Crépi", pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "Textures\\Façade été.PNG" }],
  });
  file.meshes[0].primitives[0].material = 0;
  write("données 1.BIN", Buffer.from(file.buffers[0].uri.split(",")[1], "base64"));
  file.buffers[0].uri = encodeURIComponent("données 1.BIN");
  for (const save of [...Object.values(AS_WINDOWS_SAVES), ANSI]) {
    const { stdout, stderr } = brunt("info", write("Rocher é.GLTF", save(inLines(JSON.stringify(file)))));
    assert.match(stdout, /1.5 x 1.5 x 1.5 m[^]*Crépi: 4 triangles, 1 x 1 texture/);
    assert.equal(stderr, "");
  }
  assert.equal(report("info", write("Rocher é.FBX", AS_WINDOWS_SAVES["UTF-8 with BOM"](fbx()))).triangles, 4);
});

test("a scene, its includes, recipes, effects and flipbooks give the same result in every encoding", () => {
  write("Boîte 1.OBJ", openBox());
  const effect = { effect: ".\\Éclat.JSON", position: [0, 0, 0] };
  const files = {
    "Scène.JSON": json("scene", {
      duration: 0.1,
      include: [{ scene: "..\\" + FOLDER + "\\Décor.JSON" }],
      timeline: [{ at: 0, effect }],
    }),
    "Décor.JSON": json("scene", {
      actors: [{ name: "boîte", model: "Boîte 1.OBJ", position: [0, 0.5, 0], fracture: { recipe: "Recette.JSON" } }],
    }),
    "Recette.JSON": json("recipe", { steps: [{ step: "cut", pieces: 3 }] }),
    "Éclat.JSON": json("effect", { emitters: [{ burst: 7, form: "sprite", picture: "Livre.JSON" }] }),
    "Livre.JSON": json("flipbook", { image: "Textures\\Façade été.PNG", columns: 1, rows: 1 }),
  };
  const results = [(text) => text, ...Object.values(AS_WINDOWS_SAVES)].map((save) => {
    for (const [name, text] of Object.entries(files)) write(name, save(inLines(text)));
    const result = report("run", `${FOLDER}/Scène.JSON`, "-o", `${FOLDER}/Résultat 1`, "--no-preview", "--no-cache");
    return [result.pieces, Object.keys(result.actors), result.warnings, result.state_hash];
  });
  assert.deepEqual(results[0].slice(0, 3), [3, ["boîte"], []]);
  for (const result of results) assert.deepEqual(result, results[0]);
});

test("outputs take such names too, and a VAT's JSON survives an editor", () => {
  const [model, out] = [write("Boîte 2.OBJ", openBox()), `${FOLDER}/Débris 1`];
  for (const name of ["Pièces.GLB", "Pièces.BRUNT"]) {
    brunt("fracture", model, "-o", `${out}/${name}`, "--pieces", "3");
    assert.equal(report("info", `${out}/${name}`).pieces, 3);
  }
  const first = report("smash", model, "-o", out, ...QUICK);
  assert.equal(report("run", out, "-o", `${out} bis`, "--no-preview").state_hash, first.state_hash);
  const texts = ["bounds", "data"].map((name) => [
    `${out}/vat/${name}.json`,
    readFileSync(`${out}/vat/${name}.json`, "utf8"),
  ]);
  for (const save of Object.values(AS_WINDOWS_SAVES)) {
    for (const [path, text] of texts) writeFileSync(path, save(inLines(text)));
    assert.equal(report("info", out).frames, first.frames);
  }
});

test("a locale with decimal commas changes no byte", () => {
  const inLocale = (LC_ALL, ...words) =>
    execFileSync(words[0], words.slice(1), { encoding: "utf8", env: { ...process.env, LC_ALL } });
  assert.equal(inLocale("de_DE", "locale", "decimal_point"), ",\n");
  writeFileSync("box.obj", openBox(1.25));
  const [points, commas] = ["C", "de_DE"].map((locale) => {
    inLocale(locale, PROGRAM, "smash", "box.obj", "-o", locale, ...QUICK, "--force", "0.75", "--gap", "1.5mm");
    inLocale(locale, PROGRAM, "run", locale, "-o", `${locale}/again`, "--no-preview");
    return [inLocale(locale, PROGRAM, "info", "box.obj"), snapshot(locale)];
  });
  assert.match(points[0], /1.25 x 1.25/);
  assert.deepEqual(commas, points);
});
