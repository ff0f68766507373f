// What the Explore tab asks of the engine, and what each answer depends on.

import { bytesOf } from "../../backend/encoding.js";
import { planeOf, valuesAt } from "../../document/categories.js";
import { computationOf, passOf } from "../../document/computation.js";
import { lookUp, rowOf } from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { currentChanges, nudgedOutput } from "./nudges.js";
import { axisInputs, axisOf, heldValues, shownNeuron } from "./plane.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { DecisionMap } from "../../canvas/bitmap.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { Change } from "./nudges.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {{outputs: number[], fires: boolean[]}} Answers One neuron's, to each row. */
/** @typedef {{id: string, xs: number[], ys: number[]}} ResponseCurve */

/**
 * @typedef {object} Nudged
 * @property {Change[]} changes
 * @property {number} value
 * @property {number[]} values
 * @property {number[]} step_sweep
 * @property {number[]} smooth_sweep
 * @property {number} step_output
 * @property {number} before
 * @property {number} after
 * @property {number[]} derivatives
 */

const MAP_SIZE = 96;
const THUMBNAIL_SIZE = 24;
const MAX_THUMBNAILS = 60;
// Signals for one picture; past it the picture is coarser, so that it still follows edits.
const BUDGET = 1_500_000;
const CURVE_POINTS = 161;

/**
 * @param {Client} client @param {Network} network
 * @param {number[][]} rows @param {string[]} ids All different.
 */
export async function probe(client, network, rows, ids) {
  const { outputs, fires } = await client.ask("probe", { rows, ids }, { about: network });
  /** @type {Map<string, Answers>} */
  const columns = new Map(ids.map((id, at) => [id, { outputs: outputs[at], fires: fires[at] }]));
  return columns;
}

/**
 * The shown neuron's map, and the thumbnails if they are on, in one request.
 * @param {Exploring} app
 */
export function mapsNeed(app) {
  const { network } = app.player;
  const axes = axisInputs(app);
  if (axes.length < 2 || network.neurons.length === 0) return null;
  const shown = shownNeuron(app);
  const { thumbnails } = app.explore.state;

  function ask() {
    const { inputCount, wireCount } = wiringOf(network);
    const cost = inputCount + network.neurons.length + wireCount / 50;
    const size = clamp(Math.floor(Math.sqrt(BUDGET / cost)), 8, MAP_SIZE);
    const all = network.neurons.slice(0, MAX_THUMBNAILS).map(({ id }) => id);
    const small = { size: Math.min(size, THUMBNAIL_SIZE), ids: all };
    const pictures = [{ size, ids: [shown] }, ...(thumbnails ? [small] : [])];
    return fetchMaps(app.client, network, axes, pictures);
  }

  const held = heldValues(app, axes);
  return { depends: [...computationOf(network), ...axes, shown, thumbnails, ...held], ask };
}

/**
 * @param {Client} client @param {Network} network @param {Input[]} axes
 * @param {{size: number, ids: string[]}[]} pictures
 * @returns {Promise<Map<string, DecisionMap>[]>}
 */
async function fetchMaps(client, network, axes, pictures) {
  const { origin, directions } = planeOf(network, axes);
  const request = {
    row: rowOf({ ...network, values: origin }),
    axes: axes.map(axisOf).map(({ id, min, max }) => [id, min, max]),
    slopes: directions.map((slopes) => Object.fromEntries(slopes)),
    pictures,
  };
  const reply = await client.ask("maps", request, { about: network });
  return pictures.map(({ size, ids }, picture) => {
    const maps = ids.map((id, index) => {
      const { low, high, pixels } = reply.pictures[picture][index];
      return /** @type {const} */ ([id, { low, high, size, pixels: bytesOf(pixels) }]);
    });
    return new Map(maps);
  });
}

/** The shown neuron's output along the only axis. @param {Exploring} app */
export function curveNeed(app) {
  const { network } = app.player;
  const axes = axisInputs(app);
  if (axes.length !== 1) return null;
  const [input] = axes;
  const id = shownNeuron(app);

  async function ask() {
    const { min, max } = axisOf(input);
    const xs = Array.from(
      { length: CURVE_POINTS },
      (_, at) => min + ((max - min) * at) / (CURVE_POINTS - 1),
    );
    const line = planeOf(network, axes);
    const rows = xs.map((x) => rowOf({ ...network, values: valuesAt(line, [x]) }));
    return { id, xs, ys: lookUp(await probe(app.client, network, rows, [id]), id).outputs };
  }

  return { depends: [...computationOf(network), input, id, ...heldValues(app, axes)], ask };
}

/** @param {Exploring} app @returns {Need<Nudged> | null} */
export function nudgeNeed(app) {
  const { network } = app.player;
  const { steepness } = app.explore.state;
  const [output, changes] = [nudgedOutput(app), currentChanges(app)];
  if (changes.length === 0) return null;
  return {
    depends: [...passOf(network), output, steepness, JSON.stringify(changes)],
    async ask() {
      const request = { row: rowOf(network), output, changes, steepness };
      return { ...(await app.client.ask("nudge", request, { about: network })), changes };
    },
  };
}
