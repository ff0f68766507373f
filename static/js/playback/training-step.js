// One training sample after its forward pass: the error, the gradients going back, and the updates.

import { isSoftmax } from "../document/activations.js";
import { biasOf, lookUp, neuronOf } from "../document/network.js";
import { addition, equation } from "../document/rounding.js";
import { outputOf, termName, termsOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { lossWorking, predictionOf } from "./training-loss.js";

/** @import { Message } from "../backend/interface.js" */
/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Working } from "../document/rounding.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Step } from "./steps.js" */

const MAX_CONSUMERS_LISTED = 3;

/**
 * Learning from one sample, as it is played.
 * @typedef {object} TrainingStep
 * @property {string} name
 * @property {"mistakes" | "cross-entropy" | "squared error"} loss
 * @property {number} lossScale One over the targets' variance, where the loss is divided by that.
 * @property {number} lossBefore Of this sample.
 * @property {number} lossAfter
 * @property {number} rate
 * @property {boolean} fixedBiases
 * @property {string[]} leftOut What a run would use and this step does not, such as Adam.
 * @property {ReadonlyMap<string, number>} targets
 * @property {ReadonlyMap<string, number>} predictions The outputs, on the targets' scale.
 * @property {ReadonlyMap<string, number>} deltas d loss / d z
 * @property {ReadonlyMap<string, number>} outputGradients d loss / d output
 * @property {Record<string, number> | null} gradients The size of that of each neuron's weights.
 * @property {Network["neurons"]} before
 * @property {Network["neurons"]} after
 */

/** @param {Message} reply @param {Network} before @param {Network} after @returns {TrainingStep} */
export function trainingStepOf(reply, before, after) {
  return {
    name: reply.name,
    loss: reply.loss,
    lossScale: reply.loss_scale,
    lossBefore: reply.loss_before,
    lossAfter: reply.loss_after,
    rate: reply.rate,
    fixedBiases: before.training?.fixed_biases ?? false,
    leftOut: reply.left_out,
    targets: new Map(Object.entries(reply.targets)),
    predictions: new Map(Object.entries(reply.predictions)),
    deltas: new Map(Object.entries(reply.deltas)),
    outputGradients: new Map(Object.entries(reply.output_gradients)),
    gradients: reply.gradients,
    before: before.neurons,
    after: after.neurons,
  };
}

/**
 * @param {Wiring} wiring @param {string[][]} groups The forward pass's, in order.
 * @param {TrainingStep} trainingStep @returns {Step[]}
 */
export function backwardSteps(wiring, groups, { targets, loss, after, before }) {
  /** @type {(kind: Step["kind"], neurons: string[]) => Step} */
  const step = (kind, neurons) => ({
    key: `${kind} ${neurons[0]}`,
    kind,
    layer: wiring.layerOf.get(neurons[0]) ?? 0,
    neurons,
  });
  const learns = new Set(
    after.filter((neuron, index) => neuron !== before[index]).map(({ id }) => id),
  );
  /** @type {(keep: (id: string) => boolean) => string[][]} */
  const backwards = (keep) =>
    groups
      .map((ids) => ids.filter(keep))
      .filter((ids) => ids.length > 0)
      .reverse();
  const byRule = loss === "mistakes";
  return [
    step("error", [...targets.keys()]),
    ...backwards((id) => !byRule && lookUp(wiring.targetsOf, id).length > 0).map((ids) =>
      step("backward", ids),
    ),
    ...backwards((id) => learns.has(id) && (!byRule || targets.has(id))).map((ids) =>
      step("update", ids),
    ),
    step("learnt", [...targets.keys()]),
  ];
}

/**
 * The updates of a neuron's largest terms, with its bias last unless that is fixed.
 * @param {Network} network Before them. @param {Trace} trace @param {TrainingStep} trainingStep
 * @param {Neuron} neuron
 */
export function updatesOf(network, trace, trainingStep, neuron) {
  const { after, before, rate, deltas, fixedBiases } = trainingStep;
  const learnt = after[before.indexOf(neuron)] ?? neuron;
  const weights = termsOf(network, trace, neuron).shown.map((term) => {
    const now = lookUp(learnt.weights, term.from);
    return {
      name: termName(network, term),
      signal: term.signal,
      old: term.weight,
      now: Array.isArray(now) ? now[term.index] : now,
    };
  });
  const bias = { name: "bias", signal: 1, old: biasOf(neuron), now: biasOf(learnt) };
  return (fixedBiases ? weights : [...weights, bias]).map((update) => {
    const change = [-rate, deltas.get(neuron.id) ?? 0, update.signal];
    return {
      ...update,
      isBias: update === bias,
      line: equation([[update.old], change], update.now),
    };
  });
}

