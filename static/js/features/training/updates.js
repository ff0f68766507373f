// One sample's loss and each weight's update, worked out.

import { biasOf, labelOf, nameOf } from "../../document/network.js";
import { listOf } from "../../document/numbers.js";
import { roundingOf } from "../../document/rounding.js";
import { wiringOf } from "../../document/wiring.js";
import { followedNeuron } from "../../playback/selectors.js";
import { lossWorking } from "../../playback/training-loss.js";
import { lossChange } from "../../playback/training-sentences.js";
import { ruleFor, updatesOf } from "../../playback/training-step.js";
import { h } from "../../ui/dom.js";
import { note, scroller, section } from "../../ui/parts.js";
import { awaitingDeltas } from "./backward-pass.js";

/** @import { App } from "../../app.js" */
/** @import { Neuron } from "../../document/network.js" */
/** @import { Trace } from "../../document/trace.js" */
/** @import { Frame } from "../../playback/frame.js" */
/** @import { TrainingStep } from "../../playback/training-step.js" */

const TITLE = "One example";
const MAX_WIRES_LISTED = 16;
const MAX_SIGNALS_LISTED = 5;
const MAX_TICKS_LISTED = 32;

/** @param {App} app */
export function drawUpdates(app) {
  const { trace } = app.tracer.state;
  const { frame } = app.tracer;
  const { trainingStep, sequenceStep } = frame;
  if (!trainingStep || !trace) return null;
  if (frame.finished) {
    return section(
      TITLE,
      drawOutcome(frame, sequenceStep ?? trainingStep),
      drawLeftOut(trainingStep),
    );
  }

  const neuron = trainingStep.before.find(({ id }) => id === followedNeuron(app)?.id);
  // The pass with the old weights may not have come yet.
  const traced = trace.network.neurons === trainingStep.before;
  const hasDelta =
    neuron && trainingStep.deltas.has(neuron.id) && !awaitingDeltas(frame).has(neuron.id);
  const learns =
    traced && hasDelta && !neuron.locked && (!sequenceStep || frame.step.kind === "update");
  return section(
    TITLE,
    !learns && note(`Learning from ${trainingStep.name}…`),
    traced && !(sequenceStep && learns) && drawLoss(frame, trace, trainingStep),
    learns &&
      (sequenceStep ? drawWorkingOverTicks : drawWorking)(frame, trace, trainingStep, neuron),
    drawLeftOut(trainingStep),
  );
}

/** @param {Frame} frame @param {Trace} trace @param {TrainingStep} trainingStep */
function drawLoss(frame, trace, trainingStep) {
  const { loss, lossBefore, targets, moment } = trainingStep;
  const outputs = [...targets.keys()];
  const when = moment ? ` at tick ${moment.tick + 1}` : "";
  if (outputs.length === 0)
    return h("p", { key: "loss" }, `There is no target${when}, and so no loss.`);
  if (loss === "mistakes" || !outputs.every((id) => frame.resultOf(id))) return null;
  const rounding = frame.rounding.of(outputs[0]);
  const working = lossWorking(trace, trainingStep);
  const sign = [lossBefore, ...(working?.line.operands ?? [])].every(rounding.isExact) ? "=" : "≈";
  return h(
    "p",
    { key: "loss" },
    `Loss${when} (${loss}) ${sign} ${working ? `${working.write(rounding)} ${sign} ` : ""}`,
    h("strong", {}, rounding.text(lossBefore)),
  );
}

/** @param {Frame} frame @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron */
function drawWorking({ network, rounding }, trace, trainingStep, neuron) {
  const { sign, name, amount } = ruleFor(trainingStep, neuron.id);
  const { text, factor, isExact } = rounding.of(neuron.id);
  const factors = `${text(trainingStep.rate)} × ${factor(amount)}`;
  const exact = isExact(trainingStep.rate) && isExact(amount);
  const rows = updatesOf(network, trace, trainingStep, neuron).map((update) => [
    update.name,
    ...[update.old, update.signal, update.now].map(text),
  ]);
  return [
    h(
      "p",
      { key: "rule" },
      h("strong", {}, labelOf(neuron)),
      `: new = old ${sign} rate × ${name} × signal ${exact ? "=" : "≈"} old ${sign} ${factors} × signal`,
    ),
    table("Updates", ["from", "old", "signal", "new"], rows),
    drawBiasNote(trainingStep, neuron),
  ];
}

