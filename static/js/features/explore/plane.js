// The plane of two inputs that the maps are drawn over, and the maps themselves.

import { Query } from "../../backend/queries.js";
import { mapUrl } from "../../canvas/bitmap.js";
import { memo } from "../../document/memo.js";
import { labelOf, rangeOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { liveNetwork, selectedNeurons } from "../../state/selectors.js";
import { fetchMaps } from "./requests.js";
import { explore } from "./state.js";

/** @import { Input } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { DecisionMap } from "./requests.js" */

const MAP_SIZE = 96;
const THUMBNAIL_SIZE = 24;
const MAX_THUMBNAILS = 60;
// Signals for one picture; past it the picture is coarser, so that it still follows edits.
const BUDGET = 1_500_000;

/** @type {Query<Map<string, DecisionMap>[]>} */
export const maps = new Query();

/** The inputs along the axes: two, one, or none. @param {Store} store */
export function axisInputs(store) {
  const { across, up } = explore.of(store);
  const plain = store.state.network.inputs.filter((input) => !input.shape);
  const first = plain.find(({ id }) => id === across) ?? plain[0];
  const others = plain.filter((input) => input !== first);
  const second = up === "" ? undefined : (others.find(({ id }) => id === up) ?? others[0]);
  return [first, second].filter((input) => input !== undefined);
}

/** @param {Input} input */
export function axisOf(input) {
  const range = input.switch ? { min: -0.5, max: 1.5, ticks: [0, 1] } : rangeOf(input);
  return { id: input.id, label: labelOf(input), ...range };
}

/** The selected neuron, or else the chosen output. @param {Store} store */
export function shownNeuron(store) {
  const { outputs } = wiringOf(store.state.network);
  const chosen = outputs.find((id) => id === explore.of(store).output) ?? outputs[0];
  return selectedNeurons(store.state).at(0)?.id ?? chosen ?? store.state.network.neurons[0].id;
}

/** The values that the picture depends on. @param {Store} store @param {Input[]} axes */
export function heldValues(store, axes) {
  const { inputs, values } = store.state.network;
  return inputs.map((input) => (axes.includes(input) ? null : values.get(input.id)));
}

/** The shown neuron's map, and the thumbnails if they are on, in one request. @param {Store} store */
export function currentMaps(store) {
  const network = liveNetwork(store.state);
  const axes = axisInputs(store);
  const { thumbnails } = explore.of(store);
  if (axes.length < 2 || network.neurons.length === 0) return null;
  const shown = shownNeuron(store);
  const depends = [
    network.inputs,
    network.neurons,
    ...axes,
    shown,
    thumbnails,
    ...heldValues(store, axes),
  ];
  return maps.get(store, depends, () => {
    const { inputCount, wireCount } = wiringOf(network);
    const cost = inputCount + network.neurons.length + wireCount / 50;
    const size = Math.max(8, Math.min(MAP_SIZE, Math.floor(Math.sqrt(BUDGET / cost))));
    const all = network.neurons.slice(0, MAX_THUMBNAILS).map(({ id }) => id);
    const small = { size: Math.min(size, THUMBNAIL_SIZE), ids: all };
    return fetchMaps(network, axes.map(axisOf), [
      { size, ids: [shown] },
      ...(thumbnails ? [small] : []),
    ]);
  });
}

const urlsOf = memo(
  /** @type {(small: Map<string, DecisionMap>) => Map<string, string>} */
  (small) => new Map([...small].map(([id, map]) => [id, mapUrl(map)])),
);

/** Decision-map thumbnails drawn beside the neurons. @param {Store} store */
export function mapThumbnails(store) {
  const small = explore.of(store).thumbnails ? currentMaps(store)?.[1] : null;
  return small ? urlsOf(small) : null;
}
