// Each step in one plain sentence.

import { ACTIVATIONS } from "../document/activations.js";
import {
  biasOf,
  isScaled,
  labelOf,
  lookUp,
  nameOf,
  neuronOf,
  notationOf,
  valueOf,
} from "../document/network.js";
import {
  countOf,
  equalsSign,
  formatFactor,
  formatNumber,
  isShort,
  listOf,
} from "../document/numbers.js";
import { isSilenced } from "../document/silence.js";
import { fanInOf, figuresOf, productSign, sumOf, termsFrom, termsOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { backwardSentence } from "./training-step.js";

/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Result, Term, Trace } from "../document/trace.js" */
/** @import { Step } from "./steps.js" */
/** @import { TrainingStep } from "./training-step.js" */

/** @typedef {(string | {strong: string})[]} Sentence */

const MAX_LISTED = 5;
const TRAINING_KINDS = ["error", "backward", "update", "learnt"];

/** @param {string} text */
const strong = (text) => ({ strong: text });

/** Owns up to rounding. @param {number} value */
const about = (value) => (isShort(value) ? "" : "about ");

/** @param {Sentence} sentence */
export function plainText(sentence) {
  return sentence.map((part) => (typeof part === "string" ? part : part.strong)).join("");
}

/** A step's name on the timeline. @param {Network} network @param {Step} step */
export function stepTitle(network, step) {
  if (step.kind === "inputs") return "inputs";
  if (TRAINING_KINDS.includes(step.kind)) return step.kind;
  if (step.kind === "layer") return wiringOf(network).layers[step.layer].name.toLowerCase();
  if (step.source !== undefined) return nameOf(network, step.source);
  return step.neurons.length > 1 ? "softmax" : nameOf(network, step.neurons[0]);
}

/**
 * @param {{network: Network, step: Step, trainingStep: TrainingStep | null}} frame @param {Trace} trace
 * @returns {Sentence | null} Null if the trace is older than the step's neurons.
 */
export function sentenceFor({ network, step, trainingStep }, trace) {
  if (!step.neurons.every((id) => trace.results.has(id))) return null;
  if (trainingStep && TRAINING_KINDS.includes(step.kind))
    return backwardSentence(network, trace, trainingStep, step);
  if (step.kind === "inputs") return inputsSentence(network, trace);
  const neuron = neuronOf(network, step.neurons[0]);
  if (step.source !== undefined) return termSentence(network, trace, neuron, step.source);
  if (step.neurons.length > 1) {
    return step.kind === "layer"
      ? layerSentence(network, trace, step)
      : softmaxSentence(network, trace, step.neurons);
  }
  if (isSilenced(neuron)) return [strong(labelOf(neuron)), " is silenced, so it sends 0."];
  const result = lookUp(trace.results, neuron.id);
  const count = fanInOf(neuron);
  const listed = count > MAX_LISTED ? count : termsOf(network, trace, neuron, MAX_LISTED).shown;
  const terms = step.kind === "decision" ? null : listed;
  return [strong(labelOf(neuron)), ...adding(neuron, result, terms), ...deciding(neuron, result)];
}

/** @param {Network} network @param {Trace} trace @returns {Sentence} */
function inputsSentence(network, trace) {
  const { inputs, neurons } = network;
  if (inputs.length === 0) {
    return [neurons.length ? "There are no inputs yet." : "Add an input and a neuron to begin."];
  }
  if (inputs.length > MAX_LISTED || inputs.some((input) => input.shape)) {
    return [`The ${countOf(wiringOf(network).inputCount, "input value")} are ready to be sent on.`];
  }
  const values = inputs.map((input) => {
    const signal = formatNumber(Number(trace.signals.get(input.id) ?? 0));
    const scaled = isScaled(input) ? ` (scaled to ${signal})` : "";
    return `${labelOf(input)} = ${formatNumber(Number(valueOf(network, input)))}${scaled}`;
  });
  return [`The ${inputs.length > 1 ? "inputs are" : "input is"} ${listOf(values)}.`];
}

/** @param {Term} term @param {number} place */
function productText({ signal, weight }, place) {
  return `${place === 0 ? formatNumber(signal) : formatFactor(signal)} × ${formatFactor(weight)}`;
}

/**
 * @param {Network} network @param {Trace} trace @param {Neuron} neuron @param {string} source
 * @returns {Sentence}
 */
function termSentence(network, trace, neuron, source) {
  const sources = lookUp(wiringOf(network).sourcesOf, neuron.id);
  const added = sources.slice(0, sources.indexOf(source) + 1);
  const running = sumOf(added.flatMap((from) => termsFrom(trace, neuron, from)));
  const complete = added.length === sources.length;
  const total = complete
    ? figuresOf(neuron, trace.results.get(neuron.id)).sum
    : formatNumber(running);
  const terms = termsFrom(trace, neuron, source);
  const working =
    terms.length > 1
      ? `${countOf(terms.length, "product")} that come to `
      : `${productText(terms[0], 0)} ${productSign(terms[0])} `;
  return [
    `From ${nameOf(network, source)}, `,
    strong(labelOf(neuron)),
    ` gets ${working}${formatNumber(sumOf(terms))}, so its sum so far is ${about(running)}`,
    strong(total),
    ".",
  ];
}

