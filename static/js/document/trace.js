// The server's record of one pass, keyed by id, and the working that is read from it.

import { ACTIVATIONS, DEFAULT_SLOPE, isSoftmax } from "./activations.js";
import { delayOf } from "./delays.js";
import { memo } from "./memo.js";
import {
  EMPTY,
  asList,
  biasOf,
  gridOf,
  labelOf,
  lookUp,
  neuronOf,
  nodeOf,
  notationOf,
  shapeOf,
  sizeOf,
} from "./network.js";
import { almost, isShort } from "./numbers.js";
import { isSilenced } from "./silence.js";
import { wiringOf } from "./wiring.js";

/** @import { Network, Neuron, Numbers } from "./network.js" */
/** @import { Rounding } from "./rounding.js" */

/** @typedef {{sum: number, z: number, output: number, fires: boolean}} Result */
/** @typedef {{activation: string, slope: number, points: [number, number][]}} Curve */
/**
 * @typedef {object} TraceJson
 * @property {number[]} signals
 * @property {number[]} sums
 * @property {number[]} z
 * @property {number[]} outputs
 * @property {boolean[]} fires
 * @property {Record<string, Numbers>} [held] What each delayed source sent at the last tick.
 */
/**
 * @typedef {object} Trace
 * @property {Network} network The one that it is of.
 * @property {ReadonlyMap<string, Numbers>} signals What each node sends, as it is shown.
 * @property {ReadonlyMap<string, Result>} results
 * @property {Curve[]} curves
 */
/**
 * @typedef {object} Term
 * @property {string} from
 * @property {number} index Within a block; otherwise 0.
 * @property {number} signal
 * @property {number} weight
 * @property {number} product
 */

// The engine's tie rule, for the running sums that the page adds up itself.
const TIE = 1e-12;
const MAX_TERMS_IN_TABLE = 16;

/** @type {Trace} */
export const NO_TRACE = { network: EMPTY, signals: new Map(), results: new Map(), curves: [] };

/** @param {Network} network @param {TraceJson} json @param {Curve[]} curves @returns {Trace} */
export function readTrace(network, json, curves) {
  /** @type {Map<string, Numbers>} */
  const signals = new Map();
  let slot = 0;
  for (const input of network.inputs) {
    const end = slot + sizeOf(input);
    signals.set(input.id, input.shape ? json.signals.slice(slot, end) : json.signals[slot]);
    slot = end;
  }
  for (const [id, held] of Object.entries(json.held ?? {})) signals.set(delayOf(id), held);
  /** @type {Map<string, Result>} */
  const results = new Map();
  network.neurons.forEach(({ id }, index) => {
    const output = json.outputs[index];
    signals.set(id, shownOutput(network, id, output));
    results.set(id, { sum: json.sums[index], z: json.z[index], output, fires: json.fires[index] });
  });
  return { network, signals, results, curves };
}

/**
 * An output never reaches a limit of its activation, though it may be nearer than digits can show.
 * @param {Network} network @param {string} id @param {number} output
 */
export function shownOutput(network, id, output) {
  const neuron = neuronOf(network, id);
  const limit = Math.round(output);
  const alone = isSoftmax(neuron) && wiringOf(network).softmaxGroup.length === 1;
  const near = Math.abs(output - limit) <= 1e-9 * Math.abs(limit) && isShort(output);
  return near && !alone && ACTIVATIONS[neuron.activation].limits?.includes(limit)
    ? almost(limit)
    : output;
}

/** A neuron's output, as it is shown. @param {Trace} trace @param {string} id */
export function outputOf(trace, id) {
  return Number(trace.signals.get(id) ?? 0);
}

/** The terms that one source adds to a sum. @param {Trace} trace @param {Neuron} neuron
 * @param {string} from @returns {Term[]} */
export function termsFrom(trace, neuron, from) {
  const signals = asList(trace.signals.get(from) ?? []);
  return asList(lookUp(neuron.weights, from)).map((weight, index) => {
    const signal = signals[index] ?? 0;
    return { from, index, signal, weight, product: signal * weight };
  });
}

