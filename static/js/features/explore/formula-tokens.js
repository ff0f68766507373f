// The network as formulas, in pieces that become either MathML or LaTeX.

import { ACTIVATIONS } from "../../document/activations.js";
import {
  biasOf,
  isScaled,
  labelOf,
  lookUp,
  nameOf,
  neuronOf,
  nodeOf,
} from "../../document/network.js";
import { latexNumber, latexText } from "../../document/spreadsheet.js";
import { wiringOf } from "../../document/wiring.js";
import { entryAt, matrixOf } from "./matrices.js";

/** @import { Input, Network, Neuron } from "../../document/network.js" */

/** @typedef {{kind: "name" | "word" | "sign", text: string} | {kind: "number", value: number}} Token */
/** @typedef {Token[][]} Formula Each inner list is kept on one line. */

/** @type {(text: string) => Token} */
const sign = (text) => ({ kind: "sign", text });
/** @type {(text: string) => Token} */
const name = (text) => ({ kind: "name", text });
/** @type {(value: number) => Token} */
const number = (value) => ({ kind: "number", value });

/** Scaled inputs first, then the neurons in the order that they are computed. @param {Network} network */
export function formulasOf(network) {
  const neurons = wiringOf(network)
    .layers.slice(1)
    .flatMap(({ ids }) => ids);
  return [
    ...network.inputs.filter(isScaled).map(scalingOf),
    ...neurons.map((id) => formulaOf(network, neuronOf(network, id))),
  ];
}

/** A scaled input's signal is written with a prime. @param {Network} network @param {string} id */
function signalOf(network, id) {
  const scaled = wiringOf(network).layerOf.get(id) === 0 && isScaled(nodeOf(network, id));
  return [name(nameOf(network, id)), ...(scaled ? [sign("′")] : [])];
}

/** @param {Input} input @returns {Formula} */
function scalingOf(input) {
  const { offset = 0, scale = 1 } = input;
  const shift = Array.isArray(offset) ? [sign("−"), name("offset")] : signed(-offset, false);
  return [
    [name(labelOf(input)), sign("′"), sign("=")],
    [sign("("), name(labelOf(input)), ...shift, sign(")")],
    [sign("×"), Array.isArray(scale) ? name("scale") : number(scale)],
  ];
}

/** @param {number} value @param {boolean} first @returns {Token[]} */
function signed(value, first) {
  if (value < 0) return [sign("−"), number(-value)];
  return first ? [number(value)] : [sign("+"), number(value)];
}

/** @param {Network} network @param {Neuron} neuron @returns {Formula} */
function formulaOf(network, neuron) {
  const terms = lookUp(wiringOf(network).sourcesOf, neuron.id).map((from, place) => {
    const weight = lookUp(neuron.weights, from);
    const factor = Array.isArray(weight)
      ? [...(place ? [sign("+")] : []), name("w")]
      : signed(weight, place === 0);
    return [...factor, sign("·"), ...signalOf(network, from)];
  });
  if (biasOf(neuron) !== 0 || terms.length === 0)
    terms.push(signed(biasOf(neuron), terms.length === 0));

  /** @type {Token} */
  const word = { kind: "word", text: ACTIVATIONS[neuron.activation].name };
  terms[0].unshift(word, sign("("));
  terms[terms.length - 1].push(sign(")"));
  return [[name(labelOf(neuron)), sign("=")], ...terms];
}

/** @type {Record<string, string | undefined>} */
const LATEX_SIGNS = { "−": "-", "·": "\\cdot", "×": "\\times", "′": "'", "=": "&=" };

/** @param {Token} token */
function latexOf(token) {
  if (token.kind === "number") return latexNumber(token.value);
  if (token.kind === "sign") return LATEX_SIGNS[token.text] ?? token.text;
  const [, letter, digits] = /^([a-z])(\d*)$/i.exec(token.text.normalize("NFKC")) ?? [];
  if (token.kind === "name" && letter) return digits ? `${letter}_{${digits}}` : letter;
  return `\\text{${latexText(token.text)}}`;
}

/** @param {string[]} lines */
function aligned(lines) {
  return `\\begin{align*}\n${lines.join(" \\\\\n")}\n\\end{align*}\n`;
}

/** @param {Network} network */
export function formulasLatex(network) {
  return aligned(formulasOf(network).map((formula) => formula.flat().map(latexOf).join(" ")));
}

/** Where there is no wire the matrix holds 0. @param {Network} network @param {number} layer */
export function matrixLatex(
  network,
  layer,
  { rows, columns } = matrixOf(wiringOf(network), layer),
) {
  /** @param {typeof columns} part */
  const matrix = (part) => {
    const lines = rows.map((to) =>
      part.map((column) => latexNumber(entryAt(network, to, column) ?? 0)).join(" & "),
    );
    return `\\left[\\begin{array}{${"r".repeat(part.length)}}\n${lines.join(" \\\\\n")}\n\\end{array}\\right]`;
  };
  return aligned([
    `W_{${layer}} &= ${matrix(columns.slice(0, -1))} & b_{${layer}} &= ${matrix([null])}`,
  ]);
}
