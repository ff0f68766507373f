// One training sample after its forward pass: the error, the gradients going back, and the updates.

import { biasOf, labelOf, lookUp, nameOf, neuronOf } from "../document/network.js";
import { countOf, equalsSign, formatFactor, formatNumber, listOf } from "../document/numbers.js";
import { fanInOf, termName, termsOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";

/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Sentence } from "./sentences.js" */
/** @import { Step } from "./steps.js" */

/**
 * Learning from one sample, as it is played.
 * @typedef {object} TrainingStep
 * @property {string} name
 * @property {"mistakes" | "cross-entropy" | "squared error"} loss
 * @property {number} rate
 * @property {ReadonlyMap<string, number>} targets
 * @property {ReadonlyMap<string, number>} deltas d loss / d z
 * @property {ReadonlyMap<string, number>} outputGradients d loss / d output
 * @property {Network["neurons"]} before
 * @property {Network["neurons"]} after
 */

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
 * The largest of a neuron's updates, with its bias last.
 * @param {Network} network Before them. @param {Trace} trace @param {TrainingStep} trainingStep
 * @param {Neuron} neuron @param {number} limit
 */
export function updatesOf(network, trace, { after, before }, neuron, limit) {
  const learnt = after[before.indexOf(neuron)] ?? neuron;
  const weights = termsOf(network, trace, neuron, limit).shown.map((term) => {
    const now = lookUp(learnt.weights, term.from);
    return {
      name: termName(network, term),
      signal: term.signal,
      old: term.weight,
      now: Array.isArray(now) ? now[term.index] : now,
    };
  });
  return [...weights, { name: "bias", signal: 1, old: biasOf(neuron), now: biasOf(learnt) }];
}

/**
 * The perceptron rule speaks of error = target − output, which is −δ.
 * @param {TrainingStep} trainingStep @param {string} id
 */
export function ruleFor({ loss, deltas, rate }, id) {
  const delta = deltas.get(id) ?? 0;
  const [sign, name, amount] = loss === "mistakes" ? ["+", "error", 0 - delta] : ["−", "δ", delta];
  return { sign, name, amount, factors: `${formatNumber(rate)} × ${formatFactor(amount)}` };
}

/**
 * @param {Network} network @param {Trace} trace
 * @param {TrainingStep} trainingStep @param {Step} step
 * @returns {Sentence}
 */
export function backwardSentence(network, trace, trainingStep, { kind, neurons, layer }) {
  /** @type {(id: string) => number} */
  const size = (id) => Math.abs(trainingStep.deltas.get(id) ?? 0);
  const id = neurons.reduce((a, b) => (size(b) > size(a) ? b : a));
  const neuron = neuronOf(network, id);
  const who = { strong: labelOf(neuron) };
  const rule = ruleFor(trainingStep, id);
  const amount = { strong: formatNumber(rule.amount) };
  const output = formatNumber(trace.results.get(id)?.output ?? 0);
  const target = formatNumber(trainingStep.targets.get(id) ?? 0);
  const among =
    neurons.length > 1
      ? `Of ${countOf(neurons.length, "neuron")} in the ${wiringOf(network).layers[layer].kind} layer, `
      : "";

  if (kind === "learnt")
    return [
      `After learning from ${trainingStep.name}, `,
      who,
      " gives ",
      { strong: output },
      `, and the target is ${target}.`,
    ];
  if (kind === "error") {
    const how = {
      mistakes: `its error is ${target} − ${output} = `,
      "cross-entropy": "its δ, its output as a probability less the target, is ",
      "squared error": "its δ, that difference times its activation’s derivative, is ",
    }[trainingStep.loss];
    return [
      `For ${trainingStep.name}, `,
      who,
      ` gives ${output} and the target is ${target}, so ${how}`,
      amount,
      ".",
    ];
  }
  if (kind === "backward") {
    const consumers = lookUp(wiringOf(network).targetsOf, id);
    const gradient = trainingStep.outputGradients.get(id) ?? 0;
    const products = consumers
      .slice(0, 3)
      .map(
        (to) =>
          `${formatFactor(trainingStep.deltas.get(to) ?? 0)} × ${formatFactor(Number(neuronOf(network, to).weights.get(id)))}`,
      );
    const working =
      consumers.length > 3
        ? `from ${consumers.length} neurons, `
        : `from ${listOf(consumers.map((to) => nameOf(network, to)))}, ${products.join(" + ")} ≈ `;
    const derivative =
      gradient && !trainingStep.targets.has(id)
        ? ` of ${formatNumber(rule.amount / gradient)}`
        : "";
    return [
      among,
      who,
      ` gets back δ × weight ${working}${formatNumber(gradient)}; times its derivative${derivative}, its own δ is `,
      amount,
      ".",
    ];
  }
  const updates = updatesOf(network, trace, trainingStep, neuron, 9);
  const largest = updates.reduce((a, b) =>
    Math.abs(b.now - b.old) > Math.abs(a.now - a.old) + 1e-12 ? b : a,
  );
  if (largest.now === largest.old)
    return [
      among,
      who,
      ` has ${rule.name === "δ" ? "a δ" : "an error"} of 0, so its weights stay as they are.`,
    ];
  const working = `${formatNumber(largest.old)} ${rule.sign} ${rule.factors} × ${formatFactor(largest.signal)} ${equalsSign(largest.old, rule.amount, largest.signal, largest.now)} `;
  const which =
    fanInOf(neuron) > 0 && largest.name !== "bias" ? `the one from ${largest.name}` : "the bias";
  return [
    among,
    who,
    ` moves each weight by ${rule.sign} rate × ${rule.name} × signal: ${which} becomes ${working}`,
    { strong: formatNumber(largest.now) },
    ".",
  ];
}