/**
 * @param {Neuron} neuron @param {Result} result
 * @param {Term[] | number | null} terms Their count if they are many; null if told already.
 * @returns {Sentence}
 */
function adding(neuron, result, terms) {
  const sum = strong(figuresOf(neuron, result).sum);
  if (typeof terms === "number")
    return [` adds ${countOf(terms, "product")} to get ${about(result.sum)}`, sum];
  if (!terms) return [` has a sum of ${about(result.sum)}`, sum];
  if (terms.length === 0) return [" has no wires coming in, and so a sum of ", sum];
  const sign = equalsSign(result.sum, ...terms.flatMap(({ signal, weight }) => [signal, weight]));
  const verb = terms.length > 1 ? "adds" : "gets";
  return [` ${verb} ${terms.map(productText).join(" + ")} ${sign} `, sum];
}

/** @param {Neuron} neuron @param {Result} result @returns {Sentence} */
function deciding(neuron, result) {
  const { name, stepRule } = ACTIVATIONS[neuron.activation];
  const figures = figuresOf(neuron, result);
  const outcome = [", so it ", strong(result.fires ? "fires" : "stays quiet"), "."];
  const verb = stepRule && (result.fires ? stepRule.passes : stepRule.fails);
  if (verb && notationOf(neuron) === "threshold") {
    return [`, which ${verb} its threshold of ${figures.threshold}`, ...outcome];
  }
  const shift =
    notationOf(neuron) === "bias"
      ? `with its bias of ${figures.bias}`
      : `less its threshold of ${figures.threshold}`;
  const biased = biasOf(neuron) === 0 ? "" : `; ${shift} that is ${about(result.z)}${figures.z}`;
  if (verb) return [`${biased}, which ${verb} 0`, ...outcome];
  if (name === "linear") return [`${biased}, which it passes on as `, strong(figures.output), "."];
  return [`${biased}, which ${name} turns into `, strong(figures.output), ...outcome];
}

/** @param {Network} network @param {Trace} trace @param {string[]} ids @returns {Sentence} */
function softmaxSentence(network, trace, ids) {
  const results = ids.map((id) => lookUp(trace.results, id));
  const winners = ids.filter((_, index) => results[index].fires);
  const shares =
    ids.length > MAX_LISTED
      ? `Softmax compares ${ids.length} neurons`
      : `Softmax turns ${listOf(results.map(({ z }) => formatNumber(z)))} into ` +
        listOf(results.map(({ output }) => formatNumber(output)));
  if (winners.length > MAX_LISTED) return [`${shares}, and ${winners.length} tie for largest.`];
  const names = strong(listOf(winners.map((id) => nameOf(network, id))));
  const verdict = winners.length > 1 ? " tie for largest, so they " : " is the largest, so it ";
  return [`${shares}; `, names, verdict, strong(winners.length > 1 ? "fire" : "fires"), "."];
}

/** @param {Network} network @param {Trace} trace @param {Step} step @returns {Sentence} */
function layerSentence(network, trace, { layer, neurons }) {
  const { name, kind } = wiringOf(network).layers[layer];
  const where = `In ${/\d/.test(name) ? "" : "the "}${name.toLowerCase()}, `;
  const firing = neurons.filter((id) => trace.results.get(id)?.fires);
  /** @type {(id: string) => number} */
  const outputOf = (id) => trace.results.get(id)?.output ?? 0;
  const top = neurons.reduce((a, b) => (outputOf(b) > outputOf(a) ? b : a));
  const graded = !ACTIVATIONS[neuronOf(network, top).activation].stepRule;
  if (
    kind === "output" &&
    graded &&
    neurons.every((id) => id === top || outputOf(id) < outputOf(top))
  ) {
    const fire = `${firing.length} of ${neurons.length} neurons ${firing.length === 1 ? "fires" : "fire"}`;
    return [
      where,
      `${fire}, and the largest is `,
      strong(nameOf(network, top)),
      `, at ${formatNumber(outputOf(top))}.`,
    ];
  }
  if (firing.length === 0) return [where, strong("no neuron"), " fires."];
  const count = strong(`${firing.length} of ${neurons.length}`);
  const verb = firing.length > 1 ? "fire" : "fires";
  const listed = firing.length <= MAX_LISTED ? firing.map((id) => nameOf(network, id)) : [];
  return [where, count, ` neurons ${verb}${listed.length ? `: ${listOf(listed)}` : ""}.`];
}
