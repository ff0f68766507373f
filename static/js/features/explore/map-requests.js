// Asking for maps. They come as finished PNGs, so the page neither paints nor encodes them.

import { planeOf } from "../../document/categories.js";
import { computationOf } from "../../document/computation.js";
import { offeredFeatures } from "../../document/features.js";
import { rowOf } from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { THUMBNAIL_COLOURS, looksOf } from "./classes.js";
import { NO_STATE, heldState, stateField, stateKey } from "./held-state.js";
import {
  axisInputs,
  axisOf,
  heldNetwork,
  mappedNeurons,
  planeKey,
  showsThumbnails,
} from "./plane.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { State } from "./held-state.js" */
/** @import { Bounds } from "./plane.js" */
/** @import { Exploring } from "./state.js" */

/**
 * @typedef {object} DecisionMap
 * @property {string[]} ids Of one neuron, or of several classes.
 * @property {string} url
 * @property {number} low The output that is full slate.
 * @property {number} high The output that is full yellow.
 */
/** @typedef {ReadonlyMap<string, string>} Thumbnails Each node's URL. */
/** @typedef {{large: DecisionMap | null, thumbnails: Thumbnails | null}} Maps */
/** @typedef {{size: number, ids: string[], colours: string[], classes?: boolean, bounds?: Record<string, Bounds>}} Picture */
/** @typedef {{network: Network, axes: Input[], ranges: {min: number, max: number}[], state?: State}} Plane */

const MAP_SIZE = 144;
const ENLARGED_SIZE = 280;
const THUMBNAIL_SIZE = 56;
const MAX_THUMBNAILS = 100;
// Signals for one picture; past it the picture is coarser, so that it still follows edits.
const BUDGET = 2_000_000;

/**
 * The large map and the neurons' thumbnails, whichever are on show, in one request.
 * @param {Exploring} app @param {boolean} showsLarge @returns {Need<Maps> | null}
 */
export function mapsNeed(app, showsLarge) {
  const showsSmall = showsThumbnails(app);
  const plane = (showsLarge || showsSmall) && planeInView(app);
  const state = plane && heldState(app);
  if (!plane || !state) return null;
  const { network, axes } = plane;
  const large = showsLarge && largePicture(app, network, mappedNeurons(app));
  const small = showsSmall && { ...smallPicture(network, network.neurons), bounds: boundsOf(app) };
  const pictures = [large, small].filter((picture) => picture !== false);
  return {
    depends: [
      ...computationOf(network),
      ...planeKey(app, axes),
      stateKey(state),
      JSON.stringify(pictures),
    ],
    async ask() {
      const maps = await fetchMaps(app.client, { ...plane, state }, pictures);
      return {
        large: large ? maps[0][0] : null,
        thumbnails: small ? thumbnailsOf(maps[maps.length - 1]) : null,
      };
    },
  };
}

/** Of the inputs, and of the features on offer. @param {Exploring} app @returns {Need<Thumbnails> | null} */
export function inputMapsNeed(app) {
  const plane = planeInView(app);
  if (!plane) return null;
  const offered = offeredFeatures(app.doc.network);
  return {
    depends: [...planeKey(app, plane.axes), ...offered.map(({ id }) => id)],
    async ask() {
      const inputs = [...plane.network.inputs, ...offered];
      const network = { ...plane.network, inputs, neurons: [], outputs: undefined };
      const singles = inputs.filter(({ shape }) => !shape);
      const pictures = [smallPicture(network, singles)];
      const [maps] = await fetchMaps(app.client, { ...plane, network }, pictures);
      return thumbnailsOf(maps);
    },
  };
}

/** @param {Exploring} app @param {Network} network @param {string[]} ids @returns {Picture} */
export function largePicture(app, network, ids) {
  const size = affordable(network, app.shell.showsDialog("plot") ? ENLARGED_SIZE : MAP_SIZE);
  const colours = looksOf(ids.length).map(({ region }) => region);
  if (ids.length > 1) return { size, ids, colours, classes: true };
  return { size, ids, colours, bounds: boundsOf(app) };
}

/** @param {Exploring} app */
function boundsOf({ explore }) {
  return Object.fromEntries(explore.dataView().bounds ?? []);
}

/**
 * For each picture, its maps.
 * @param {Client} client @param {Plane} plane @param {Picture[]} pictures
 * @returns {Promise<DecisionMap[][]>}
 */
export async function fetchMaps(client, { network, axes, ranges, state = NO_STATE }, pictures) {
  const { origin, directions } = planeOf(network, axes);
  const request = {
    row: rowOf({ ...network, values: origin }),
    axes: axes.map(({ id }, at) => [id, ranges[at].min, ranges[at].max]),
    slopes: directions.map((slopes) => Object.fromEntries(slopes)),
    pictures,
    ...stateField(state),
  };
  /** @type {{pictures: {low: number, high: number, png: string}[][]}} */
  const reply = await client.ask("maps", request, { about: network });
  return pictures.map(({ ids, classes }, picture) =>
    reply.pictures[picture].map(({ low, high, png }, at) => ({
      ids: classes ? ids : [ids[at]],
      url: `data:image/png;base64,${png}`,
      low,
      high,
    })),
  );
}

/** @param {Exploring} app @returns {Plane | null} */
function planeInView(app) {
  const axes = axisInputs(app);
  if (axes.length < 2) return null;
  return { network: heldNetwork(app), axes, ranges: axes.map((input) => axisOf(app, input)) };
}

/** @param {Network} network @param {{id: string}[]} nodes @returns {Picture} */
function smallPicture(network, nodes) {
  const ids = nodes.slice(0, MAX_THUMBNAILS).map(({ id }) => id);
  return { size: affordable(network, THUMBNAIL_SIZE), ids, colours: THUMBNAIL_COLOURS };
}

/** @param {DecisionMap[]} maps */
function thumbnailsOf(maps) {
  return new Map(maps.map(({ ids: [id], url }) => [id, url]));
}

/** @param {Network} network @param {number} size */
function affordable(network, size) {
  const { inputCount, wireCount } = wiringOf(network);
  const cost = inputCount + network.neurons.length + wireCount / 50;
  return clamp(Math.floor(Math.sqrt(BUDGET / cost)), 8, size);
}
