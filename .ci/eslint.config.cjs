const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  // tsc checks the names.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
];
