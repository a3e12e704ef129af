import js from "@eslint/js";

// The type checker knows which names each kind of file may use.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
