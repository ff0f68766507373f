// One training sample after its forward pass: the error, the gradients going back, and the updates.

import { isSoftmax } from "../document/activations.js";
import { delayOf } from "../document/delays.js";
import { biasOf, lookUp, neuronOf } from "../document/network.js";
import { addition, equation } from "../document/rounding.js";
import { outputOf, termName, termsOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { CONSTANT } from "../layout/extras.js";
import { lossWorking, predictionOf } from "./training-loss.js";
import { factorsOverTicks, laterDeltas, sumOverTicks } from "./training-ticks.js";

/** @import { Message } from "../backend/interface.js" */
/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Working } from "../document/rounding.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Step } from "./steps.js" */
/** @import { Moment } from "./training-ticks.js" */

const MAX_CONSUMERS_LISTED = 3;
const LOST_IN_ROUNDING = 1e-6;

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
 * @property {TrainingStep[]} [ticks] Of a sequence: a step for each, with that tick's δs and loss.
 * @property {Moment} [moment] Of one of those.
 */

/** @param {Message} reply @param {Network} before @param {Network} after @returns {TrainingStep} */
export function trainingStepOf(reply, before, after) {
  if (!reply.ticks) return oneStepOf(reply, before, after);
  /** @type {TrainingStep[]} */
  const ticks = [];
  for (const own of reply.ticks) {
    const [signals, held, ownDeltas] = [own.signals, own.held, own.own_deltas].map(
      (numbers) => new Map(Object.entries(numbers)),
    );
    const moment = { ticks, tick: ticks.length, signals, held, ownDeltas, size: own.size };
    const step = oneStepOf({ ...reply, ...own, loss: reply.loss }, before, after);
    ticks.push({ ...step, lossBefore: own.loss, lossAfter: own.loss, moment });
  }
  const last = reply.ticks.at(-1);
  return { ...oneStepOf({ ...last, ...reply }, before, after), ticks };
}

/** @param {Message} reply @param {Network} before @param {Network} after @returns {TrainingStep} */
function oneStepOf(reply, before, after) {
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
    gradients: reply.gradients ?? null,
    before: before.neurons,
    after: after.neurons,
  };
}

/**
 * @param {Wiring} wiring @param {string[][]} groups The forward pass's, in order.
 * @param {TrainingStep} trainingStep @returns {Step[]}
 */
