// Adding copies of nodes, from this network or another.

import { ACTIVATIONS } from "../document/activations.js";
import { changeNeurons } from "../document/edits.js";
import { isNeuron, labelOf, lookUp, neuronOf, nodeOf, nodesOf } from "../document/network.js";
import { whyNotWire } from "../document/rules.js";
import { wiringOf } from "../document/wiring.js";
import { addNodes } from "./build.js";
import { freeShift } from "./geometry.js";

/** @import { Input, Network, Numbers } from "../document/network.js" */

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
