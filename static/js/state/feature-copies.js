// Copying nodes that may be features, which cannot stand without their sources.

import { formulaOf } from "../document/feature-names.js";
import { isFeature, isInput, labelOf, nodesOf, withSources } from "../document/network.js";
import { addCopies } from "../layout/copies.js";

/** @import { Network } from "../document/network.js" */

/**
 * As `addCopies`. A feature brings the sources that it would lack, and reads their copies.
 * @type {typeof addCopies}
 */
export function copyInto(network, source, ids, keepFeeds) {
  const all = keepFeeds
    ? [...ids, ...missingSources(network, source, ids)]
    : withSources(source, ids);
  const added = addCopies(network, source, all, keepFeeds);
  const chosen = new Set(all);
  const originals = source.inputs.filter(({ id }) => chosen.has(id));
  if (!originals.some(isFeature)) return added;

  const copies = added.inputs.slice(network.inputs.length);
  const renamed = new Map(originals.map(({ id }, place) => [id, copies[place].id]));
  const pointed = copies.map((copy, place) => {
    if (!copy.of?.some((id) => renamed.has(id))) return copy;
    const feature = { ...copy, of: copy.of.map((id) => renamed.get(id) ?? id) };
    const byFormula = labelOf(originals[place]) === formulaOf(source, originals[place]);
    return byFormula ? { ...feature, label: formulaOf(added, feature) } : feature;
  });
  return { ...added, inputs: [...network.inputs, ...pointed] };
}

/**
 * The inputs that some nodes are features of, and that are neither among them nor in the network.
 * @param {Network} network @param {Network} source @param {string[]} ids Of `source`.
 */
export function missingSources(network, source, ids) {
  const chosen = new Set(ids);
  return withSources(source, ids).filter((id) => {
    const node = nodesOf(network).get(id);
    return !chosen.has(id) && !(node && isInput(node) && !node.shape && !isFeature(node));
  });
}
