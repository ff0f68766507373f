// Each step of the backward pass in one plain sentence.

import { isSoftmax } from "../document/activations.js";
import { labelOf, nameOf, neuronOf } from "../document/network.js";
import { countOf, listOf } from "../document/numbers.js";
import { roundingOf } from "../document/rounding.js";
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
const MAX_TICKS_LISTED = 4;

/**
 * @typedef {object} Subject
 * @property {Network} network
 * @property {Trace} trace
 * @property {TrainingStep} trainingStep
 * @property {Neuron} neuron Of the step's neurons, the one with the largest δ.
 * @property {Rounding} rounding
 */

/** @param {Frame} frame @param {Trace} trace @param {TrainingStep} trainingStep @returns {Sentence} */
export function backwardSentence({ network, step, rounding, sequenceStep }, trace, trainingStep) {
  const { kind, neurons, layer } = step;
  if (sequenceStep && (kind === "forward" || kind === "learnt")) {
    return aboutSequence(kind, sequenceStep, roundingOf(network));
  }
  const { moment } = trainingStep;
  /** @type {(id: string) => number} */
  const size = (id) => Math.abs(trainingStep.deltas.get(id) ?? 0);
  const id = neurons.reduce((a, b) => (size(b) > size(a) ? b : a));
  const neuron = neuronOf(network, id);
  const subject = { network, trace, trainingStep, neuron, rounding: rounding.of(id) };
  const who = { strong: labelOf(neuron) };
  if (kind === "learnt")
    return [`After learning from ${trainingStep.name}, `, who, ...learning(subject)];
  const when = moment ? `At tick ${moment.tick + 1}, ` : `For ${trainingStep.name}, `;
  if (kind === "error") return [when, who, ...erring(subject)];
  const among =
    neurons.length > 1
      ? `Of ${countOf(neurons.length, "neuron")} in the ${wiringOf(network).layers[layer].kind} layer, `
      : "";
  if (kind === "update") return [among, who, ...(moment ? updatingOnce : updating)(subject)];
  return [moment ? when + among.replace("Of", "of") : among, who, ...gettingBack(subject)];
}

/** @param {"forward" | "learnt"} kind @param {TrainingStep} whole @param {Rounding} rounding @returns {Sentence} */
function aboutSequence(kind, whole, rounding) {
  const { name, lossBefore, ticks = [] } = whole;
  if (kind === "learnt") {
    return ["The network has learnt from ", { strong: name }, `. ${lossChange(whole, rounding)}`];
  }
  return [
    `The network has run through the ${countOf(ticks.length, "tick")} of `,
    { strong: name },
    `, whose losses add up to ${rounding.about(lossBefore)}`,
    { strong: rounding.text(lossBefore) },
    ". Now δ goes back, from the last tick to the first.",
  ];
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
  const { loss, lossBefore, moment } = trainingStep;
  const error = errorOf(trace, trainingStep, neuron);
  const { output, target, prediction, derivative, shared, line } = error;
  const difference = `${text(prediction)} − ${factor(target)}`;
  const delta = error.partial ? "its own part of δ" : "its δ";
  let how = `${delta} is the difference: ${difference}`;
  if (loss === "mistakes") {
    how = `its error is ${text(target)} − ${factor(output)}`;
  } else if (error.partial && !moment) {
    how = `it is off by ${difference}`;
  } else if (shared !== null) {
    const working = `${text(prediction)} × (${difference} − ${factor(shared)})`;
    how = `${delta} is p × (p − target − Σ p × (p − target)), with p each probability: ${working}`;
  } else if (error.converted) {
    how = `${delta} is its output as a probability, less the target: ${difference}`;
  } else if (derivative !== null) {
    const inUnits = trainingStep.lossScale !== 1;
    const times = `its activation’s derivative${inUnits ? " over the targets’ variance" : ""}`;
    how = `${delta} is the difference times ${times}: (${difference}) × ${factor(derivative)}`;
  }
  const amount = error.partial ? line.result : ruleFor(trainingStep, neuron.id).amount;
  return [
    ` gives ${about(output)}${text(output)} and the target is ${text(target)}, so ${how} ${rounding.sign(line)} `,
    { strong: text(amount) },
    loss === "mistakes"
      ? "."
      : `. ${moment ? "This tick’s" : "The"} loss is ${about(lossBefore)}${text(lossBefore)}.`,
  ];
}

/** @param {Subject} subject @returns {Sentence} */
function gettingBack({ network, trainingStep, neuron, rounding }) {
  const { id } = neuron;
  const { text, factor, about } = rounding;
  const { now, later, gradient, derivative, own, sumLine, deltaLine } = gradientOf(
    network,
    trainingStep,
    id,
  );
  const products = sumLine?.terms.map((factors) => factors.map(factor).join(" × ")).join(" + ");
  /** @param {string[]} ids */
  const named = (ids) =>
    sumLine ? listOf(ids.map((to) => nameOf(network, to))) : countOf(ids.length, "neuron");
  const next = (trainingStep.moment?.tick ?? 0) + 2;
  const consumers = [
    now.length > 0 && named(now),
    later.length > 0 && `${named(later)} at tick ${next}`,
  ];
  const sum = sumLine ? `${products} ${rounding.sign(sumLine)} ` : about(gradient);
  const working = `${consumers.filter(Boolean).join(", and from ")}, ${sum}`;
  const delta = trainingStep.deltas.get(id) ?? 0;
  const times = isSoftmax(neuron)
    ? "through the softmax"
    : `times its derivative${derivative === null ? "" : ` of ${text(derivative)}`}`;
  const plus =
    own === undefined ? "and with what its own target adds" : `plus ${factor(own)} from its target`;
  const added = trainingStep.targets.has(id) ? `, ${plus}` : "";
  const roughly = deltaLine && rounding.sign(deltaLine) === "≈" ? "about " : about(delta);
  return [
    ` gets back δ × weight from ${working}${text(gradient)}; ${times}${added}, its own δ is ${roughly}`,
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

/** Every tick used the same weights. @param {Subject} subject @returns {Sentence} */
function updatingOnce({ network, trace, trainingStep, neuron, rounding }) {
  const { text, factor, about } = rounding;
  const [largest] = updatesOf(network, trace, trainingStep, neuron).sort(
    (a, b) =>
      Number(a.isBias) - Number(b.isBias) || Math.abs(b.now - b.old) - Math.abs(a.now - a.old),
  );
  if (!largest?.total) return [" has no weights, and its bias is fixed."];
  const { total, old, now, line } = largest;
  const products = total.terms.map((factors) => factors.map(factor).join(" × ")).join(" + ");
  const sum =
    total.terms.length <= MAX_TICKS_LISTED
      ? `${products} ${rounding.sign(total)} `
      : about(total.result);
  const which = largest.isBias
    ? "the bias"
    : `the one from ${largest.name.replace(", last", " at the last")}`;
  return [
    ` adds up δ × signal over the ticks for each weight. For ${which} that is ${sum}${text(total.result)}, so it becomes ${text(old)} − ${factor(trainingStep.rate)} × ${factor(total.result)} ${rounding.sign(line)} `,
    { strong: text(now) },
    ".",
  ];
}