/**
 * The perceptron rule speaks of error = target − output, which is −δ.
 * @param {TrainingStep} trainingStep @param {string} id
 */
export function ruleFor({ loss, deltas }, id) {
  const delta = deltas.get(id) ?? 0;
  return loss === "mistakes"
    ? { sign: "+", name: "error", amount: 0 - delta }
    : { sign: "−", name: "δ", amount: delta };
}

/**
 * An output's δ, as (prediction − target) × derivative; only squared error has the derivative.
 * Through a softmax it also has `shared`, which is Σ p × (p − target) over the group.
 * An output that feeds other neurons gets more of its δ from them, and has just the difference.
 * @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron
 */
export function errorOf(trace, trainingStep, neuron) {
  const { loss, targets, predictions, deltas } = trainingStep;
  const { id } = neuron;
  const [output, target, delta] = [outputOf(trace, id), targets.get(id) ?? 0, deltas.get(id) ?? 0];
  const feeds = loss !== "mistakes" && lookUp(wiringOf(trace.network).targetsOf, id).length > 0;
  const { prediction, converted } = predictionOf(trace, trainingStep, neuron);
  const error = { output, target, prediction, converted, feeds, derivative: null, shared: null };
  if (feeds) return { ...error, line: addition([prediction, -target], prediction - target) };

  if (loss === "squared error" && isSoftmax(neuron)) {
    const shared = [...predictions].reduce(
      (sum, [of, p]) => sum + p * (p - lookUp(targets, of)),
      0,
    );
    const terms = [prediction, -target, -shared].map((part) => [prediction, part]);
    return { ...error, shared, line: equation(terms, delta) };
  }
  const derivative = delta / (lookUp(predictions, id) - target);
  if (loss === "squared error" && Number.isFinite(derivative)) {
    const terms = [prediction, -target].map((part) => [part, derivative]);
    return { ...error, derivative, line: equation(terms, delta) };
  }
  return { ...error, line: addition([prediction, -target], delta) };
}

/**
 * Σ δ × weight over the neurons that it feeds, and that times its derivative.
 * @param {Network} network @param {TrainingStep} trainingStep @param {string} id
 */
export function gradientOf(network, { deltas, outputGradients, targets }, id) {
  const consumers = lookUp(wiringOf(network).targetsOf, id);
  const [gradient, delta] = [outputGradients.get(id) ?? 0, deltas.get(id) ?? 0];
  /** @type {(to: string) => number[]} */
  const termOf = (to) => [deltas.get(to) ?? 0, Number(neuronOf(network, to).weights.get(id))];
  const listed = consumers.length <= MAX_CONSUMERS_LISTED;
  const derivative = gradient && !targets.has(id) ? delta / gradient : null;
  return {
    consumers,
    gradient,
    derivative,
    sumLine: listed ? equation(consumers.map(termOf), gradient) : null,
    deltaLine: derivative === null ? null : equation([[gradient, derivative]], delta),
  };
}

/**
 * All that a training step works out for a neuron.
 * @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron @returns {Working}
 */
export function trainingWorking(trace, trainingStep, neuron) {
  const { network } = trace;
  if (!trainingStep.deltas.has(neuron.id)) return {};
  const updates = neuron.locked ? [] : updatesOf(network, trace, trainingStep, neuron);
  const { sumLine, deltaLine } = gradientOf(network, trainingStep, neuron.id);
  const error = trainingStep.targets.has(neuron.id) ? errorOf(trace, trainingStep, neuron) : null;
  const loss = lossWorking(trace, trainingStep);
  const lines = [...updates.map(({ line }) => line), deltaLine, sumLine, error?.line, loss?.line];
  return {
    compared: [[trainingStep.lossBefore, trainingStep.lossAfter]],
    changes: updates.map(({ old, now }) => [old, now]),
    lines: lines.flatMap((line) => line ?? []),
  };
}
