// The data as two hidden neurons see it: where each point lands, and what the rest of the network
// makes of that plane.

import { ACTIVATIONS } from "../../document/activations.js";
import { computationOf } from "../../document/computation.js";
import { EMPTY, isInput, labelOf, lookUp, neuronOf, nodeOf } from "../../document/network.js";
import { roundOutwards } from "../../document/round-range.js";
import { wiringOf } from "../../document/wiring.js";
import { fetchMaps, largePicture } from "../explore/map-requests.js";
import { BINARY_RANGE, chosenOutput, classOutputs } from "../explore/plane.js";
import { probe } from "../explore/requests.js";
import { currentPoints, samplesOf } from "./data-view.js";

/** @import { Need } from "../../backend/queries.js" */
/** @import { Network, Neuron } from "../../document/network.js" */
/** @import { Scale } from "../../ui/plot.js" */
/** @import { Dot } from "../explore/classes.js" */
/** @import { DecisionMap } from "../explore/map-requests.js" */
/** @import { KeyEntry } from "../explore/square-plot.js" */
/** @import { Exploring } from "../explore/state.js" */
/** @import { ScreenState } from "./screen.js" */
/** @import { TrainingPanel } from "./state.js" */

/**
 * @typedef {object} HiddenSpace
 * @property {Scale[]} scales Across and up.
 * @property {(Dot & {row: number[]})[]} dots
 * @property {KeyEntry[]} key
 * @property {Network | null} rest What follows the two, with them as its inputs.
 * @property {DecisionMap | null} map Of the rest.
 * @property {boolean} divided Whether the map is white where its one neuron begins to fire.
 */

/** @param {Network} network */
export function hiddenNeurons(network) {
  const { outputs, softmaxGroup } = wiringOf(network);
  const last = new Set([...outputs, ...softmaxGroup]);
  return network.neurons.filter(({ id }) => !last.has(id));
}

/**
 * The user's two, or else the first of the last hidden layer that has two. None if there are fewer.
 * @param {Network} network @param {ScreenState} chosen @returns {Neuron[]}
 */
export function hiddenPair(network, { across, up }) {
  const hidden = hiddenNeurons(network);
  if (hidden.length < 2) return [];
  const { layerOf } = wiringOf(network);
  const layers = Map.groupBy(hidden, ({ id }) => lookUp(layerOf, id));
  const wide = [...layers.keys()].filter((depth) => lookUp(layers, depth).length > 1);
  const usual = layers.get(Math.max(...wide)) ?? hidden;
  const first = hidden.find(({ id }) => id === across) ?? usual[0];
  const second = hidden.find((one) => one.id === up && one !== first);
  return [first, second ?? usual[usual[0] === first ? 1 : 0]];
}

/**
 * @param {Exploring & {training: TrainingPanel}} app @param {ScreenState} state
 * @returns {Need<HiddenSpace> | null}
 */
export function hiddenSpaceNeed(app, state) {
  const { network } = app.player;
  const points = currentPoints(network, app.training);
  if (!points) return null;
  const pair = hiddenPair(network, state);
  const [output, classes] = [chosenOutput(app), classOutputs(app)];
  const shown = classes.length > 0 ? classes : [output];
  const ids = pair.map(({ id }) => id);
  const divided = shown.length === 1 && !app.explore.dataView().bounds?.has(output);
  const enlarged = app.shell.showsDialog("plot");

  return {
    depends: [...computationOf(network), points, output, enlarged, ...ids],
    async ask() {
      const { samples, key } = samplesOf(points, output);
      const rest = restAfter(network, pair, shown);
      const picture = rest && largePicture(app, rest, shown);
      const rows = samples.map(({ row }) => row);
      const answers = await probe(app.client, network, rows, ids);
      const [xs, ys] = ids.map((id) => lookUp(answers, id).outputs);
      const scales = [scaleOf(pair[0], xs), scaleOf(pair[1], ys)];
      const dots = samples.map((sample, at) => ({ ...sample, x: xs[at], y: ys[at] }));
      if (!rest || !picture) return { scales, dots, key, rest, map: null, divided: false };
      const plane = { network: rest, axes: rest.inputs, ranges: scales };
      const [[map]] = await fetchMaps(app.client, plane, [picture]);
      return { scales, dots, key, rest, map, divided };
    },
  };
}

/**
 * The neurons from a pair to some outputs, as a network with the pair as its inputs. Null if the
 * outputs hear of the inputs in any other way, since no map of the pair's plane is then true.
 * @param {Network} network @param {Neuron[]} pair @param {string[]} outputs
 * @returns {Network | null}
 */
export function restAfter(network, pair, outputs) {
  const { softmaxGroup } = wiringOf(network);
  const needed = new Set(outputs);
  for (const id of needed) {
    if (isInput(nodeOf(network, id))) return null;
    const rivals = softmaxGroup.includes(id) ? softmaxGroup : [];
    for (const from of [...neuronOf(network, id).weights.keys(), ...rivals]) {
      if (pair.every((one) => one.id !== from)) needed.add(from);
    }
  }
  const inputs = pair.map(({ id, label }) => ({ id, label }));
  return { ...EMPTY, inputs, neurons: network.neurons.filter(({ id }) => needed.has(id)), outputs };
}

/** With a margin, since many points land on a neuron's limits. @param {Neuron} neuron @param {number[]} outputs */
function scaleOf(neuron, outputs) {
  const label = `output of ${labelOf(neuron)}`;
  const { stepRule, limits } = ACTIVATIONS[neuron.activation];
  if (stepRule) return { label, ...BINARY_RANGE };
  const [low, high] =
    limits?.length === 2 ? limits : roundOutwards(Math.min(0, ...outputs), Math.max(1, ...outputs));
  const margin = high / 12 - low / 12;
  return { label, min: low - margin, max: high + margin };
}
