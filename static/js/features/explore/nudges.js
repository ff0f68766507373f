// Which weights and biases are nudged.

import {
  asList,
  isNeuron,
  lookUp,
  neuronOf,
  nodesOf,
  sameWire,
  weightOf,
} from "../../document/network.js";
import { isSilenced } from "../../document/silence.js";
import { wiringOf } from "../../document/wiring.js";
import { selectedNeurons } from "../../state/selectors.js";

/** @import { Network, Wire } from "../../document/network.js" */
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

/** What is silenced has no effect to nudge. @param {Exploring} app @param {Change} change */
function isLive({ player, silence }, { neuron, source }) {
  const wire = { from: source ?? "", to: neuron };
  const cut = silence.state.parts?.wires.some((other) => sameWire(other, wire));
  return !cut && !isSilenced(neuronOf(player.network, neuron));
}

/**
 * Those of the selected neuron come first, so that any can be reached in a large network.
 * @param {Exploring} app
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
  return choices.filter((change) => isLive(app, change));
}

/** @param {Exploring} app */
export function currentChanges(app) {
  const kept = app.explore.state.changes.filter(
    (change) => appliesTo(app.doc.network, change) && isLive(app, change),
  );
  return kept.length > 0 ? kept : possibleChanges(app).slice(0, 1);
}

/** @param {Exploring} app */
export function nudgedOutput({ doc: { network }, explore }) {
  const { outputs } = wiringOf(network);
  return outputs.find((id) => id === explore.state.output) ?? outputs[0] ?? network.neurons[0].id;
}
