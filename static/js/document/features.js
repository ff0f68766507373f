// Feature inputs: which can be added, and adding one. Only the backend computes their signals.

import { dataOf, isGenerated } from "./data.js";
import { changeNeurons } from "./edits.js";
import { formulaOf } from "./feature-names.js";
import { memo } from "./memo.js";
import { EMPTY, Refusal, isFeature, isFreeId, labelOf, plainInputsOf } from "./network.js";
import { randomWeight } from "./random-weights.js";
import { refuseIfTooLarge } from "./rules.js";
import { fanInOf } from "./trace.js";

/** @import { FeatureKind } from "./feature-names.js" */
/** @import { Input, Network } from "./network.js" */

/** @type {Input[]} */
const NONE = [];

// The same list while only numbers change, so that maps and drawings can be remembered by it.
const offeredFor = memo(
  /** @type {(inputs: Input[], ids: string, retired: Network["retired"], data: Network["data"]) => Input[]} */
  (inputs, ids, retired, data) => {
    const taken = new Set([...JSON.parse(ids), ...(retired ?? [])]);
    const network = { ...EMPTY, inputs, data, retired: taken };
    return featuresOf(network, plainInputsOf(network)).filter((one) => !findFeature(network, one));
  },
);

/**
 * The features that are one click away, in a network with one or two plain inputs.
 * @param {Network} network
 */
export function offeredFeatures(network) {
  const plain = plainInputsOf(network);
  if (plain.length > 2 || plain.some(({ shape }) => shape) || !takesFeatures(network)) return NONE;
  const ids = JSON.stringify(network.neurons.map(({ id }) => id));
  return offeredFor(network.inputs, ids, network.retired, network.data);
}

/**
 * A feature would get round what an exercise teaches, so only its author adds one.
 * @param {Network} network
 */
export function takesFeatures({ task, role }) {
  return task === undefined || role === "author";
}

/**
 * The features that some inputs can have, each with a free id.
 * @param {Network} network @param {Input[]} sources One or two plain single inputs.
 * @returns {Input[]}
 */
export function featuresOf(network, sources) {
  const ids = sources.map(({ id }) => id);
  // Any function of a 0 or a 1 is a straight line, which a weight and a bias give already.
  const numbers = sources.filter((input) => !input.switch || isGenerated(dataOf(network)));
  /** @type {(feature: FeatureKind) => {feature: FeatureKind, of: string[]}[]} */
  const ofEach = (feature) => numbers.map(({ id }) => ({ feature, of: [id] }));
  /** @type {ReturnType<typeof ofEach>} */
  const products = ids.length === 2 ? [{ feature: "product", of: ids }] : [];
  return [...ofEach("square"), ...products, ...ofEach("sin"), ...ofEach("cos")]
    .map((one) => ({ id: freeId(network, one), ...one }))
    .map((input) => ({ ...input, label: formulaOf(network, input) }));
}

/** The one that computes the same, if any. @param {Network} network @param {Input} input */
export function findFeature(network, input) {
  return network.inputs.find((one) => isFeature(one) && keyOf(one) === keyOf(input));
}

/**
 * Adds it, with a random weight into each unlocked neuron that one of its sources feeds.
 * @param {Network} network @param {Input} input @param {() => number} random
 * @returns {Network}
 */
export function addFeature(network, input, random) {
  if (findFeature(network, input)) throw new Refusal(`The network has ${labelOf(input)} already.`);
  const fed = network.neurons
    .filter(({ locked, weights }) => !locked && input.of?.some((id) => weights.has(id)))
    .map(({ id }) => id);
  refuseIfTooLarge(network, { inputs: 1, wires: fed.length });
  return changeNeurons({ ...network, inputs: [...network.inputs, input] }, fed, (neuron) => ({
    ...neuron,
    weights: new Map(neuron.weights).set(input.id, randomWeight(fanInOf(neuron), random)),
  }));
}

/** @param {Input} input */
function keyOf({ feature, of = [] }) {
  return JSON.stringify([feature, ...of.toSorted()]);
}

/** @param {Network} network @param {{feature: FeatureKind, of: string[]}} input */
function freeId(network, { feature, of: [a, b] }) {
  const stem = feature === "product" ? `${a}_times_${b}` : `${feature}_${a}`;
  let id = stem;
  for (let number = 2; !isFreeId(network, id); number += 1) id = `${stem}_${number}`;
  return id;
}
