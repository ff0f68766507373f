// The network as formulas, in pieces that become either MathML or LaTeX.

import { ACTIVATIONS, DEFAULT_SLOPE } from "../../document/activations.js";
import { isDelay, sourceOf } from "../../document/delays.js";
import { latexDigits, latexText, withMacros } from "../../document/latex.js";
import {
  biasOf,
  isFeature,
  isNeuron,
  isScaled,
  labelOf,
  lookUp,
  nameOf,
  neuronOf,
  nodeOf,
} from "../../document/network.js";
import { SHORT_DIGITS } from "../../document/numbers.js";
import { roundingOf } from "../../document/rounding.js";
import { isSilenced } from "../../document/silence.js";
import { wiringOf } from "../../document/wiring.js";
import { entryAt, isDelayed, matrixOf } from "./matrices.js";

/** @import { Input, Network, Neuron, Node } from "../../document/network.js" */
/** @import { Rounding } from "../../document/rounding.js" */

/** @typedef {{kind: "name" | "word" | "sign" | "tick", text: string} | {kind: "number", value: number}} Token */
/** @typedef {Token[][]} Formula Each inner list is kept on one line. */

const TERMS_PER_LINE = 4;
// TeX cannot measure a much larger matrix.
const MAX_MATRIX_SIDE = 100;

/** @type {(text: string) => Token} */
const sign = (text) => ({ kind: "sign", text });
/** @type {(text: string) => Token} */
const name = (text) => ({ kind: "name", text });
/** @type {(value: number) => Token} */
const number = (value) => ({ kind: "number", value });

/** With more digits than usual, since a formula is computed with. @param {Network} network */
export function formulaRounding(network) {
  return roundingOf(network, SHORT_DIGITS);
}

/**
 * Scaled inputs first, then the neurons in the order that they are computed, then the initial state.
 * @param {Network} network
 */
export function formulasOf(network) {
  const { layers, delays } = wiringOf(network);
  const neurons = layers.slice(1).flatMap(({ ids }) => ids);
  const held = delays.map((id) => nodeOf(network, sourceOf(id)));
  return [
    ...network.inputs.filter(isScaled).map((input) => scalingOf(network, input)),
    ...held
      .filter(isFeature)
      .map((one) => equate(network, heldOf(one, "t"), [featureOf(network, one)])),
    ...neurons.map((id) => formulaOf(network, neuronOf(network, id))),
    ...held.map((node) => initialOf(network, node)),
  ];
}

/** Without a memory there is no time to tell. @param {Network} network @returns {Token[]} */
function now(network) {
  return wiringOf(network).delays.length > 0 ? [{ kind: "tick", text: "t" }] : [];
}

/**
 * What a delayed source sends at some tick. A feature goes by its name, because before the first
 * tick it is 0, whatever its formula gives for 0.
 * @param {Node} node @param {string} tick @returns {Token[]}
 */
function heldOf(node, tick) {
  const own = name(labelOf(node));
  const signal = isFeature(node) ? [sign("["), own, sign("]")] : [own, ...primeOf(node)];
  return [...signal, { kind: "tick", text: tick }];
}

/** @param {Node} node */
function primeOf(node) {
  return !isNeuron(node) && isScaled(node) ? [sign("′")] : [];
}

/** @param {Network} network @param {Node} node */
function initialOf(network, node) {
  const initial = (isNeuron(node) && node.initial) || 0;
  return equate(network, heldOf(node, "0"), [[number(initial)]]);
}

/**
 * With ≈ if any of its numbers is shown rounded.
 * @param {Network} network @param {Token[]} left @param {Formula} right
 */
function equate(network, left, right) {
  const { isExact } = formulaRounding(network);
  const exact = right.flat().every((token) => token.kind !== "number" || isExact(token.value));
  return [[...left, sign(exact ? "=" : "≈")], ...right];
}

/**
 * A scaled input's signal is written with a prime, and a feature in terms of its sources.
 * @param {Network} network @param {string} id @returns {Token[]}
 */
function signalOf(network, id) {
  const node = nodeOf(network, sourceOf(id));
  if (isDelay(id)) return heldOf(node, "t − 1");
  if (isFeature(node)) return featureOf(network, node);
  return [name(labelOf(node)), ...primeOf(node), ...now(network)];
}

/** @param {Network} network @param {Input} input @returns {Token[]} */
function featureOf(network, { feature = "square", of = [] }) {
  const [a, b] = of.map((id) => signalOf(network, id));
  if (feature === "product") return [...a, sign("·"), ...b];
  const bracketed = [sign("("), ...a, sign(")")];
  if (feature !== "square") return [{ kind: "word", text: feature }, ...bracketed];
  const bare = a.length === 1 && !nameOf(network, of[0]).includes(" ");
  return [...(bare ? a : bracketed), sign("²")];
}

/** @param {Network} network @param {Input} input @returns {Formula} */
function scalingOf(network, input) {
  const { offset = 0, scale = 1 } = input;
  const shift = Array.isArray(offset) ? [sign("−"), name("offset")] : signed(-offset, false);
  return equate(network, signalOf(network, input.id), [
    [sign("("), name(labelOf(input)), ...now(network), ...shift, sign(")")],
    [sign("×"), ...(Array.isArray(scale) ? [name("scale")] : factorOf(scale))],
  ]);
}