/** @param {Frame} frame @param {Trace} trace @param {TrainingStep} trainingStep @param {Neuron} neuron */
function drawWorkingOverTicks({ network, rounding }, trace, trainingStep, neuron) {
  const { text } = rounding.of(neuron.id);
  const updates = updatesOf(network, trace, trainingStep, neuron);
  const rows = updates.map(({ name, old, total, now }) => [
    name,
    ...[old, total?.result ?? 0, now].map(text),
  ]);
  const wires = updates.filter(({ isBias }) => !isBias);
  const factors = updates[0]?.factors ?? [];
  const byTick = () =>
    factors.map(([delta], tick) => [
      String(tick + 1),
      ...[delta, ...wires.map((wire) => wire.factors?.[tick][1] ?? 0)].map(text),
    ]);
  const small = wires.length <= MAX_SIGNALS_LISTED && factors.length <= MAX_TICKS_LISTED;
  return [
    h(
      "p",
      { key: "rule" },
      h("strong", {}, labelOf(neuron)),
      `: new = old − ${text(trainingStep.rate)} × Σ δ × signal, over the ticks`,
    ),
    table("Updates", ["from", "old", "Σ δ × signal", "new"], rows),
    small &&
      scroller(
        "δ and signals",
        table("By tick", ["tick", "δ", ...wires.map(({ name }) => name)], byTick()),
      ),
    drawBiasNote(trainingStep, neuron),
  ];
}

/** @param {TrainingStep} trainingStep @param {Neuron} neuron */
function drawBiasNote({ fixedBiases }, { threshold }) {
  if (fixedBiases) return note("The biases are fixed.");
  return threshold !== undefined && note("The bias is minus the threshold.");
}

/** All that has changed, where that is little. @param {Frame} frame @param {TrainingStep} trainingStep */
function drawOutcome({ network, rounding }, trainingStep) {
  const { before, after, loss, predictions } = trainingStep;
  const small = wiringOf(network).wireCount <= MAX_WIRES_LISTED;
  const rows = (small ? before : []).flatMap((neuron, index) => {
    const changes = changesOf(neuron, after[index]);
    const { text } = roundingOf(network).with({
      changes: changes.map(({ old, now }) => [old, now]),
    });
    return changes.map(({ from, old, now }) => [
      `${from === null ? "bias" : nameOf(network, from)} → ${labelOf(neuron)}`,
      text(old),
      text(now),
    ]);
  });
  const [output] = predictions.keys();
  return [
    loss !== "mistakes" && h("p", { key: "loss" }, lossChange(trainingStep, rounding.of(output))),
    rows.length > 0 && table("New weights", ["weight", "old", "new"], rows),
    note("Step back to see each update worked out."),
  ];
}

/** Those of single wires, and the bias, which is from null. @param {Neuron} neuron @param {Neuron} learnt */
function changesOf(neuron, learnt) {
  const weights = [...neuron.weights].flatMap(([from, old]) =>
    Array.isArray(old) ? [] : [{ from, old, now: Number(learnt.weights.get(from)) }],
  );
  const bias = { from: null, old: biasOf(neuron), now: biasOf(learnt) };
  return [...weights, bias].filter(({ old, now }) => old !== now);
}

/** @param {TrainingStep} trainingStep */
function drawLeftOut({ leftOut }) {
  const text = `This is a plain step of gradient descent. Run and One epoch also use ${listOf(leftOut)}.`;
  return leftOut.length > 0 && h("p", { key: "left out", class: "quiet" }, text);
}

/** @param {string} label @param {string[]} heads @param {string[][]} rows Each with its name first. */
function table(label, heads, rows) {
  const columns = heads.map((head) => h("th", { scope: "col" }, head));
  const lines = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", title: name }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "table",
    { key: label, class: "working updates", "aria-label": label },
    h("thead", {}, h("tr", {}, columns)),
    h("tbody", {}, lines),
  );
}
