// What may be wired and built. The same rule answers a preview and its commit.

import { isSoftmax } from "./activations.js";
import { networksOf } from "./deck.js";
import { delayOf, isDelay, sourceOf } from "./delays.js";
import { EMPTY, Refusal, isFeature, isNeuron, labelOf, nameOf, nodeOf } from "./network.js";
import { downstreamOf, wiringOf } from "./wiring.js";

/** @import { Whole } from "./deck.js" */
/** @import { Network, Wire } from "./network.js" */

/** @typedef {Record<keyof typeof MAX_LIMITS, number>} Limits */

// The page must not build what could not be opened again. A class server has lower limits.
export const MAX_LIMITS = Object.freeze({
  inputs: 100_000,
  neurons: 20_000,
  wires: 2_000_000,
  file_bytes: 2 ** 28,
  table_bytes: 200 * 2 ** 20,
});

/**
 * The wires from some nodes to others. Those that would close a loop are delayed.
 * @param {Network} network @param {string[]} sources @param {string[]} targets @returns {Wire[]}
 */
export function wiresBetween(network, sources, targets) {
  const downstream = downstreamOf(wiringOf(network), targets);
  const starts = sources.map((id) => (downstream.has(id) ? delayOf(id) : id));
  return targets.flatMap((to) => starts.map((from) => ({ from, to })));
}

/**
 * @param {Network} network @param {Wire} wire One that `wiresBetween` gave.
 * @returns {string | null} The reason, or null if the wire is allowed.
 */
export function whyNotWire(network, { from, to }) {
  const target = nodeOf(network, to);
  if (!isNeuron(target)) {
    const origin = isFeature(target) ? "is computed from other inputs" : "gets its value from you";
    return `A wire cannot go into an input: ${labelOf(target)} ${origin}.`;
  }
  if (target.weights.has(from)) {
    const kind = isDelay(from) ? "already has a delayed wire" : "is already wired";
    return `${nameOf(network, sourceOf(from))} ${kind} to ${labelOf(target)}.`;
  }
  return whyNotFeed(network, from);
}

/** @param {Network} network @param {string} id */
export function whyNotFeed(network, id) {
  const source = nodeOf(network, id);
  return isNeuron(source) && isSoftmax(source)
    ? `${labelOf(source)} is a softmax neuron: it gives a final answer, and feeds nothing.`
    : null;
}

/**
 * @param {Network} network
 * @param {{inputs?: number, neurons?: number, wires?: number}} added
 * @param {Limits} limits
 */
export function refuseIfTooLarge(
  network,
  { inputs = 0, neurons = 0, wires = 0 },
  limits = MAX_LIMITS,
) {
  const wiring = wiringOf(network);
  const totals = {
    inputs: wiring.inputCount + inputs,
    neurons: network.neurons.length + neurons,
    wires: wiring.wireCount + wires,
  };
  for (const kind of /** @type {const} */ (["inputs", "neurons", "wires"])) {
    if (totals[kind] > limits[kind]) {
      const [total, limit] = [totals[kind], limits[kind]].map((n) => n.toLocaleString("en"));
      throw new Refusal(`That would make ${total} ${kind}; the limit is ${limit}.`);
    }
  }
}

/** A deck's pages count together. @param {Whole} whole @param {Limits} limits */
export function refuseIfWholeTooLarge(whole, limits) {
  const totals = { inputs: 0, neurons: 0, wires: 0 };
  for (const network of networksOf(whole)) {
    const { inputCount, wireCount } = wiringOf(network);
    totals.inputs += inputCount;
    totals.neurons += network.neurons.length;
    totals.wires += wireCount;
  }
  refuseIfTooLarge(EMPTY, totals, limits);
}

/** Spares the user an upload that would be refused. @param {Blob} blob @param {number} maxBytes */
export function refuseIfOver({ size }, maxBytes) {
  if (size > maxBytes)
    throw new Refusal(`It is larger than the limit of ${maxBytes / 2 ** 20} MB.`);
}
