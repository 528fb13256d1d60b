import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist", "**/*.d.ts"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions, ...globals.audioWorklet } },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
];
