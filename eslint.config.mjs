import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // These are joined into one script for each of the page and the worker.
  { files: ["web/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Tests also hold functions that run in the page.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
