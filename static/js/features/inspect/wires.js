// The weight of one wire, or of several at once.

import { isDelay, sourceOf } from "../../document/delays.js";
import { changeWeights } from "../../document/edits.js";
import { asList, nameOf, weightOf, wireKey } from "../../document/network.js";
import { delayWires } from "../../state/commands.js";
import { h } from "../../ui/dom.js";
import { checkbox, numberField, selectedNumbers } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { initialRow } from "./neurons.js";
import { weightSlider } from "./weight-slider.js";

/** @import { App } from "../../app.js" */
/** @import { Network, Wire } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @param {Network} network @param {Wire[]} wires */
function weightsOf(network, wires) {
  return wires.flatMap((wire) => asList(weightOf(network, wire) ?? []));
}

/** @param {Workspace} app @param {Wire[]} wires */
export function weightField(app, wires) {
  return selectedNumbers(
    app,
    "Weight",
    (network) => weightsOf(network, wires),
    (network, turn) => changeWeights(network, wires, turn),
  );
}

/** @param {App} app @param {Wire[]} wires */
export function wireFields(app, wires) {
  const { network } = app.doc;
  const weights = weightsOf(network, wires);
  const field = weightField(app, wires);
  return [
    row(
      weights.length > 1 ? "All weights" : "Weight",
      numberField(app, field),
      weightSlider(app, wireKey(wires[0]), field),
    ),
    weights.length === 1 && h("p", { class: "quiet" }, meaningOf(network, wires[0], weights[0])),
    checkbox(
      "Delayed: carries the last tick’s value",
      wires.every(({ from }) => isDelay(from)),
      (delayed) => delayWires(app, wires, delayed),
    ),
    initialRow(app, [...new Set(wires.map(({ from }) => from))].filter(isDelay).map(sourceOf)),
  ];
}

/** @param {Network} network @param {Wire} wire @param {number} weight */
function meaningOf(network, { from, to }, weight) {
  const name = nameOf(network, sourceOf(from));
  const [source, target] = [isDelay(from) ? `${name} at the last tick` : name, nameOf(network, to)];
  if (weight === 0) return `A weight of 0: ${target} ignores ${source}.`;
  return weight > 0
    ? `Excitatory: a positive signal from ${source} pushes ${target} towards firing.`
    : `Inhibitory: a positive signal from ${source} holds ${target} back.`;
}
