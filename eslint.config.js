import js from "@eslint/js";

export default [
  { ignores: ["build*/", ".deps/", "out/"] },
  js.configs.recommended,
  { languageOptions: { globals: { console: "readonly", process: "readonly", performance: "readonly" } } },
];
