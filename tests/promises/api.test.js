// Holds the public headers to api.txt, which lists all that has been promised. With --record it first adds what is new.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import test from "node:test";

const FOLDER = new URL("../../include/brunt/", import.meta.url);
const RECORD = new URL("api.txt", import.meta.url);
const headers = readdirSync(FOLDER).map((name) => ({ name, text: readFileSync(new URL(name, FOLDER), "utf8") }));

const tidy = (text) => text.replace(/\s+/g, " ").trim();

// Each is a name and its parts. A struct or an enum may gain parts at its end; a count of kinds is its name in the plural.
function declarationsOf(text) {
  const code = text.replace(/\/\/.*/g, "");
  const found = [];
  for (const [, whole, name] of code.matchAll(/^BRUNT_API ([^;]*?(brunt_\w+)\([^;]*);/gm))
    found.push([name, [tidy(whole)]]);
  for (const [, whole, name] of code.matchAll(/^static inline ([^{(]*?(brunt_\w+)\([^{]*)\{/gm))
    found.push([name, [tidy(whole)]]);
  for (const [, kind, body, name] of code.matchAll(/^typedef (struct|enum) \w+ \{([^}]*)\} (\w+);/gm)) {
    const parts = body.split(kind === "enum" ? "," : /[;,]/).map(tidy);
    // A new field may take the place of those that are reserved at the end.
    if (/reserved/.test(parts.findLast(Boolean))) parts.splice(parts.findLastIndex(Boolean));
    found.push([name, parts.filter((part) => part && !/^BRUNT_(\w+_KINDS|SYSTEMS|DEBUG_VIEWS) =/.test(part))]);
  }
  for (const [, name, value] of code.matchAll(/^#define (BRUNT_\w+) (.*)/gm))
    if (!/_VERSION$|^BRUNT_(API|VISIBLE|ZERO)$/.test(name)) found.push([name, [tidy(value)]]);
  return found;
}

const today = new Map(headers.flatMap(({ text }) => declarationsOf(text)));
const readRecord = () =>
  readFileSync(RECORD, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" | "));
const broken = () => readRecord().filter(([name, ...parts]) => parts.some((part, i) => today.get(name)?.[i] !== part));

if (process.argv.includes("--record") && !broken().length)
  writeFileSync(RECORD, [...today].map(([name, parts]) => `${[name, ...parts].join(" | ")}\n`).join(""));

test("nothing that was promised has changed or gone", () => {
  assert.deepEqual(broken(), []);
});

test("all that is public has been recorded", () => {
  const recorded = new Map(readRecord().map(([name, ...parts]) => [name, parts.length]));
  assert.deepEqual(
    [...today].filter(([name, parts]) => recorded.get(name) !== parts.length).map(([name]) => name),
    [],
  );
});

test("every function has a comment, of its own or shared with those just above it", () => {
  const bare = [];
  for (const { text } of headers)
    for (const block of text.split("\n\n")) {
      const at = block.search(/^(BRUNT_API|static inline \S+ brunt_(?!\w+_default\())/m);
      if (at >= 0 && !block.slice(0, at).includes("///")) bare.push(block.slice(at).match(/brunt_\w+(?=\()/)[0]);
    }
  assert.deepEqual(bare, []);
});

test("every header with functions opens with its rule for threads", () => {
  const silent = headers.filter(({ text }) => /^BRUNT_API/m.test(text) && !/thread/i.test(text.split("#ifndef")[0]));
  assert.deepEqual(
    silent.map(({ name }) => name),
    [],
  );
});
