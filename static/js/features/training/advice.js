// What the training bar has to say: why a run stopped, or what stands in its way.

import { ACTIVATIONS } from "../../document/activations.js";
import { dataOf } from "../../document/data.js";
import { isRecurrent } from "../../document/delays.js";
import { setActivation } from "../../document/edits.js";
import { asList, neuronOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { makeNetworkFor, randomiseAll } from "./commands.js";
import { canPaint, paintingHint } from "./own-samples.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Report } from "./requests.js" */

/** @typedef {{text: string, remedy?: {label: string, act: () => unknown}, isHint?: boolean}} Advice */

const WELCOME = "Run trains epoch after epoch. One example shows a single step of learning.";
const INTERRUPTED = "The change ended the run. Run starts another from these weights.";

/** @param {App} app @returns {Advice} */
export function adviceOf(app) {
  const { trainer, tracer } = app;
  const { report } = trainer;
  const { message, validating, interrupted } = trainer.state;
  if (validating !== null) return { text: "Choosing how long to train, on validation rows…" };
  const forgets = report?.sequences?.forgets;
  if (forgets && !message) return { text: forgets, remedy: designRemedy(app) };
  if (report?.stuck) {
    const act = async () => (await randomiseAll(app, report)) && trainer.run();
    const remedy = { label: "Start again from random weights", act };
    return { text: message ?? report.stuck, remedy };
  }
  const text = message ?? tracer.state.problem;
  if (text) return { text };
  const advice = report && aboutNetwork(app, report);
  if (advice) return advice;
  if (canPaint(app)) return { text: paintingHint(app), isHint: true };
  if (!report && trainer.evaluation.state.error && isRecurrent(app.doc.network)) {
    const steps = stepNeurons(app.doc.network);
    const text = "Step neurons are flat, so no δ can go back through them.";
    const { outputs } = wiringOf(app.doc.network);
    if (steps.some((id) => outputs.includes(id)))
      return { text, remedy: smoothingRemedy(app, steps) };
  }
  if (!report && trainer.evaluation.state.error)
    return { text: "It cannot be trained yet. The Train panel says why." };
  return { text: interrupted ? INTERRUPTED : WELCOME, isHint: true };
}

/** @param {App} app @param {Report} report @returns {Advice | null} */
function aboutNetwork(app, report) {
  const { network } = app.doc;
  const byRule = report.loss === "mistakes";
  if (!byRule && hasTwins(network)) {
    return {
      text: "The hidden neurons all have the same weights, so they will learn the same thing.",
      remedy: { label: "Tell them apart", act: () => randomiseAll(app, report) },
    };
  }
  const outputs = new Set(wiringOf(network).outputs);
  const steps = stepNeurons(network);
  if (steps.some((id) => !outputs.has(id))) {
    return {
      text: `A hidden step neuron is flat, so it has no gradient and cannot learn.${byRule ? " The perceptron rule changes only the output’s weights." : ""}`,
      remedy: smoothingRemedy(app, steps),
    };
  }
  const rule =
    "It learns by the perceptron rule: after each mistake, weight + rate × error × signal.";
  return byRule && !canPaint(app) ? { text: rule, isHint: true } : null;
}

/** The ids of those that are not locked. @param {Network} network */
function stepNeurons({ neurons }) {
  return neurons
    .filter((neuron) => ACTIVATIONS[neuron.activation].stepRule && !neuron.locked)
    .map(({ id }) => id);
}

/** @param {App} app @param {string[]} steps */
function smoothingRemedy({ doc }, steps) {
  const act = () => doc.edit((old) => setActivation(old, steps, "sigmoid"));
  return { label: "Make them sigmoids", act };
}

/** Cases are a network's own, so no other can be made for them. @param {App} app */
function designRemedy(app) {
  const data = dataOf(app.doc.network);
  if (data.source === "cases") return undefined;
  return { label: "Make one that remembers", act: () => makeNetworkFor(app, data) };
}

/** Whether the first hidden layer is all one neuron over again. @param {Network} network */
function hasTwins(network) {
  const [, first] = wiringOf(network).layers;
  if (first?.kind !== "hidden" || first.ids.length < 2) return false;
  const neurons = first.ids.map((id) => neuronOf(network, id));
  if (neurons.some(({ activation }) => activation !== neurons[0].activation)) return false;
  const [one, ...others] = neurons.map(({ weights }) => weights);
  return others.every((weights) =>
    [...one].every(([from, weight]) => {
      const twin = asList(weights.get(from) ?? []);
      return asList(weight).every((value, index) => value === twin[index]);
    }),
  );
}
