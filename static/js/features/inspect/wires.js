// The weight of one wire, or of several at once.

import { changeWeights } from "../../document/edits.js";
import { asList, nameOf, weightOf, wireKey } from "../../document/network.js";
import { h } from "../../ui/dom.js";
import { numberField, rangeAround, shared, slider } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";

/** @import { Network, Wire } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { SetNumber } from "../../ui/fields.js" */

/** @param {Store} store @param {Wire[]} wires */
export function wireFields(store, wires) {
  const { network } = store.state;
  const weights = wires.flatMap((wire) => asList(weightOf(network, wire) ?? []));
  /** @type {{label: string, value: number | null, set: SetNumber}} */
  const field = {
    label: "Weight",
    value: shared(weights),
    set: (old, value) => changeWeights(old, wires, () => value),
  };
  return [
    row(
      weights.length > 1 ? "All weights" : "Weight",
      numberField(store, field),
      slider(store, field, rangeAround(wireKey(wires[0]), field.value)),
    ),
    weights.length === 1 && h("p", { class: "quiet" }, meaningOf(network, wires[0], weights[0])),
  ];
}

/** @param {Network} network @param {Wire} wire @param {number} weight */
function meaningOf(network, { from, to }, weight) {
  const [source, target] = [nameOf(network, from), nameOf(network, to)];
  if (weight === 0) return `A weight of 0: ${target} ignores ${source}.`;
  return weight > 0
    ? `Excitatory: a positive signal from ${source} pushes ${target} towards firing.`
    : `Inhibitory: a positive signal from ${source} holds ${target} back.`;
}
