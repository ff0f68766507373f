// The server's record of one pass, keyed by id, and the working that is read from it.

import { ACTIVATIONS, DEFAULT_SLOPE, isSoftmax } from "./activations.js";
import { delayOf, isDelay, sourceOf } from "./delays.js";
import { memo, ownMemo } from "./memo.js";
import {
  EMPTY,
  asList,
  biasOf,
  gridOf,
  labelOf,
  isNeuron,
  lookUp,
  nameOf,
  neuronOf,
  nodeOf,
  notationOf,
  shapeOf,
  sizeOf,
} from "./network.js";
import { almost, isShort } from "./numbers.js";
import { atTick } from "./sequence.js";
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
  for (const [id, held] of Object.entries(json.held ?? {})) {
    // An initial value is given, and may well be a limit of the activation.
    const computed = network.tick && isNeuron(nodeOf(network, id));
    signals.set(delayOf(id), computed ? shownOutput(network, id, Number(held)) : held);
  }
  /** @type {Map<string, Result>} */
  const results = new Map();
  network.neurons.forEach(({ id }, index) => {
    const output = json.outputs[index];
    signals.set(id, shownOutput(network, id, output));
    results.set(id, { sum: json.sums[index], z: json.z[index], output, fires: json.fires[index] });
  });
  return { network, signals, results, curves };
}

/** The passes of a sequence, each read when it is wanted. */
export class SequenceTrace {
  #passes;
  #curves;
  #read = ownMemo((/** @type {number} */ tick) =>
    readTrace(atTick(this.network, tick), this.#passes[tick], this.#curves),
  );

  /**
   * @param {Network} network
   * @param {{traces: TraceJson[], curves: Curve[], stopped?: string | null}} reply
   */
  constructor(network, { traces, curves, stopped = null }) {
    this.network = network;
    this.#passes = traces;
    this.#curves = curves;
    /** Why it ends before the sequence does. */
    this.stopped = stopped;
  }

  get length() {
    return this.#passes.length;
  }

  /** @param {number} tick */
  at(tick) {
    return tick < this.length ? this.#read(tick) : null;
  }

  /** What a neuron sends at each tick, or a single input. @param {string} id */
  signalsOf(id) {
    const { inputs, neurons } = this.network;
    const index = neurons.findIndex((neuron) => neuron.id === id);
    if (index >= 0) {
      return this.#passes.map(({ outputs }) => shownOutput(this.network, id, outputs[index]));
    }
    const place = inputs.findIndex((input) => input.id === id);
    const slot = inputs.slice(0, place).reduce((sum, input) => sum + sizeOf(input), 0);
    return place < 0 ? [] : this.#passes.map(({ signals }) => signals[slot]);
  }

  /** The same numbers, to be written otherwise. @param {Network["display"]} display */
  withDisplay(display) {
    const reply = { traces: this.#passes, curves: this.#curves, stopped: this.stopped };
    return new SequenceTrace({ ...this.network, display }, reply);
  }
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

/** How many of its terms come from the last tick. @param {Neuron} neuron */
export function delayedFanInOf(neuron) {
  const weights = new Map([...neuron.weights].filter(([from]) => isDelay(from)));
  return fanInOf({ ...neuron, weights });
}

/** As a sentence has it. @param {Network} network @param {string} from */
export function sourceName(network, from) {
  return nameOf(network, sourceOf(from)) + (isDelay(from) ? " at the last tick" : "");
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

/**
 * "x1", or "picture[2, 5]" by row and column.
 * @param {Network} network @param {{from: string, index: number}} term @returns {string}
 */
export function termName(network, { from, index }) {
  if (isDelay(from)) return `${termName(network, { from: sourceOf(from), index })}, last tick`;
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
