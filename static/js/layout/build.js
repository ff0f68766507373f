// Adding to a network: nodes, layers, copies and whole networks.

import { ACTIVATIONS } from "../document/activations.js";
import { changeNeurons, changeWeights, connect, place, withBias } from "../document/edits.js";
import {
  EMPTY,
  Refusal,
  isInput,
  isNeuron,
  labelOf,
  lookUp,
  neuronOf,
  nodeOf,
  nodesOf,
  sizeOf,
} from "../document/network.js";
import { refuseIfTooLarge, whyNotWire } from "../document/rules.js";
import { fanInOf } from "../document/trace.js";
import { wiresOf, wiringOf } from "../document/wiring.js";
import { COLUMN_PITCH, ROW_PITCH, boundsOf, centreOf, freeShift } from "./geometry.js";
import { tidy } from "./tidy.js";

/** @import { ActivationName } from "../document/activations.js" */
/** @import { Input, Network, Neuron, Node, Numbers, Point, Wire } from "../document/network.js" */

const WIDE = 50; // wires into one neuron

/** @param {Network} network @param {string} prefix @param {number} count */
export function freshIds(network, prefix, count) {
  const taken = nodesOf(network);
  const ids = [];
  for (let number = 1; ids.length < count; number += 1) {
    if (!taken.has(prefix + number)) ids.push(prefix + number);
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
    { ...network, inputs: network.inputs.concat(inputs), neurons: network.neurons.concat(neurons) },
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
  const [id] = nodesOf(network).has("picture") ? freshIds(network, "picture", 1) : ["picture"];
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
 * Where a node goes when the user names no place: under the latest one of its kind.
 * @param {Network} network @param {"input" | "neuron"} kind @param {Point} centre Of the view.
 */
export function nextPlace(network, kind, centre) {
  const [own, other] =
    kind === "input" ? [network.inputs, network.neurons] : [network.neurons, network.inputs];
  const side = kind === "input" ? -COLUMN_PITCH : COLUMN_PITCH;
  let start = { x: centre.x + Math.min(side, 0), y: centre.y - ROW_PITCH / 2 };
  if (own.length > 0) {
    start = lookUp(network.positions, own[own.length - 1].id);
  } else if (other.length > 0) {
    const first = lookUp(network.positions, other[0].id);
    const overhang = network.inputs.some(({ shape }) => shape) ? 160 : 0;
    start = { x: first.x + side + overhang, y: first.y };
  }
  return { x: start.x, y: start.y + freeShift(network, [start]) };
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
 * @param {number[]} sizes @param {ActivationName} activation @param {() => number} random
 */
export function layeredNetwork(sizes, activation, random) {
  const [inputCount, ...layerSizes] = sizes;
  refuseIfTooLarge(EMPTY, {
    inputs: inputCount,
    neurons: layerSizes.reduce((a, b) => a + b),
    wires: layerSizes.reduce((sum, size, index) => sum + size * sizes[index], 0),
  });
  const names = sizes.map((size, layer) => {
    const hidden = sizes.length > 3 ? `h${layer}.` : "h";
    const prefix = layer === 0 ? "x" : layer === layerSizes.length ? "y" : hidden;
    return freshIds(EMPTY, prefix, size);
  });
  const neurons = names.slice(1).flatMap((ids, layer) =>
    ids.map((id) => ({
      ...newNeuron(id, activation),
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

/**
 * Never 0, and with one digit, so that it can be worked by hand. Smaller where many wires
 * meet, so that their sum stays modest.
 * @param {number} fanIn @param {() => number} random
 */
function randomWeight(fanIn, random) {
  const tenths = 1 + Math.floor(random() * 10);
  return (random() < 0.5 ? -tenths : tenths) / (fanIn > WIDE ? 100 : 10);
}

/**
 * @param {Network} network
 * @param {Wire[] | null} wires Null for all. Those into a locked neuron stay as they are.
 * @param {() => number} random
 */
export function randomise(network, wires, random) {
  const open = (wires ?? wiresOf(wiringOf(network))).filter(({ to }) => {
    const target = nodeOf(network, to);
    return isNeuron(target) && !target.locked;
  });
  const fanIns = new Map(network.neurons.map((neuron) => [neuron.id, fanInOf(neuron)]));
  const alike = Map.groupBy(open, ({ to }) => lookUp(fanIns, to) > WIDE);
  return [...alike].reduce(
    (changed, [wide, group]) =>
      changeWeights(changed, group, () => randomWeight(wide ? Infinity : 0, random)),
    network,
  );
}

/** Random weights and no biases, except in locked neurons. @param {Network} network @param {() => number} random */
export function untrained(network, random) {
  const neurons = network.neurons.map((neuron) => (neuron.locked ? neuron : withBias(neuron, 0)));
  return randomise({ ...network, neurons }, null, random);
}

/**
 * Adds copies of some nodes of `source`, with the wires among them.
 * @param {Network} network
 * @param {Network} source
 * @param {string[]} ids
 * @param {boolean} keepFeeds Also copy wires from uncopied nodes that `network` has too.
 */
export function addCopies(network, source, ids, keepFeeds) {
  const chosen = new Set(ids);
  const originals = [...nodesOf(source).values()].filter(({ id }) => chosen.has(id));
  const present = nodesOf(network);
  const taken = new Set([...present.keys(), ...ids]);
  const renamed = new Map(
    originals.map(({ id }) => [id, present.has(id) ? copyName(id, taken) : id]),
  );

  /** @type {(from: string) => boolean} */
  const stillFeeds = (from) => {
    const [was, is] = [nodeOf(source, from), present.get(from)];
    if (!is || (isNeuron(is) && ACTIVATIONS[is.activation].softmax)) return false;
    return String(/** @type {Input} */ (was).shape) === String(/** @type {Input} */ (is).shape);
  };
  const labels = new Set([...present.values()].map(labelOf));
  const copies = originals.map((node) => {
    const id = lookUp(renamed, node.id);
    const label =
      node.label && labels.has(node.label) ? copyName(`${node.label} `, labels) : node.label;
    if (!isNeuron(node)) return { ...node, id, label };
    const weights = [...node.weights]
      .filter(([from]) => chosen.has(from) || (keepFeeds && stillFeeds(from)))
      .map(([from, w]) => /** @type {[string, Numbers]} */ ([renamed.get(from) ?? from, w]));
    return { ...node, id, label, weights: new Map(weights) };
  });

  const points = originals.map(({ id }) => lookUp(source.positions, id));
  const shift = freeShift(network, points);
  const values = new Map(network.values);
  for (const [id, value] of source.values) {
    if (chosen.has(id)) values.set(lookUp(renamed, id), value);
  }
  const moved = points.map(({ x, y }) => ({ x, y: y + shift }));
  const added = addNodes({ ...network, values }, copies, moved);
  const returning = keepFeeds ? ids.filter((id) => !present.has(id)) : [];
  return returning.reduce((wired, id) => rewire(wired, source, id), added);
}

/** Gives a node that was cut the wires that it sent. @param {Network} network @param {Network} source @param {string} from */
function rewire(network, source, from) {
  const targets = lookUp(wiringOf(source).targetsOf, from).filter(
    (to) => nodesOf(network).has(to) && !whyNotWire(network, { from, to }),
  );
  return changeNeurons(network, targets, (neuron) => ({
    ...neuron,
    weights: new Map(neuron.weights).set(from, lookUp(neuronOf(source, neuron.id).weights, from)),
  }));
}

/** "n1" becomes "n2", or the next that is free. @param {string} id @param {Set<string>} taken */
function copyName(id, taken) {
  const stem = id.replace(/\d{1,9}$/, "");
  let number = Number(id.slice(stem.length) || 1) + 1;
  while (taken.has(stem + number)) number += 1;
  taken.add(stem + number);
  return stem + number;
}