// By trace first, because sources outlast edits, and would keep a trace for each neuron looked at.
const termsIn = memo((/** @type {Trace} */ trace) =>
  memo(
    /** @type {(sources: string[], neuron: Neuron, limit: number) => {shown: Term[], rest: Term[]}} */
    (sources, neuron, limit) =>
      largestTerms(
        sources.flatMap((from) => termsFrom(trace, neuron, from)),
        limit,
      ),
  ),
);

/**
 * A neuron's largest terms, in node order, and the rest.
 * @param {Network} network @param {Trace} trace @param {Neuron} neuron @param {number} [limit]
 */
export function termsOf(network, trace, neuron, limit = MAX_TERMS_IN_TABLE) {
  return termsIn(trace)(lookUp(wiringOf(network).sourcesOf, neuron.id), neuron, limit);
}

/** @param {Neuron} neuron */
export function fanInOf(neuron) {
  return [...neuron.weights.values()].reduce(
    (/** @type {number} */ count, w) => count + asList(w).length,
    0,
  );
}

/** @param {Term[]} terms */
export function sumOf(terms) {
  const sum = terms.reduce((total, term) => total + term.product, 0);
  const size = terms.reduce((total, term) => total + Math.abs(term.product), 0);
  return Math.abs(sum) <= TIE * size ? 0 : sum;
}

/** @param {Term[]} terms @param {number} limit */
function largestTerms(terms, limit) {
  if (terms.length <= limit) return { shown: terms, rest: [] };
  /** @type {(a: Term, b: Term) => number} */
  const bySize = (a, b) =>
    Math.abs(b.product) - Math.abs(a.product) || Math.abs(b.weight) - Math.abs(a.weight);
  const largest = new Set(terms.toSorted(bySize).slice(0, limit - 1));
  return {
    shown: terms.filter((term) => largest.has(term)),
    rest: terms.filter((term) => !largest.has(term)),
  };
}

/** "x1", or "picture[2, 5]" by row and column. @param {Network} network @param {{from: string, index: number}} term */
export function termName(network, { from, index }) {
  const source = nodeOf(network, from);
  const shape = shapeOf(source);
  if (!shape) return labelOf(source);
  const { rows, columns } = gridOf(shape);
  const row = rows > 1 ? `${Math.floor(index / columns) + 1}, ` : "";
  return `${labelOf(source)}[${row}${(index % columns) + 1}]`;
}

/** A neuron's bias as text, in each notation. @param {Neuron} neuron @param {Rounding} rounding */
export function biasTextsOf(neuron, { text }) {
  const bias = biasOf(neuron);
  return {
    threshold: text(0 - bias),
    bias: text(bias),
    plusBias: bias === 0 ? "" : ` ${bias < 0 ? "−" : "+"} ${text(Math.abs(bias))}`,
  };
}

/** The notation of its working. A bias that is drawn as a wire is spoken of as one. @param {Network} network @param {Neuron} neuron */
export function shownNotationOf({ display }, neuron) {
  return display?.bias_wires ? "bias" : notationOf(neuron);
}

/** As in "fires at sum ≥ 2". @param {Neuron} neuron @param {Rounding} rounding */
export function ruleOf(neuron, rounding) {
  if (isSilenced(neuron)) return "silenced";
  const { name, stepRule } = ACTIVATIONS[neuron.activation];
  const { threshold, plusBias } = biasTextsOf(neuron, rounding);
  if (!stepRule) return `${name}(sum${plusBias})`;
  return notationOf(neuron) === "threshold"
    ? `fires at sum ${stepRule.sign} ${threshold}`
    : `fires at sum${plusBias} ${stepRule.sign} 0`;
}

/** @param {Trace} trace @param {Neuron} neuron */
export function curveOf(trace, { activation, slope = DEFAULT_SLOPE }) {
  return trace.curves.find((curve) => curve.activation === activation && curve.slope === slope);
}
