import assert from "node:assert/strict";
import { test } from "node:test";

import { latexNumber, latexText, toLatex } from "../../static/js/document/latex.js";
import { formulasLatex, matrixLatex } from "../../static/js/features/explore/formula-tokens.js";
import { network } from "./networks.js";

const tex = String.raw;

test("a label becomes what plain pdflatex can set", () => {
  const labels = {
    "α ∧ Β": tex`\ensuremath{\alpha} \ensuremath{\wedge} B`,
    "x₁₂ m²": tex`x\textsubscript{12} m\textsuperscript{2}`,
    "naïve Straße": tex`na\"{\i}ve Stra\ss{}e`,
    "e\u0301": tex`\'{e}`,
    ᾱ: tex`\ensuremath{\bar{\alpha}}`,
    ệ: tex`\d{\^{e}}`,
    "50% & #1_a": tex`50\% \& \#1\_a`,
    "\\input{x}": tex`\ensuremath{\backslash}input\ensuremath{\lbrace}x\ensuremath{\rbrace}`,
    "a--b\n\nc": "a-{}-b c",
    Щит: "\\cyrillicor{Щит}{Shchit}",
    "猫🐈": "\\unicodeor{猫}{[U+732B]}\\unicodeor{🐈}{[U+1F408]}",
    "}\u0301": "\\unicodeor{\\ensuremath{\\rbrace}\u0301}{[U+007D U+0301]}",
  };
  for (const [label, latex] of Object.entries(labels)) assert.equal(latexText(label), latex);
});

test("a copy defines the commands that it adds, and only those", () => {
  assert.match(toLatex([["猫"], [1]]), /^\\providecommand\{\\unicodeor\}.*\n\\begin\{tabular\}/);
  assert.match(toLatex([["é"], [1]]), /^\\begin\{tabular\}/);
});

test("a number has six digits, and is whole only if it is", () => {
  const texts = ["0.333333", "-2", "0.99999999", tex`1.5 \times 10^{-7}`];
  assert.deepEqual([1 / 3, -2, 0.9999999912, 1.5e-7].map(latexNumber), texts);
});

test("a power in a label is not made an index", () => {
  assert.match(
    formulasLatex(network("x² x₂", { y: { "x²": 1, "x₂": 1 } })),
    /superscript\{2\}.*x_\{2\}/,
  );
});

test("a matrix too wide for TeX ends in dots", () => {
  const ids = Array.from({ length: 101 }, (_, at) => `x${at}`);
  const wide = network(ids.join(" "), { y: Object.fromEntries(ids.map((id) => [id, 2])) });
  assert.match(matrixLatex(wide, 1), /\n(2 & ){100}\\cdots\n/);
});
