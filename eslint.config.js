import js from "@eslint/js";
import globals from "globals";

const NOT_BUNDLED = [
  "ExportAllDeclaration",
  "ExportDefaultDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > [kind=let]",
  "ImportDefaultSpecifier",
  "ImportExpression",
  "AwaitExpression:not(:function *)",
];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": ["error", { selector: NOT_BUNDLED.join(), message: "bundles.py cannot join this." }],
    },
  },
  { files: ["static/js/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
];
