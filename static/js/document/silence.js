// A network with a neuron or a wire put out of action. The document itself is left alone.

import { changeNeurons, changeWeights } from "./edits.js";
import { memo } from "./memo.js";
import { filled, nodeOf } from "./network.js";

/** @import { Input, Network, Neuron, Wire } from "./network.js" */

/** @typedef {{nodes: string[], wires: Wire[]}} Parts */

/** @type {WeakSet<Neuron>} */
const silent = new WeakSet();

/** @param {Neuron} neuron */
export function isSilenced(neuron) {
  return silent.has(neuron);
}

const silencedNeurons = memo(
  /** @type {(inputs: Input[], neurons: Neuron[], parts: Parts) => Neuron[]} */
  (inputs, neurons, parts) => {
    const bare = { inputs, neurons, values: new Map(), positions: new Map() };
    const cut = changeWeights(bare, parts.wires, () => 0);
    return changeNeurons(cut, parts.nodes, ({ id, label, weights }) => {
      const zeros = new Map(
        [...weights.keys()].map((from) => [from, filled(nodeOf(bare, from), 0)]),
      );
      /** @type {Neuron} */
      const neuron = { id, label, activation: "linear", weights: zeros };
      silent.add(neuron);
      return neuron;
    }).neurons;
  },
);

export const withSilence = memo(
  /** @type {(network: Network, parts: Parts | null) => Network} */
  (network, parts) =>
    parts
      ? { ...network, neurons: silencedNeurons(network.inputs, network.neurons, parts) }
      : network,
);
