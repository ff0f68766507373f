// The plane of two inputs that the maps are drawn over, and what they show of it.

import { areOneColumn, planeOf } from "../../document/categories.js";
import { memo } from "../../document/memo.js";
import { labelOf, plainInputsOf, rangeOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { selectedNeurons } from "../../state/selectors.js";
import { MAX_CLASSES } from "./classes.js";

/** @import { Input, Network } from "../../document/network.js" */
/** @import { Thumbnails } from "./map-requests.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {[low: number, high: number]} Bounds */

/**
 * What the training data makes of the maps.
 * @typedef {object} DataView
 * @property {string[]} axes The inputs that say most about the target.
 * @property {boolean} [mapped] Whether the data is on show, on a large map.
 * @property {boolean} [thumbnails] In place of Explore's own setting.
 * @property {ReadonlyMap<string, number>} [values] To hold inputs at, in place of their own.
 * @property {ReadonlyMap<string, {min: number, max: number}>} [ranges] Where an input's own would
 *   cut the data off.
 * @property {ReadonlyMap<string, Bounds>} [bounds] An output's values that get the full colours.
 * @property {string[]} [classes] The outputs that each stand for one.
 */

/** @param {Network} network */
export function possibleAxes(network) {
  return plainInputsOf(network).filter((input) => !input.shape);
}

/** The inputs along the axes: two, one, or none. @param {Exploring} app */
export function axisInputs({ doc: { network }, explore }) {
  const { across, up } = explore.state;
  const { axes } = explore.dataView();
  // Categories come last, since a map over them has all its points in the corners.
  /** @type {(input: Input) => number} */
  const rank = ({ id, equals }) => (axes.includes(id) ? axes.indexOf(id) - 2 : equals ? 1 : 0);
  /** @type {(inputs: Input[], chosen: string | null) => Input | undefined} */
  const pick = (inputs, chosen) =>
    inputs.find(({ id }) => id === chosen) ?? inputs.sort((a, b) => rank(a) - rank(b))[0];
  const first = pick(possibleAxes(network), across);
  if (!first) return [];
  const second = up === "" ? undefined : pick(independentOf(network, first), up);
  return second ? [first, second] : [first];
}

/**
 * The inputs that can vary freely beside this one, which its column's other categories cannot.
 * @param {Network} network @param {Input} input
 */
export function independentOf(network, input) {
  return possibleAxes(network).filter(
    (other) => other !== input && !areOneColumn(network, [input, other]),
  );
}

/** The range of whatever is only 0 or 1. */
export const BINARY_RANGE = { min: -0.5, max: 1.5, ticks: [0, 1] };

/** @param {Exploring} app @param {Input} input */
export function axisOf({ explore }, input) {
  const range =
    explore.dataView().ranges?.get(input.id) ?? (input.switch ? BINARY_RANGE : rangeOf(input));
  return { id: input.id, label: labelOf(input), ...range };
}

/** The selected neuron, or else the chosen output. @param {Exploring} app */
export function shownNeuron(app) {
  return selectedNeurons(app).at(0)?.id ?? chosenOutput(app);
}

/** @param {Exploring} app */
export function chosenOutput({ doc: { network }, explore }) {
  const { outputs } = wiringOf(network);
  return outputs.find((id) => id === explore.state.output) ?? outputs[0] ?? network.neurons[0].id;
}

/** The outputs that can share one map, as classes; or none. @param {Exploring} app */
export function classOutputs({ doc, explore }) {
  const ids = explore.dataView().classes ?? wiringOf(doc.network).softmaxGroup;
  return ids.length > 1 && ids.length <= MAX_CLASSES ? ids : [];
}

/** What the large map is of: all the classes, or one neuron. @param {Exploring} app */
export function mappedNeurons(app) {
  const { output } = app.explore.state;
  const chosen = wiringOf(app.doc.network).outputs.some((id) => id === output);
  const classes = chosen || selectedNeurons(app).length > 0 ? [] : classOutputs(app);
  return classes.length > 0 ? classes : [shownNeuron(app)];
}

/** With the values that the inputs off the axes are held at. @param {Exploring} app @returns {Network} */
export function heldNetwork({ player: { network }, explore }) {
  const { values } = explore.dataView();
  return values ? { ...network, values: new Map([...network.values, ...values]) } : network;
}

/** All that a picture of the plane depends on, beside the weights. @param {Exploring} app @param {Input[]} axes */
export function planeKey(app, axes) {
  const network = heldNetwork(app);
  const { origin } = planeOf(network, axes);
  const scales = JSON.stringify(axes.map((input) => axisOf(app, input)));
  return [network.inputs, scales, ...network.inputs.map(({ id }) => origin.get(id))];
}

/** @param {Exploring} app */
export function showsThumbnails(app) {
  const wanted = app.explore.dataView().thumbnails ?? app.explore.state.thumbnails;
  return wanted && app.doc.network.neurons.length > 0 && axisInputs(app).length > 1;
}

const joined = memo(
  /** @type {(neurons: Thumbnails, inputs: Thumbnails | null) => Thumbnails} */
  (neurons, inputs) => new Map([...(inputs ?? []), ...neurons]),
);

/** The maps that are drawn inside the nodes. @param {Exploring} app */
export function mapThumbnails(app) {
  const { maps, inputMaps } = app.explore;
  const shown = showsThumbnails(app) && !app.tracer.frame.hidesAnswers;
  const neurons = shown && maps.state.value?.thumbnails;
  return neurons ? joined(neurons, inputMaps.state.value) : null;
}
