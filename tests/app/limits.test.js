// Past each limit of docs/limits.md comes a clear refusal, before the memory or the time has been spent.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";
import { fbx, gltf, json, png } from "./samples.js";
import { PROGRAM, enterScratch, openBox } from "./support.js";

const MOST_MEGABYTES = 1024;
const MOST_SECONDS = 30; // Of processor time.
const BALL = { name: "ball", shape: "sphere" };

enterScratch();

// ASan reserves terabytes of addresses, so under it the cap is on what is allocated and touched.
function capped(...words) {
  const memory = process.env.BRUNT_SANITIZERS?.includes("address") ? "" : `ulimit -v ${MOST_MEGABYTES * 1024};`;
  const ASAN_OPTIONS = `hard_rss_limit_mb=${MOST_MEGABYTES}:max_allocation_size_mb=${MOST_MEGABYTES}`;
  const script = `${memory} ulimit -t ${MOST_SECONDS}; exec "$0" "$@" --threads 1`;
  return spawnSync("sh", ["-c", script, PROGRAM, ...words], {
    encoding: "utf8",
    env: { ...process.env, ASAN_OPTIONS },
  });
}

function past(message, ...words) {
  const { status, stderr } = capped(...words);
  assert.match(stderr, message);
  assert.match(stderr, /^brunt: [^\n]*\n$/);
  assert.equal(status, 1);
}

function filePast(message, name, content) {
  writeFileSync(name, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  past(message, "info", name);
}

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test("the page has the figures of the headers", () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const headers = readdirSync(new URL("../../include/brunt", import.meta.url)).map((name) =>
    read(`include/brunt/${name}`),
  );
  const rows = [...read("docs/limits.md").matchAll(/\| ([\d,]+)[^|]*\| `(BRUNT_\w+)`/g)];
  assert.ok(rows.length > 20);
  for (const [, figure, name] of rows)
    assert.match(headers.join(), new RegExp(`#define ${name} ${figure.replaceAll(",", "")}\\D`));
});

test("a glTF file cannot claim far more than it holds", () => {
  const { accessors } = gltf();
  const blank = (count, type = "VEC3") => ({ componentType: 5126, type, count });
  filePast(/would unpack/, "blank.gltf", gltf({ accessors: [blank(100e6), accessors[1]] }));
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 2 } } };
  filePast(
    /would unpack/,
    "crowd.gltf",
    gltf({ accessors: [...accessors, blank(1e6)], nodes: [{ mesh: 0, extensions }] }),
  );
  const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }];
  filePast(
    /more than 50000000 triangles/,
    "shared.gltf",
    gltf({ accessors: [blank(50e3)], meshes, nodes: times(1100, () => ({ mesh: 0 })) }),
  );
  filePast(
    /nest over 500 deep/,
    "deep.gltf",
    gltf({ nodes: [...times(501, (i) => ({ children: [i + 1] })), { mesh: 0 }] }),
  );
  filePast(/form a loop/, "loop.gltf", gltf({ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }));
  filePast(/nesting too deep/, "nested.gltf", "[".repeat(1e5));
});

test("nor can an FBX, an OBJ, a PLY or an STL file", () => {
  filePast(/nest over 64 deep/, "deep.fbx", fbx("A: {\n".repeat(1e5) + "}\n".repeat(1e5)));
  filePast(/longer than its data/, "long.fbx", fbx().replace("*12", "*900000000"));
  const record = [46 + 10, 1, 13].flatMap((value) => [value, 0, 0, 0]);
  const array = `\x03Absd\xff\xff\xff\x0f\x01${"\0".repeat(20)}`;
  const binary = `Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0${String.fromCharCode(...record)}${array}`;
  filePast(/longer than its data/, "binary.fbx", Buffer.from(binary, "latin1"));
  filePast(/over 32767 corners/, "face.obj", `${openBox()}f${" 1 2".repeat(2e4)}\n`);
  filePast(/more than 65534 materials/, "many.obj", openBox() + times(7e4, (i) => `usemtl ${i}\nf 1 2 3\n`).join(""));
  const ply = (count) =>
    `ply\nformat ascii 1.0\nelement vertex ${count}\nproperty float x\nproperty float y\nproperty float z\n`;
  filePast(/cut short/, "many.ply", `${ply(4e9)}end_header\n0 0 0\n`);
  const face = `element face 1\nproperty list int int vertex_indices\nend_header\n0 0 0\n40000${" 0".repeat(4e4)}\n`;
  filePast(/over 32767 corners/, "face.ply", ply(1) + face);
  filePast(/cut short/, "many.stl", Buffer.alloc(134).fill(0xff, 80, 84));
});

