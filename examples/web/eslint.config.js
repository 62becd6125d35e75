import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["page/engine", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" }, languageOptions: { globals: globals.browser } },
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
];
