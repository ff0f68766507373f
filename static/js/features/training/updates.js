// Each weight's update for one sample, worked out.

import { labelOf } from "../../document/network.js";
import { followedNeuron } from "../../playback/selectors.js";
import { ruleFor, updatesOf } from "../../playback/training-step.js";
import { h } from "../../ui/dom.js";
import { note, section } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */

/** @param {App} app */
export function drawUpdates(app) {
  const { trainingStep, playhead } = app.player.state;
  const { trace } = app.tracer.state;
  if (!trainingStep || !trace) return null;
  if (!playhead) return section("One example", note("Step back to see each update worked out."));
  const { network, rounding } = app.tracer.frame;
  const neuron = trainingStep.before.find(({ id }) => id === followedNeuron(app)?.id);
  if (!neuron || !trainingStep.deltas.has(neuron.id) || neuron.locked)
    return section("One example", note(`Learning from ${trainingStep.name}…`));

  const { sign, name, amount } = ruleFor(trainingStep, neuron.id);
  const { text, factor, isExact } = rounding.of(neuron.id);
  const factors = `${text(trainingStep.rate)} × ${factor(amount)}`;
  const exact = isExact(trainingStep.rate) && isExact(amount);
  const rows = updatesOf(network, trace, trainingStep, neuron).map(
    ({ name: from, old, signal, now }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", title: from }, from),
        [old, signal, now].map((value) => h("td", {}, text(value))),
      ),
  );
  return section(
    "One example",
    h(
      "p",
      {},
      h("strong", {}, labelOf(neuron)),
      `: new = old ${sign} rate × ${name} × signal ${exact ? "=" : "≈"} old ${sign} ${factors} × signal`,
    ),
    h(
      "table",
      { class: "working", "aria-label": "Updates" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["from", "old", "signal", "new"].map((head) => h("th", { scope: "col" }, head)),
        ),
      ),
      h("tbody", {}, rows),
    ),
    neuron.threshold !== undefined && note("The bias is minus the threshold."),
  );
}
