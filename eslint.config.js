import js from "@eslint/js";
import globals from "globals";

// Imports point one way: each tier may use its own and those after it.
const TIERS = [
  ["input", "shell", "features", "canvas", "gestures", "ui", "playback", "backend", "state"],
  ["layout", "document"],
];

const importDirections = TIERS.slice(1).map((tier, index) => ({
  files: tier.flatMap((name) => [`static/js/${name}/**`, `static/js/${name}.js`]),
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(\\./|(\\.\\./)+)(${TIERS.slice(0, index + 1)
              .flat()
              .join("|")})/|\\.\\./actions\\.js$`,
            message: "Imports point one way; see docs/architecture.md.",
          },
        ],
      },
    ],
  },
}));

export default [
  { ignores: [".venv/", "server/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: use ui/dom.js.",
        })),
      ],
    },
  },
  ...importDirections,
];
