// Adding to a network: nodes, layers and whole networks.

import { ACTIVATIONS } from "../document/activations.js";
import { connect, place } from "../document/edits.js";
import { EMPTY, Refusal, isFreeId, isInput, isNeuron, sizeOf } from "../document/network.js";
import { randomWeight } from "../document/random-weights.js";
import { refuseIfTooLarge } from "../document/rules.js";
import { wiringOf } from "../document/wiring.js";
import { COLUMN_PITCH, ROW_PITCH, boundsOf, centreOf, freeShift } from "./geometry.js";
import { tidy } from "./tidy.js";

/** @import { ActivationName } from "../document/activations.js" */
/** @import { Network, Neuron, Node, Point } from "../document/network.js" */
/** @import { Limits } from "../document/rules.js" */

/** @param {Network} network @param {string} prefix @param {number} count */
export function freshIds(network, prefix, count) {
  const ids = [];
  for (let number = 1; ids.length < count; number += 1) {
    if (isFreeId(network, prefix + number)) ids.push(prefix + number);
  }
  return ids;
}

/** @param {string} id @param {ActivationName} activation @returns {Neuron} */
function newNeuron(id, activation) {
  // A threshold of 1 keeps a new neuron quiet until one new wire brings it a 1.
  const start = ACTIVATIONS[activation].stepRule ? { threshold: 1 } : { bias: 0 };
  return { id, activation, ...start, weights: new Map() };
}

/** @param {Network} network @param {Node[]} nodes @param {Point[]} points */
export function addNodes(network, nodes, points) {
  const inputs = nodes.filter(isInput);
  const neurons = nodes.filter(isNeuron);
  const weights = neurons.flatMap((neuron) => [...neuron.weights.values()]);
  refuseIfTooLarge(network, {
    inputs: inputs.reduce((count, input) => count + sizeOf(input), 0),
    neurons: neurons.length,
    wires: weights.map((w) => (Array.isArray(w) ? w.length : 1)).reduce((a, b) => a + b, 0),
  });
  return place(
    {
      ...network,
      inputs: inputs.length > 0 ? network.inputs.concat(inputs) : network.inputs,
      neurons: network.neurons.concat(neurons),
    },
    points.map((point, index) => [nodes[index].id, point]),
  );
}

/** @param {Network} network @param {"input" | "neuron"} kind @param {Point} point */
export function addNode(network, kind, point) {
  const [id] = freshIds(network, kind === "input" ? "x" : "n", 1);
  const node = kind === "input" ? { id, switch: true } : newNeuron(id, "step");
  return addNodes(network, [node], [point]);
}

/** @param {Network} network @param {number[]} shape @param {boolean} centre @param {Point} middle Of the view. */
export function addPicture(network, shape, centre, middle) {
  const [id] = isFreeId(network, "picture") ? ["picture"] : freshIds(network, "picture", 1);
  const wiring = wiringOf(network);
  const inputs = boundsOf(wiring, network.positions, wiring.layers[0].ids);
  const all = boundsOf(wiring, network.positions, [...network.positions.keys()]);
  const beside = all
    ? { x: all.left - 380, y: centreOf(all).y }
    : { x: middle.x - 280, y: middle.y };
  const point = inputs ? { x: inputs.right - 180, y: inputs.bottom + 230 } : beside;
  return addNodes(network, [{ id, shape, centre: centre || undefined }], [point]);
}

/**
 * @param {Network} network
 * @param {{count: number, activation: ActivationName, sources: string[], centre: Point}} layer
 *   It stands to the right of its sources, or of everything if it has none.
 */
export function addLayer(network, { count, activation, sources, centre }) {
  refuseIfTooLarge(network, { neurons: count });
  const beside = sources.length > 0 ? sources : [...network.positions.keys()];
  const bounds = boundsOf(wiringOf(network), network.positions, beside);
  const middle = bounds ? { x: bounds.right + 0.8 * COLUMN_PITCH, y: centreOf(bounds).y } : centre;

  const ids = freshIds(network, "n", count);
  const column = ids.map((_, row) => ({
    x: middle.x,
    y: middle.y + (row - (count - 1) / 2) * ROW_PITCH,
  }));
  const shift = freeShift(network, column);
  const added = addNodes(
    network,
    ids.map((id) => newNeuron(id, activation)),
    column.map(({ x, y }) => ({ x, y: y + shift })),
  );
  const wired = connect(added, sources, ids);
  // A layer that has turned into cells would stand spread far apart.
  return wiringOf(wired).cells.size > wiringOf(network).cells.size ? tidy(wired) : wired;
}

/** Reads "3-4-4-1", with any usual separator. @param {string} text */
export function parseSizes(text) {
  const parts = text.trim().split(/\s*(?:->|[-–—−,;:x×→>\s])\s*/i);
  if (parts.length < 2 || !parts.every((part) => /^\d+$/.test(part) && Number(part) > 0)) {
    throw new Refusal("Give the number of inputs, then the size of each layer, as in 3-4-4-1.");
  }
  return parts.map(Number);
}

/**
 * A fully connected network with random weights.
 * @param {number[]} sizes @param {ActivationName[]} activations Of hidden neurons, and of outputs.
 * @param {() => number} random @param {Limits} [limits]
 */
export function layeredNetwork(sizes, [hidden, output = hidden], random, limits) {
  const [inputCount, ...layerSizes] = sizes;
  refuseIfTooLarge(
    EMPTY,
    {
      inputs: inputCount,
      neurons: layerSizes.reduce((a, b) => a + b),
      wires: layerSizes.reduce((sum, size, index) => sum + size * sizes[index], 0),
    },
    limits,
  );
  const names = sizes.map((size, layer) => {
    const inner = sizes.length > 3 ? `h${layer}.` : "h";
    const prefix = layer === 0 ? "x" : layer === layerSizes.length ? "y" : inner;
    return freshIds(EMPTY, prefix, size);
  });
  const neurons = names.slice(1).flatMap((ids, layer) =>
    ids.map((id) => ({
      ...newNeuron(id, layer === layerSizes.length - 1 ? output : hidden),
      weights: new Map(names[layer].map((from) => [from, randomWeight(sizes[layer], random)])),
    })),
  );
  return tidy({
    ...EMPTY,
    name: `${sizes.join("-")} network`,
    inputs: names[0].map((id) => ({ id })),
    neurons,
    values: new Map(names[0].map((id) => [id, 1])),
  });
}
