// Each step of the backward pass in one plain sentence.

import { labelOf, nameOf, neuronOf } from "../document/network.js";
import { countOf, listOf } from "../document/numbers.js";
import { outputOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { errorOf, gradientOf, ruleFor, updatesOf } from "./training-step.js";

/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Rounding } from "../document/rounding.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Sentence } from "./sentences.js" */
/** @import { TrainingStep } from "./training-step.js" */

const MAX_UPDATES_LISTED = 3;

/**
 * @typedef {object} Subject
 * @property {Network} network
 * @property {Trace} trace
 * @property {TrainingStep} trainingStep
 * @property {Neuron} neuron Of the step's neurons, the one with the largest δ.
 * @property {Rounding} rounding
 */

/** @param {Frame} frame @param {Trace} trace @param {TrainingStep} trainingStep @returns {Sentence} */
export function backwardSentence({ network, step, rounding }, trace, trainingStep) {
  const { kind, neurons, layer } = step;
  /** @type {(id: string) => number} */
  const size = (id) => Math.abs(trainingStep.deltas.get(id) ?? 0);
  const id = neurons.reduce((a, b) => (size(b) > size(a) ? b : a));
  const neuron = neuronOf(network, id);
  const subject = { network, trace, trainingStep, neuron, rounding: rounding.of(id) };
  const who = { strong: labelOf(neuron) };
  if (kind === "learnt")
    return [`After learning from ${trainingStep.name}, `, who, ...learning(subject)];
  if (kind === "error") return [`For ${trainingStep.name}, `, who, ...erring(subject)];
  const among =
    neurons.length > 1
      ? `Of ${countOf(neurons.length, "neuron")} in the ${wiringOf(network).layers[layer].kind} layer, `
      : "";
  return [among, who, ...(kind === "backward" ? gettingBack(subject) : updating(subject))];
}

/** @param {Subject} subject @returns {Sentence} */
function learning({ trace, trainingStep, neuron, rounding }) {
  const { before, after, targets, loss } = trainingStep;
  const { text, about } = rounding;
  // The pass with the new weights is only asked for when this step ends.
  if (trace.network.neurons === before && before !== after) return [" tries again…"];
  const output = outputOf(trace, neuron.id);
  const target = text(targets.get(neuron.id) ?? 0);
  const change = loss === "mistakes" ? "" : ` ${lossChange(trainingStep, rounding)}`;
  return [
    ` gives ${about(output)}`,
    { strong: text(output) },
    `, and the target is ${target}.${change}`,
  ];
}

/** @param {TrainingStep} trainingStep @param {Rounding} rounding */
export function lossChange({ lossBefore, lossAfter }, rounding) {
  const { text } = rounding.with({ compared: [[lossBefore, lossAfter]] });
  if (lossBefore === lossAfter) return `This example’s loss stays at ${text(lossAfter)}.`;
  const moved = lossAfter < lossBefore ? "fell" : "rose";
  return `This example’s loss ${moved} from ${text(lossBefore)} to ${text(lossAfter)}.`;
}

/** @param {Subject} subject @returns {Sentence} */
function erring({ trace, trainingStep, neuron, rounding }) {
  const { text, factor, about } = rounding;
  const { loss, lossBefore } = trainingStep;
  const error = errorOf(trace, trainingStep, neuron);
  const { output, target, prediction, derivative, shared, line } = error;
  const difference = `${text(prediction)} − ${factor(target)}`;
  let how = `its δ is the difference: ${difference}`;
  if (loss === "mistakes") {
    how = `its error is ${text(target)} − ${factor(output)}`;
  } else if (error.feeds) {
    how = `it is off by ${difference}`;
  } else if (shared !== null) {
    const working = `${text(prediction)} × (${difference} − ${factor(shared)})`;
    how = `its δ is p × (p − target − Σ p × (p − target)), with p each probability: ${working}`;
  } else if (error.converted) {
    how = `its δ is its output as a probability, less the target: ${difference}`;
  } else if (derivative !== null) {
    const inUnits = trainingStep.lossScale !== 1;
    const times = `its activation’s derivative${inUnits ? " over the targets’ variance" : ""}`;
    how = `its δ is the difference times ${times}: (${difference}) × ${factor(derivative)}`;
  }
  const amount = error.feeds ? line.result : ruleFor(trainingStep, neuron.id).amount;
  return [
    ` gives ${about(output)}${text(output)} and the target is ${text(target)}, so ${how} ${rounding.sign(line)} `,
    { strong: text(amount) },
    loss === "mistakes" ? "." : `. The loss is ${about(lossBefore)}${text(lossBefore)}.`,
  ];
}

/** @param {Subject} subject @returns {Sentence} */
function gettingBack({ network, trainingStep, neuron: { id }, rounding }) {
  const { text, factor, about } = rounding;
  const { consumers, gradient, derivative, sumLine, deltaLine } = gradientOf(
    network,
    trainingStep,
    id,
  );
  const products = sumLine?.terms.map((factors) => factors.map(factor).join(" × ")).join(" + ");
  const working = sumLine
    ? `${listOf(consumers.map((to) => nameOf(network, to)))}, ${products} ${rounding.sign(sumLine)} `
    : `${consumers.length} neurons, ${about(gradient)}`;
  const delta = trainingStep.deltas.get(id) ?? 0;
  const times = `times its derivative${derivative === null ? "" : ` of ${text(derivative)}`}`;
  const own = trainingStep.targets.has(id) ? ", and with what its own target adds" : "";
  const roughly = deltaLine && rounding.sign(deltaLine) === "≈" ? "about " : about(delta);
  return [
    ` gets back δ × weight from ${working}${text(gradient)}; ${times}${own}, its own δ is ${roughly}`,
    { strong: text(delta) },
    ".",
  ];
}

/** @param {Subject} subject @returns {Sentence} */
function updating({ network, trace, trainingStep, neuron, rounding }) {
  const { text, factor } = rounding;
  const { sign, name, amount } = ruleFor(trainingStep, neuron.id);
  if (amount === 0)
    return [` has ${name === "δ" ? "a δ" : "an error"} of 0, so its weights stay as they are.`];
  const updates = updatesOf(network, trace, trainingStep, neuron);
  if (updates.length === 0) return [" has no weights, and its bias is fixed."];
  const largest = updates.reduce((a, b) => (Math.abs(b.signal) > Math.abs(a.signal) ? b : a));
  /** @type {(update: typeof largest) => string} */
  const which = (update) => (update.isBias ? "the bias" : `the one from ${update.name}`);
  const moved = updates.filter((update) => update !== largest && update.now !== update.old);
  const others = updates.length <= MAX_UPDATES_LISTED ? moved : [];
  const change = [trainingStep.rate, amount, largest.signal].map(factor).join(" × ");
  const working = `${text(largest.old)} ${sign} ${change} ${rounding.sign(largest.line)} `;
  return [
    ` moves each weight by ${sign} rate × ${name} × signal: ${which(largest)} becomes ${working}`,
    { strong: text(largest.now) },
    ...others.flatMap((update) => [`; ${which(update)}, `, { strong: text(update.now) }]),
    ".",
  ];
}
