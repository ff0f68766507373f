// Which weights and biases are nudged.

import { asList, isNeuron, lookUp, nodesOf, weightOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { selectedNeurons } from "../../state/selectors.js";

/** @import { Network, Wire } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {{neuron: string, source?: string, index?: number, by: number}} Change */

export const MAX_CHANGES = 12;
export const MAX_CHOICES = 200;
const USUAL_CHANGE = 0.1;

/** @param {Wire[]} wires @returns {Change[]} */
export function changesTo(wires) {
  return wires
    .slice(0, MAX_CHANGES)
    .map(({ from, to }) => ({ neuron: to, source: from, by: USUAL_CHANGE }));
}

/** @param {Network} network @param {Change} change */
export function appliesTo(network, { neuron, source }) {
  const node = nodesOf(network).get(neuron);
  return (
    node &&
    isNeuron(node) &&
    (source === undefined || weightOf(network, { from: source, to: neuron }) !== undefined)
  );
}

/**
 * Those of the selected neuron come first, so that any can be reached in a large network.
 * @param {Workspace} app
 */
export function possibleChanges(app) {
  const { network } = app.doc;
  const { sourcesOf } = wiringOf(network);
  /** @type {Change[]} */
  const choices = [];
  for (const { id: neuron, weights } of new Set([
    ...selectedNeurons(app),
    ...network.neurons.slice(0, MAX_CHOICES),
  ])) {
    if (choices.length > MAX_CHOICES) break;
    for (const source of lookUp(sourcesOf, neuron).slice(0, MAX_CHOICES / 4)) {
      const indices = [...asList(lookUp(weights, source)).slice(0, 16).keys()];
      choices.push(...indices.map((index) => ({ neuron, source, index, by: USUAL_CHANGE })));
    }
    choices.push({ neuron, by: USUAL_CHANGE });
  }
  return choices;
}

/** @param {Exploring} app */
export function currentChanges(app) {
  const kept = app.explore.state.changes.filter((change) => appliesTo(app.doc.network, change));
  return kept.length > 0 ? kept : possibleChanges(app).slice(0, 1);
}

/** @param {Exploring} app */
export function nudgedOutput({ doc: { network }, explore }) {
  const { outputs } = wiringOf(network);
  return outputs.find((id) => id === explore.state.output) ?? outputs[0] ?? network.neurons[0].id;
}
