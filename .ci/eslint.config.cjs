const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    // A page's scripts share one scope, and tsc checks the names in it.
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error", "prefer-const": "error" },
  },
];
