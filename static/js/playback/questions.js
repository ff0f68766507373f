// Predict first: what each step asks, and whether a prediction is right.

import { isSoftmax } from "../document/activations.js";
import { nameOf, neuronOf } from "../document/network.js";
import { formatExact, isShort } from "../document/numbers.js";
import { sourceName, sumOf, termsFrom } from "../document/trace.js";

/** @import { Network } from "../document/network.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Sentence } from "./sentences.js" */
/** @import { Step } from "./steps.js" */

/**
 * A term's product; a neuron's sum and firing, or only its firing; and of several neurons, which
 * fire, how many do, or which is the largest.
 * @typedef {"product" | "sum" | "firing" | "which" | "count" | "largest"} QuestionKind
 */
/** @typedef {{number?: number, firing: string[]}} Prediction As much as the question asks for. */

const FORWARD_KINDS = ["layer", "neuron", "term", "decision"];
const MAX_CHOICES = 4;

/** @param {Step} step */
export function hasQuestion({ kind }) {
  return FORWARD_KINDS.includes(kind);
}

/** @param {Network} network @param {Step} step @returns {QuestionKind} */
export function questionKind(network, { kind, neurons }) {
  if (kind === "term") return "product";
  if (neurons.length === 1) return kind === "decision" ? "firing" : "sum";
  if (neurons.every((id) => isSoftmax(neuronOf(network, id)))) return "largest";
  return neurons.length > MAX_CHOICES ? "count" : "which";
}

/** @param {Network} network @param {Step} step @returns {Sentence} */
export function questionSentence(network, step) {
  const name = { strong: nameOf(network, step.neurons[0]) };
  const source = step.source === undefined ? "" : sourceName(network, step.source);
  return {
    product: ["What does ", name, ` get from ${source}?`],
    sum: ["What is the sum of ", name, "?"],
    firing: ["With that sum, what does ", name, " do?"],
    which: ["Which neurons of this layer fire?"],
    count: [`How many of these ${step.neurons.length} neurons fire?`],
    largest: ["Which softmax neuron is the largest?"],
  }[questionKind(network, step)];
}

/**
 * @param {Network} network @param {Step} step @param {Trace} trace Of that network.
 * @param {Prediction} prediction
 */
export function verdictOn(network, step, trace, { number = 0, firing }) {
  const kind = questionKind(network, step);
  const [id] = step.neurons;
  const fired = step.neurons.filter((one) => trace.results.get(one)?.fires);
  const allFired = firing.every((one) => fired.includes(one));
  const firingRight = allFired && firing.length === fired.length;
  const [right, wrongNumber] = ["✓ Right. ", `✗ Not ${formatExact(number)}. `];

  switch (kind) {
    case "product": {
      const product = sumOf(termsFrom(trace, neuronOf(network, id), step.source ?? ""));
      return isCloseEnough(number, product) ? right : wrongNumber;
    }
    case "sum":
      if (!isCloseEnough(number, trace.results.get(id)?.sum ?? NaN)) return wrongNumber;
      return firingRight ? right : "✗ The sum is right, but not the firing. ";
    case "count":
      return number === fired.length ? right : wrongNumber;
    case "largest":
      return allFired ? right : "✗ Not that one. ";
    default:
      return firingRight ? right : "✗ Not so. ";
  }
}

/**
 * Where the page itself shows rounded numbers, a pencil cannot do better than nearly.
 * @param {number} predicted @param {number} actual
 */
export function isCloseEnough(predicted, actual) {
  const plain = isShort(actual) && Number(actual.toFixed(2)) === Number(actual.toFixed(9));
  return Math.abs(predicted - actual) <= (plain ? 1e-9 : 0.01 * Math.max(1, Math.abs(actual)));
}
