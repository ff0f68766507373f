// One training example after its forward pass: the error, the blame going back, and the updates.

import { biasOf, labelOf, lookUp, nameOf, neuronOf } from "../document/network.js";
import { countOf, equalsSign, formatFactor, formatNumber, listOf } from "../document/numbers.js";
import { fanInOf, termName, termsOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";

/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Lesson } from "../state/store.js" */
/** @import { Sentence } from "./sentences.js" */
/** @import { Step } from "./steps.js" */

/** @param {Wiring} wiring @param {string[][]} groups The forward pass's, in order. @param {Lesson} lesson @returns {Step[]} */
export function lessonSteps(wiring, groups, { wanted, loss, after, before }) {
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
    step("error", [...wanted.keys()]),
    ...backwards((id) => !byRule && lookUp(wiring.targetsOf, id).length > 0).map((ids) =>
      step("blame", ids),
    ),
    ...backwards((id) => learns.has(id) && (!byRule || wanted.has(id))).map((ids) =>
      step("update", ids),
    ),
    step("learnt", [...wanted.keys()]),
  ];
}

/**
 * The largest of a neuron's updates, with its bias last.
 * @param {Network} network Before them. @param {Trace} trace @param {Lesson} lesson
 * @param {Neuron} neuron @param {number} most
 */
export function updatesOf(network, trace, { after, before }, neuron, most) {
  const learnt = after[before.indexOf(neuron)] ?? neuron;
  const weights = termsOf(network, trace, neuron, most).shown.map((term) => {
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

/** The perceptron rule speaks of error = wanted − output, which is −δ. @param {Lesson} lesson @param {string} id */
export function ruleFor({ loss, deltas, rate }, id) {
  const delta = deltas.get(id) ?? 0;
  const [sign, name, amount] = loss === "mistakes" ? ["+", "error", 0 - delta] : ["−", "δ", delta];
  return { sign, name, amount, factors: `${formatNumber(rate)} × ${formatFactor(amount)}` };
}

/** @param {Network} network @param {Trace} trace @param {Lesson} lesson @param {Step} step @returns {Sentence} */
export function lessonSentence(network, trace, lesson, { kind, neurons, layer }) {
  /** @type {(id: string) => number} */
  const size = (id) => Math.abs(lesson.deltas.get(id) ?? 0);
  const id = neurons.reduce((a, b) => (size(b) > size(a) ? b : a));
  const neuron = neuronOf(network, id);
  const who = { strong: labelOf(neuron) };
  const rule = ruleFor(lesson, id);
  const amount = { strong: formatNumber(rule.amount) };
  const output = formatNumber(trace.results.get(id)?.output ?? 0);
  const wanted = formatNumber(lesson.wanted.get(id) ?? 0);
  const among =
    neurons.length > 1
      ? `Of ${countOf(neurons.length, "neuron")} in the ${wiringOf(network).layers[layer].kind} layer, `
      : "";

  if (kind === "learnt")
    return [
      `After learning from ${lesson.name}, `,
      who,
      " gives ",
      { strong: output },
      `, and ${wanted} is wanted.`,
    ];
  if (kind === "error") {
    const how = {
      mistakes: `its error is ${wanted} − ${output} = `,
      "cross-entropy": "its δ, its output as a probability less what is wanted, is ",
      "squared error": "its δ, that difference times its activation’s slope, is ",
    }[lesson.loss];
    return [
      `For ${lesson.name}, `,
      who,
      ` gives ${output} and ${wanted} is wanted, so ${how}`,
      amount,
      ".",
    ];
  }
  if (kind === "blame") {
    const targets = lookUp(wiringOf(network).targetsOf, id);
    const blame = lesson.blames.get(id) ?? 0;
    const products = targets
      .slice(0, 3)
      .map(
        (to) =>
          `${formatFactor(lesson.deltas.get(to) ?? 0)} × ${formatFactor(Number(neuronOf(network, to).weights.get(id)))}`,
      );
    const working =
      targets.length > 3
        ? `from ${targets.length} neurons, `
        : `from ${listOf(targets.map((to) => nameOf(network, to)))}, ${products.join(" + ")} ≈ `;
    const slope = blame && !lesson.wanted.has(id) ? ` of ${formatNumber(rule.amount / blame)}` : "";
    return [
      among,
      who,
      ` gets back δ × weight ${working}${formatNumber(blame)}; times its slope${slope}, its own δ is `,
      amount,
      ".",
    ];
  }
  const updates = updatesOf(network, trace, lesson, neuron, 9);
  const most = updates.reduce((a, b) =>
    Math.abs(b.now - b.old) > Math.abs(a.now - a.old) + 1e-12 ? b : a,
  );
  if (most.now === most.old)
    return [
      among,
      who,
      ` has ${rule.name === "δ" ? "a δ" : "an error"} of 0, so its weights stay as they are.`,
    ];
  const working = `${formatNumber(most.old)} ${rule.sign} ${rule.factors} × ${formatFactor(most.signal)} ${equalsSign(most.old, rule.amount, most.signal, most.now)} `;
  const which =
    fanInOf(neuron) > 0 && most.name !== "bias" ? `the one from ${most.name}` : "the bias";
  return [
    among,
    who,
    ` moves each weight by ${rule.sign} rate × ${rule.name} × signal: ${which} becomes ${working}`,
    { strong: formatNumber(most.now) },
    ".",
  ];
}
