// A small network travels whole. A large one is sent once, and from then on as its changes
// to that base; a server that lacks the base asks for the whole again.

import { fromJson, toJson } from "../document/file.js";
import { UnknownBase, post } from "./http.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network } from "../document/network.js" */

/** @typedef {{hash: string, network: Network}} Base */
/** @typedef {{network: NetworkJson, base: string | null}} NetworkReply How replies carry a network. */

// With more of its neurons changed than this, a network becomes the new base.
const MAX_CHANGED = 0.25;

/** The large network that the server was last known to have. @type {Base | null} */
let current = null;

export function currentBase() {
  return current;
}

/** A revision that has just been saved is the nearest base, and every worker can find it. @param {Base} base */
export function adopt(base) {
  current = base;
}

/** @param {NetworkReply} offer */
export function receive(offer) {
  const network = fromJson(offer.network);
  if (offer.base) current = { hash: offer.base, network };
  return network;
}

/**
 * A request's body.
 * @param {Network} network @param {object} fields @param {Base | null} base
 * @param {boolean} [placed] False where positions do not matter.
 */
export function describe(network, fields, base, placed = true) {
  const neurons = base && changedNeurons(network, base.network, placed);
  const text = toJson(network, neurons);
  const rest = JSON.stringify({ ...fields, base: neurons ? base.hash : undefined });
  return `{"network":${text}${rest === "{}" ? "}" : `,${rest.slice(1)}`}`;
}

/**
 * @param {string} path @param {Network} network @param {object} fields
 * @param {{placed?: boolean, signal?: AbortSignal}} [options]
 */
export async function send(path, network, fields, { placed = true, signal } = {}) {
  let reply;
  try {
    reply = await post(path, describe(network, fields, current, placed), { signal });
  } catch (error) {
    if (!(error instanceof UnknownBase)) throw error;
    reply = await post(path, describe(network, fields, null), { signal });
  }
  if (reply.base) current = { hash: reply.base, network };
  return reply;
}

/** Only what the engine needs. @param {Network} network @returns {Network} */
export function essentialsOf({ inputs, neurons, outputs }) {
  return { inputs, neurons, outputs, values: new Map(), positions: new Map() };
}

/**
 * The list of neurons, with [start, stop] for a run of the base's, and an index in place of
 * weights that are the base's. Null if too little can be borrowed.
 * @param {Network} network @param {Network} base @param {boolean} placed
 */
function changedNeurons(network, base, placed) {
  const indexOf = new Map(base.neurons.map((neuron, index) => [neuron.weights, index]));
  /** @type {(number[] | object)[]} */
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