test("a texture that is too large is left out, and any other image is refused", () => {
  writeFileSync("a.obj", `mtllib a.mtl\nusemtl a\n${openBox()}`);
  writeFileSync("a.mtl", "newmtl a\nmap_Kd a.png\n");
  for (const side of [16384, 16385]) {
    writeFileSync("a.png", png(side, side));
    const { status, stderr } = capped("info", "a.obj");
    assert.match(stderr, /warning: The texture "a.png" .* at most 16384 pixels/);
    assert.equal(status, 0);
  }
  filePast(/up to 8192 pixels/, "book.json", json("flipbook", { image: "a.png", columns: 1, rows: 1 }));
  filePast(/up to 16384 pixels/, "effect.json", json("effect", { emitters: [{ burst: 1, palette_image: "a.png" }] }));
});

test("a cut that is too fine is refused before it starts", () => {
  const cut = ["fracture", "builtin:wall", "-o", "wall.glb"];
  const { status, stderr } = capped(...cut, "--pieces", "1000001");
  assert.match(stderr, /from 1 to 1000000/);
  assert.equal(status, 2);
  past(/over 1000000 cells/, ...cut, "--pattern", "slice", "--slices", "200,200,200");
  past(/Noise this fine/, ...cut, "--noise", "1", "--noise-size", "0.1mm");
  past(/too fine/, ...cut, "--pieces", "2", "--embed", "rebar", "--embed-spacing", "0.1mm", "--embed-length", "0.1mm");
});

test("a JSON file has a size, a depth and a breadth, and a scene a length", () => {
  filePast(/over 8 MB/, "large.json", " ".repeat(8 << 20));
  filePast(/nested over 32 deep/, "deep.json", "[".repeat(1e5));
  filePast(/over 500 keys/, "wide.json", Object.fromEntries(times(501, (i) => [i, 0])));
  filePast(/"duration".*3600/, "long.json", json("scene", { actors: [BALL], duration: 3601 }));
  filePast(/"step_rate".*1000/, "fast.json", json("scene", { actors: [BALL], physics: { step_rate: 1001 } }));
  filePast(/nested over 8 deep/, "gun.json", json("weapon", { base: "gun.json" }));
  filePast(/nested over 8 deep/, "echo.json", json("effect", { emitters: ["echo.json", "echo.json"] }));
});

test("includes cannot loop, nest without end, or multiply", () => {
  const including = (scene, count = 1) => json("scene", { include: times(count, (i) => ({ scene, name: `${i}` })) });
  filePast(/comes to include itself/, "self.json", including("self.json"));
  filePast(/nested over 16 deep/, "base.json", json("scene", { base: "base.json" }));
  for (let i = 0; i < 17; i++) writeFileSync(`chain${i}.json`, including(`chain${i + 1}.json`));
  past(/nested over 16 deep/, "info", "chain0.json");
  writeFileSync("fan0.json", json("scene", { actors: times(50, (i) => ({ ...BALL, name: `${i}` })) }));
  for (let i = 1; i < 9; i++) writeFileSync(`fan${i}.json`, including(`fan${i - 1}.json`, 10));
  past(/over 100000 entries/, "info", "fan8.json");
  writeFileSync("fan0.json", `// ${"x".repeat(1 << 20)}\n${json("scene", {})}`);
  past(/over 32 MB of includes/, "info", "fan8.json");
});

test("a VAT cannot claim too many frames or pieces", () => {
  const smash = ["smash", "builtin:cube", "-o", "cube", "--no-preview", "--quiet"];
  assert.equal(capped(...smash, "--pieces", "2", "--vat-encoding", "8bit").status, 0);
  const bounds = JSON.parse(readFileSync("cube/vat/bounds.json", "utf8"));
  const data = readFileSync("cube/vat/data.json", "utf8");
  writeFileSync("cube/vat/data.json", data.replace(/("Frame Count":\s*)\d+/, "$120000"));
  past(/"Frame Count" is 20000.*16384/, "info", "cube");
  writeFileSync("cube/vat/bounds.json", JSON.stringify({ ...bounds, piece_count: 2e6 }));
  past(/"piece_count" is 2000000.*1000000/, "info", "cube");
});