/** @param {number} value */
function factorOf(value) {
  return value < 0 ? [sign("("), number(value), sign(")")] : [number(value)];
}

/** @param {number} value @param {boolean} first @returns {Token[]} */
function signed(value, first) {
  if (value < 0) return [sign("−"), number(-value)];
  return first ? [number(value)] : [sign("+"), number(value)];
}

/** @param {Network} network @param {Neuron} neuron @returns {Formula} */
function formulaOf(network, neuron) {
  const output = signalOf(network, neuron.id);
  if (isSilenced(neuron)) return equate(network, output, [[number(0)]]);
  const terms = lookUp(wiringOf(network).sourcesOf, neuron.id).map((from, place) => {
    const weight = lookUp(neuron.weights, from);
    const factor = Array.isArray(weight)
      ? [...(place ? [sign("+")] : []), name(isDelay(from) ? "u" : "w")]
      : signed(weight, place === 0);
    return [...factor, sign("·"), ...signalOf(network, from)];
  });
  if (biasOf(neuron) !== 0 || terms.length === 0)
    terms.push(signed(biasOf(neuron), terms.length === 0));

  /** @type {Token} */
  const word = { kind: "word", text: ACTIVATIONS[neuron.activation].name };
  terms[0].unshift(word, sign("("));
  const slope =
    neuron.activation === "leaky_relu" ? [sign(","), number(neuron.slope ?? DEFAULT_SLOPE)] : [];
  terms[terms.length - 1].push(...slope, sign(")"));
  return equate(network, output, terms);
}

/** @type {Record<string, string | undefined>} */
const LATEX_SIGNS = {
  "−": "-",
  "·": "\\cdot",
  "×": "\\times",
  "′": "'",
  "²": "^{2}",
  "[": "\\lbrack",
  "]": "\\rbrack",
  "=": "&=",
  "≈": "&\\approx",
};

/** @param {Token} token @param {Rounding} rounding */
function latexOf(token, rounding) {
  if (token.kind === "number") return latexDigits(rounding.text(token.value));
  if (token.kind === "sign") return LATEX_SIGNS[token.text] ?? token.text;
  if (token.kind === "tick") return `(${token.text.replace("−", "-")})`;
  const [, letter, digits] = /^([a-z])([\d₀-₉]*)$/i.exec(token.text) ?? [];
  if (token.kind === "name" && letter)
    return digits ? `${letter}_{${digits.normalize("NFKC")}}` : letter;
  return `\\text{${latexText(token.text)}}`;
}

/** @param {string[]} lines */
function aligned(lines) {
  return withMacros(`\\begin{align*}\n${lines.join(" \\\\\n")}\n\\end{align*}\n`);
}

/** @param {Network} network */
export function formulasLatex(network) {
  const rounding = formulaRounding(network);
  const lines = formulasOf(network).map((formula) => {
    const pieces = formula.map((tokens, place) => {
      const breaks = place > 1 && (place - 1) % TERMS_PER_LINE === 0;
      return `${breaks ? "\\\\\n&\\quad " : ""}${tokens.map((token) => latexOf(token, rounding)).join(" ")}`;
    });
    return pieces.join(" ");
  });
  return aligned(lines);
}

/**
 * W weighs this tick's signals and U the last tick's. Where there is no wire they hold 0.
 * @param {Network} network @param {number} layer
 */
export function matrixLatex(
  network,
  layer,
  { rows, columns } = matrixOf(wiringOf(network), layer),
) {
  const rounding = formulaRounding(network);
  /** @param {string} symbol @param {typeof columns} part */
  function matrix(symbol, part) {
    const entries = rows
      .slice(0, MAX_MATRIX_SIDE)
      .map((to) =>
        part.slice(0, MAX_MATRIX_SIDE).map((column) => entryAt(network, to, column) ?? 0),
      );
    const more = part.length > MAX_MATRIX_SIDE ? ["\\cdots"] : [];
    const lines = entries.map((row) =>
      [...row.map(rounding.text).map(latexDigits), ...more].join(" & "),
    );
    if (rows.length > MAX_MATRIX_SIDE) lines.push("\\vdots");
    const relation = latexOf(sign(entries.flat().every(rounding.isExact) ? "=" : "≈"), rounding);
    const aligning = "r".repeat(entries[0].length + more.length);
    const array = `\\begin{array}{${aligning}}\n${lines.join(" \\\\\n")}\n\\end{array}`;
    return `${symbol}_{${layer}} ${relation} \\left[${array}\\right]`;
  }
  const parts = {
    W: columns.filter((column) => column && !isDelayed(column)),
    U: columns.filter(isDelayed),
    b: [null],
  };
  const present = Object.entries(parts).filter(([, part]) => part.length > 0);
  return aligned([present.map(([symbol, part]) => matrix(symbol, part)).join(" & ")]);
}