export function backwardSteps(wiring, groups, trainingStep) {
  const { targets, loss, after, before, ticks } = trainingStep;
  /** @type {(kind: Step["kind"], neurons: string[], tick: number | undefined) => Step} */
  const step = (kind, neurons, tick) => ({
    key: `${kind} ${neurons[0]}${tick ? ` at ${tick}` : ""}`,
    tick,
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
  /** @param {TrainingStep} one */
  const stepsOf = (one) => [
    ...(one.targets.size > 0 ? [step("error", [...one.targets.keys()], one.moment?.tick)] : []),
    ...backwards((id) => !byRule && feeds(wiring, one, id)).map((ids) =>
      step("backward", ids, one.moment?.tick),
    ),
  ];
  return [
    ...(ticks ?? [trainingStep]).toReversed().flatMap(stepsOf),
    ...backwards((id) => learns.has(id) && (!byRule || targets.has(id))).map((ids) =>
      step("update", ids, ticks && 0),
    ),
    step(
      "learnt",
      [...(ticks ? trainingStep.predictions : targets).keys()],
      ticks && ticks.length - 1,
    ),
  ];
}

/**
 * The neurons that one feeds at this tick, and through delayed wires at the next.
 * @param {Wiring} wiring @param {TrainingStep} trainingStep @param {string} id
 */
function consumersOf({ targetsOf }, trainingStep, id) {
  const later = laterDeltas(trainingStep) && targetsOf.get(delayOf(id));
  return { now: lookUp(targetsOf, id), later: later ?? [] };
}

/** @param {Wiring} wiring @param {TrainingStep} trainingStep @param {string} id */
function feeds(wiring, trainingStep, id) {
  const { now, later } = consumersOf(wiring, trainingStep, id);
  return now.length + later.length > 0;
}

/**
 * The updates of a neuron's largest terms, with its bias last unless that is fixed. In a sequence
 * each has its `factors`, δ and signal, for every tick.
 * @param {Network} network Before them. @param {Trace} trace @param {TrainingStep} trainingStep
 * @param {Neuron} neuron
 */
export function updatesOf(network, trace, trainingStep, neuron) {
  const { after, before, rate, deltas, fixedBiases, moment } = trainingStep;
  const learnt = after[before.indexOf(neuron)] ?? neuron;
  const weights = termsOf(network, trace, neuron).shown.map((term) => {
    const now = lookUp(learnt.weights, term.from);
    return {
      name: termName(network, term),
      factors: moment && factorsOverTicks(moment.ticks, term.from, neuron.id, term.index),
      signal: term.signal,
      old: term.weight,
      now: Array.isArray(now) ? now[term.index] : now,
    };
  });
  const factors = moment && factorsOverTicks(moment.ticks, CONSTANT, neuron.id);
  const bias = { name: "bias", factors, signal: 1, old: biasOf(neuron), now: biasOf(learnt) };
  return (fixedBiases ? weights : [...weights, bias]).map((update) => {
    const total = update.factors && equation(update.factors, sumOverTicks(update.factors));
    const change = total
      ? [-rate, total.result]
      : [-rate, deltas.get(neuron.id) ?? 0, update.signal];
    return {
      ...update,
      isBias: update === bias,
      total,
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
 * An output that feeds other neurons gets more of its δ from them, and has just the difference; in a
 * sequence it has its own part of δ, which is `partial`.
 * @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron
 */
export function errorOf(trace, trainingStep, neuron) {
  const { loss, targets, predictions, deltas, moment } = trainingStep;
  const { id } = neuron;
  const [output, target] = [outputOf(trace, id), targets.get(id) ?? 0];
  const delta = (moment?.ownDeltas ?? deltas).get(id) ?? 0;
  const partial = loss !== "mistakes" && feeds(wiringOf(trace.network), trainingStep, id);
  const { prediction, converted } = predictionOf(trace, trainingStep, neuron);
  const error = { output, target, prediction, converted, partial, derivative: null, shared: null };
  if (partial && !moment)
    return { ...error, line: addition([prediction, -target], prediction - target) };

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
export function gradientOf(network, trainingStep, id) {
  const { deltas, outputGradients, targets, moment } = trainingStep;
  const { now, later } = consumersOf(wiringOf(network), trainingStep, id);
  const [gradient, delta] = [outputGradients.get(id) ?? 0, deltas.get(id) ?? 0];
  /** @type {(from: string, to: string) => number} */
  const weight = (from, to) => Number(neuronOf(network, to).weights.get(from));
  const terms = () => [
    ...now.map((to) => [deltas.get(to) ?? 0, weight(id, to)]),
    ...later.map((to) => [laterDeltas(trainingStep)?.get(to) ?? 0, weight(delayOf(id), to)]),
  ];
  const listed = Math.max(now.length, later.length) <= MAX_CONSUMERS_LISTED;
  const own = targets.has(id) ? moment?.ownDeltas.get(id) : 0;
  // A softmax has no derivative of its own, and one that is lost in rounding cannot be told.
  const known =
    own !== undefined &&
    Math.abs(gradient) > LOST_IN_ROUNDING * Math.abs(own) &&
    !isSoftmax(neuronOf(network, id));
  const derivative = known ? (delta - own) / gradient : null;
  const parts = [[gradient, derivative ?? 0], ...(own ? [[own]] : [])];
  return {
    now,
    later,
    gradient,
    derivative,
    own,
    sumLine: listed ? equation(terms(), gradient) : null,
    deltaLine: derivative === null ? null : equation(parts, delta),
  };
}

/**
 * All that a training step works out for a neuron.
 * @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron @returns {Working}
 */
export function trainingWorking(trace, trainingStep, neuron) {
  const { network } = trace;
  if (!trainingStep.deltas.has(neuron.id)) return {};
  // In a sequence the weights move when δ is back at the first tick.
  const waits = neuron.locked || Boolean(trainingStep.moment?.tick);
  const updates = waits ? [] : updatesOf(network, trace, trainingStep, neuron);
  const { sumLine, deltaLine } = gradientOf(network, trainingStep, neuron.id);
  const error = trainingStep.targets.has(neuron.id) ? errorOf(trace, trainingStep, neuron) : null;
  const loss = lossWorking(trace, trainingStep);
  const lines = [
    ...updates.flatMap(({ line, total }) => [line, total]),
    deltaLine,
    sumLine,
    error?.line,
    loss?.line,
  ];
  return {
    compared: [[trainingStep.lossBefore, trainingStep.lossAfter]],
    changes: updates.map(({ old, now }) => [old, now]),
    lines: lines.flatMap((line) => line ?? []),
  };
}
