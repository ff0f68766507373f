// The plane of two inputs that the maps are drawn over, and the maps themselves.

import { mapUrls } from "../../canvas/bitmap.js";
import { areOneColumn, planeOf } from "../../document/categories.js";
import { labelOf, rangeOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { selectedNeurons } from "../../state/selectors.js";

/** @import { Input, Network } from "../../document/network.js" */
/** @import { Exploring } from "./state.js" */

/** The inputs along the axes: two, one, or none. @param {Exploring} app */
export function axisInputs(app) {
  const { across, up } = app.explore.state;
  // Categories come last, since a map over them has all its points in the corners.
  const plain = app.doc.network.inputs
    .filter((input) => !input.shape)
    .sort((a, b) => Number(a.equals !== undefined) - Number(b.equals !== undefined));
  if (plain.length === 0) return [];
  const first = plain.find(({ id }) => id === across) ?? plain[0];
  const others = independentOf(app.doc.network, first);
  const second = up === "" ? undefined : (others.find(({ id }) => id === up) ?? others[0]);
  return [first, second].filter((input) => input !== undefined);
}

/**
 * The inputs that can vary freely beside this one, which its column's other categories cannot.
 * @param {Network} network @param {Input} input
 */
export function independentOf(network, input) {
  return network.inputs.filter(
    (other) => other !== input && !other.shape && !areOneColumn(network, [input, other]),
  );
}

/** @param {Input} input */
export function axisOf(input) {
  const range = input.switch ? { min: -0.5, max: 1.5, ticks: [0, 1] } : rangeOf(input);
  return { id: input.id, label: labelOf(input), ...range };
}

/** The selected neuron, or else the chosen output. @param {Exploring} app */
export function shownNeuron(app) {
  const { outputs } = wiringOf(app.doc.network);
  const chosen = outputs.find((id) => id === app.explore.state.output) ?? outputs[0];
  return selectedNeurons(app).at(0)?.id ?? chosen ?? app.doc.network.neurons[0].id;
}

/** The values that the picture depends on. @param {Exploring} app @param {Input[]} axes */
export function heldValues(app, axes) {
  const { network } = app.doc;
  const { origin } = planeOf(network, axes);
  return network.inputs.map(({ id }) => origin.get(id));
}

/** Null while there is no plane to draw them over. @param {Exploring} app */
export function currentMaps(app) {
  return axisInputs(app).length < 2 ? null : app.explore.maps.state.value;
}

/** Decision-map thumbnails drawn beside the neurons. @param {Exploring} app */
export function mapThumbnails(app) {
  const shown = app.explore.state.thumbnails && !app.tracer.frame.hidesAnswers;
  const small = shown ? currentMaps(app)?.[1] : null;
  return small ? mapUrls(small) : null;
}
