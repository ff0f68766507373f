// Adding copies of nodes, from this network or another.

import { withNewcomersOff } from "../document/categories.js";
import { sourceOf, withSource } from "../document/delays.js";
import { isFreeId, isNeuron, labelOf, lookUp, nodeOf, nodesOf } from "../document/network.js";
import { privacyAfterPaste } from "../document/privacy.js";
import { whyNotFeed } from "../document/rules.js";
import { ticksWith, valuesAt } from "../document/sequence.js";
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
  const taken = new Set([...present.keys(), ...(network.retired ?? []), ...ids]);
  const renamed = new Map(
    originals.map(({ id }) => [id, isFreeId(network, id) ? id : copyName(id, taken)]),
  );

  /** @type {(from: string) => boolean} */
  const stillFeeds = (from) => {
    const [was, is] = [nodeOf(source, from), present.get(sourceOf(from))];
    if (!is || whyNotFeed(network, from)) return false;
    return String(/** @type {Input} */ (was).shape) === String(/** @type {Input} */ (is).shape);
  };
  /** @type {(from: string) => string} */
  const copiedFrom = (from) => withSource(from, renamed.get(sourceOf(from)) ?? sourceOf(from));
  const labels = new Set([...present.values()].map(labelOf));
  const copies = originals.map((node) => {
    const id = lookUp(renamed, node.id);
    const label =
      node.label && labels.has(node.label) ? copyName(`${node.label} `, labels) : node.label;
    if (!isNeuron(node)) return { ...node, id, label };
    const weights = [...node.weights]
      .filter(([from]) => chosen.has(sourceOf(from)) || (keepFeeds && stillFeeds(from)))
      .map(([from, w]) => /** @type {[string, Numbers]} */ ([copiedFrom(from), w]));
    return { ...node, id, label, weights: new Map(weights) };
  });

  const points = originals.map(({ id }) => lookUp(source.positions, id));
  const shift = freeShift(network, points);
  const values = new Map(network.values);
  for (const [id, value] of valuesAt(source, network.tick)) {
    if (chosen.has(id)) values.set(lookUp(renamed, id), value);
  }
  const moved = points.map(({ x, y }) => ({ x, y: y + shift }));
  const added = addNodes(network, copies, moved);
  return {
    ...added,
    values: withNewcomersOff(added, values, new Set(renamed.values())),
    ...ticksWith(network, source, renamed),
    values_from_data: privacyAfterPaste(network, source, originals),
  };
}

/** "n1" becomes "n2", or the next that is free. @param {string} id @param {Set<string>} taken */
function copyName(id, taken) {
  const stem = id.replace(/\d{1,9}$/, "");
  let number = Number(id.slice(stem.length) || 1) + 1;
  while (taken.has(stem + number)) number += 1;
  taken.add(stem + number);
  return stem + number;
}
