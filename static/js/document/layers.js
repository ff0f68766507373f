// What the nodes of a layer share. Layers follow from the wiring, so its name is kept on its nodes.

import { changeInputs, changeNeurons } from "./edits.js";
import { isNeuron, nodeOf } from "./network.js";

/** @import { Network } from "./network.js" */

/** The name that the user gave it. @param {Network} network @param {string[]} ids */
export function givenNameOf(network, ids) {
  const id = ids.find((one) => nodeOf(network, one).layer);
  return id === undefined ? null : (nodeOf(network, id).layer ?? null);
}

/** Null unless its neurons all have the same. @param {Network} network @param {string[]} ids */
export function activationOf(network, ids) {
  const [first, ...others] = ids.map((id) => nodeOf(network, id)).filter(isNeuron);
  return first && others.every(({ activation }) => activation === first.activation)
    ? first.activation
    : null;
}

/** @param {Network} network @param {string[]} ids @param {string} text */
export function nameLayer(network, ids, text) {
  const name = { layer: text.trim() || undefined };
  return changeNeurons(changeInputs(network, ids, name), ids, (neuron) => ({ ...neuron, ...name }));
}
