import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist", "**/*.d.ts"] },
  js.configs.recommended,
  {
    files: ["**/*.js", "**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } }, globals: { ...globals.browser, ...globals.webextensions, ...globals.audioWorklet } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z][a-z]" }] },
  },
];
