// A small network travels whole. A large one is sent once, and from then on as its changes to
// that base.

import { wholeToJson } from "../document/deck-file.js";
import { isDeck } from "../document/deck.js";
import { toJson } from "../document/file.js";

/** @import { Whole } from "../document/deck.js" */
/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Message } from "./interface.js" */

/** @typedef {{hash: string, network: Whole}} Base A document that the backend has. */

// With more of its neurons changed than this, a network becomes the new base.
const MAX_CHANGED = 0.25;

/**
 * The fields of a request that carry a network.
 * @param {Whole} network @param {Base | null} base
 * @param {boolean} [placed] False where positions do not matter.
 */
export function encodeNetwork(network, base, placed = true) {
  if (isDeck(network) || !base || isDeck(base.network)) return { network: wholeToJson(network) };
  const neurons = changedNeurons(network, base.network, placed);
  return { network: toJson(network, neurons), base: neurons ? base.hash : undefined };
}

/**
 * The list of neurons, with [start, stop] for a run of the base's, and an index in place of
 * weights that are the base's. Null if too little can be borrowed.
 * @param {Network} network @param {Network} base @param {boolean} placed
 */
function changedNeurons(network, base, placed) {
  const indexOf = new Map(base.neurons.map((neuron, index) => [neuron.weights, index]));
  /** @type {(number[] | (Omit<Neuron, "weights"> & {weights: Neuron["weights"] | number}))[]} */
  const items = [];
  let changed = 0;
  for (const neuron of network.neurons) {
    const index = neuron.weights.size > 0 ? indexOf.get(neuron.weights) : undefined;
    const [here, there] = [network, base].map(({ positions }) => positions.get(neuron.id));
    const last = items.at(-1);
    if (index === undefined) {
      changed += 1;
      items.push({ ...neuron, ...here });
    } else if (base.neurons[index] !== neuron || (placed && here !== there)) {
      items.push({ ...neuron, ...here, weights: index });
    } else if (Array.isArray(last) && last[1] === index) {
      last[1] += 1;
    } else {
      items.push([index, index + 1]);
    }
  }
  const borrows = changed < network.neurons.length;
  return borrows && changed <= Math.max(1, MAX_CHANGED * network.neurons.length) ? items : null;
}

/**
 * The whole network that some changes stand for, as the backend would read them.
 * @param {NetworkJson} base @param {Message} changes @returns {Message}
 */
export function applyChanges(base, changes) {
  const neurons = changes.neurons.flatMap((/** @type {any} */ item) => {
    if (Array.isArray(item)) return base.neurons.slice(item[0], item[1]);
    if (typeof item.weights !== "number") return item;
    const { weights, delayed } = base.neurons[item.weights];
    return { ...item, weights, ...(delayed && { delayed }) };
  });
  return { ...changes, neurons };
}
