import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// Text from links, files and programs must stay text, so nothing may parse a string as HTML.
const htmlSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "srcdoc"];

export default defineConfig(
  { ignores: ["dist", "pkg"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["page/**/*.ts", "tools/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-restricted-properties": ["error", ...htmlSinks.map((property) => ({ property }))],
    },
  },
);
