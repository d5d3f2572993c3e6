import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
    // They run in Node.js, and send functions to the browser.
    { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
