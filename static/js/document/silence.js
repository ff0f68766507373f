// A network with a neuron or a wire put out of action. The document itself is left alone.

import { changeNeurons, changeWeights } from "./edits.js";
import { memo } from "./memo.js";
import { filled, nodeOf } from "./network.js";

/** @import { Input, Network, Neuron, Parts } from "./network.js" */

// A symbol, so that the mark is never written into a request.
const SILENCED = Symbol("silenced");

/** @param {Neuron} neuron */
export function isSilenced(neuron) {
  return SILENCED in neuron;
}

const silencedNeurons = memo(
  /** @type {(parts: Parts, inputs: Input[], neurons: Neuron[]) => Neuron[]} */
  (parts, inputs, neurons) => {
    const bare = { inputs, neurons, values: new Map(), positions: new Map() };
    const cut = changeWeights(bare, parts.wires, () => 0);
    return changeNeurons(cut, parts.nodes, ({ id, label, weights }) => {
      const zeros = new Map(
        [...weights.keys()].map((from) => [from, filled(nodeOf(bare, from), 0)]),
      );
      return { id, label, activation: "linear", weights: zeros, [SILENCED]: true };
    }).neurons;
  },
);

/** @param {Network} network @param {Parts} parts @returns {Network} */
export function withSilence(network, parts) {
  return { ...network, neurons: silencedNeurons(parts, network.inputs, network.neurons) };
}
