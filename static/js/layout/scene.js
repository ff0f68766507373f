// What is worth drawing, given the network and the view. A person can read about 300 wires;
// past that, bundles are bands and crowds are specks, so a frame's cost does not grow with them.

import { memo } from "../document/memo.js";
import { asList, lookUp, nodeOf } from "../document/network.js";
import { READABLE_WIRES, wiresOf, wiringOf } from "../document/wiring.js";
import { boxAround, centreOf, distance, footprintOf, overlap, unite } from "./geometry.js";
import { placeLabels } from "./labels.js";
import { bundlesOf, layerBoxes, outlineOf, readingOrder } from "./outline.js";
import { routeWires } from "./routes.js";

/** @import { Network, Neuron, Wire } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Box, Positions } from "./geometry.js" */
/** @import { Label } from "./labels.js" */
/** @import { Column } from "./outline.js" */
/** @import { Route } from "./routes.js" */

/** @typedef {Route & {label: Label}} DrawnWire */
/** @typedef {{from: number, to: number, start: Box, end: Box, count: number}} Band */
/** @typedef {{box: Box, close: boolean}} Sight The part of the canvas in view; close enough to read. */

/**
 * @typedef {object} Scene
 * @property {string[]} nodes Those drawn by themselves, in reading order.
 * @property {string[]} specks Those in sight, but too many to draw by themselves.
 * @property {DrawnWire[]} wires
 * @property {Column[]} columns
 * @property {Band[]} bands
 * @property {Box | null} bounds Of the whole network, not only of what is drawn.
 */

const MAX_NODES = 200;
const MAX_NODES_PER_LAYER = 110;
const MAX_NODES_CLOSE_UP = 500;
const MAX_WIRES_PER_BUNDLE = 64;
const STRONGEST_WIRES = 12;
const MAX_BANDS = 60;

/** @param {Wiring} wiring */
export function isDrawnWhole(wiring) {
  return (
    wiring.linkCount <= READABLE_WIRES &&
    wiring.order.size <= READABLE_WIRES &&
    wiring.cells.size === 0
  );
}

/**
 * @param {Network} network
 * @param {Sight | null} sight Null for all of it.
 * @param {string | null} focus A node that is drawn, with its strongest wires, even among many.
 * @returns {Scene}
 */
export function sceneOf(network, sight, focus) {
  const wiring = wiringOf(network);
  const { positions } = network;
  if (isDrawnWhole(wiring)) return wholeScene(wiring, positions);

  const { nodes, specks } = chooseNodes(wiring, positions, sight, focus);
  const subject = focus ?? (sight?.close ? nearest(positions, nodes, sight.box) : null);
  const strongest = subject === null ? [] : strongestWires(nodeOf(network, subject));
  const { few, many } = splitBundles(wiring);
  const others = few.filter(({ to }) => to !== subject);
  const own = few.length > others.length ? few.filter(({ to }) => to === subject) : strongest;

  const boxes = layerBoxes(wiring, positions);
  const bands = many.flatMap((bundle) => {
    const [start, end] = [boxes[bundle.from], boxes[bundle.to]];
    return start && end && (!sight || overlap(sight.box, unite(start, end)))
      ? [{ ...bundle, start, end }]
      : [];
  });
  const { columns, bounds } = outlineOf(wiring, positions);
  const inSight = columns.filter(({ box }) => !sight || overlap(sight.box, box));
  const wires = [...own, ...others];
  return {
    nodes,
    specks,
    wires: drawWires(wiring, positions, wires, nodes, sight?.close ? wires.length : own.length),
    columns: inSight.length > MAX_BANDS ? [] : inSight,
    bands: bands.length > MAX_BANDS ? [] : bands,
    bounds,
  };
}

/** @param {Network} network */
export function extentOf(network) {
  const wiring = wiringOf(network);
  return (isDrawnWhole(wiring) ? wholeScene : outlineOf)(wiring, network.positions).bounds;
}

const wholeScene = memo(
  /** @type {(wiring: Wiring, positions: Positions) => Scene} */
  (wiring, positions) => {
    const nodes = readingOrder(wiring, positions).flat();
    const routes = routeWires(wiring, positions, wiresOf(wiring), nodes);
    const labels = placeLabels(wiring, positions, routes, nodes, 0.3);
    const wires = routes.map((route, index) => ({ ...route, label: labels[index] }));
    const { columns, bounds } = outlineOf(wiring, positions);
    const extent = bounds && labels.map(({ at }) => boxAround(at, 30, 14)).reduce(unite, bounds);
    return { nodes, specks: [], wires, columns, bands: [], bounds: extent };
  },
);

/** @param {Wiring} wiring @param {Positions} positions @param {Sight | null} sight @param {string | null} focus */
function chooseNodes(wiring, positions, sight, focus) {
  const layers = readingOrder(wiring, positions).map((ids) =>
    sight ? ids.filter((id) => overlap(sight.box, footprintOf(wiring, positions, id))) : ids,
  );
  // Close up, no more cells fit in the window than can be read.
  const [maxNodes, maxPerLayer] = sight?.close
    ? [MAX_NODES_CLOSE_UP, Infinity]
    : [MAX_NODES, MAX_NODES_PER_LAYER];
  /** @type {Set<string>} */
  const single = new Set();
  const smallestFirst =
    layers.length > maxNodes && layers.flat().length > maxNodes
      ? []
      : layers.toSorted((a, b) => a.length - b.length);
  for (const ids of smallestFirst) {
    if (ids.length <= maxPerLayer && single.size + ids.length <= maxNodes)
      ids.forEach((id) => single.add(id));
  }
  if (focus !== null) single.add(focus);
  const inSight = layers.flat();
  return {
    nodes: inSight.filter((id) => single.has(id)),
    specks: inSight.filter((id) => !single.has(id)),
  };
}

/** @param {Positions} positions @param {string[]} ids @param {Box} box */
function nearest(positions, ids, box) {
  /** @type {(id: string) => number} */
  const away = (id) => distance(lookUp(positions, id), centreOf(box));
  return ids.length > 0 ? ids.reduce((a, b) => (away(a) <= away(b) ? a : b)) : null;
}

/** The wires of small bundles, which are drawn one by one, and the bundles that are bands. */
const splitBundles = memo((/** @type {Wiring} */ wiring) => {
  const bundles = bundlesOf(wiring);
  const small = bundles.filter(({ count }) => count <= MAX_WIRES_PER_BUNDLE);
  const drawn = small.reduce((sum, { count }) => sum + count, 0) <= READABLE_WIRES ? small : [];
  /** @type {Wire[]} */
  const few = drawn.flatMap((bundle) =>
    wiring.layers[bundle.to].ids.flatMap((to) =>
      lookUp(wiring.sourcesOf, to)
        .filter((from) => wiring.layerOf.get(from) === bundle.from)
        .map((from) => ({ from, to })),
    ),
  );
  return { few, many: bundles.filter((bundle) => !drawn.includes(bundle)) };
});

/**
 * Weights are written near the neuron that they belong to, and only for the first few wires.
 * @param {Wiring} wiring @param {Positions} positions @param {Wire[]} wires @param {string[]} nodes
 * @param {number} labelled
 */
function drawWires(wiring, positions, wires, nodes, labelled) {
  const routes = routeWires(wiring, positions, wires, []);
  const labels =
    labelled > 0 ? placeLabels(wiring, positions, routes.slice(0, labelled), nodes, 0.7) : [];
  return routes.map((route, index) => ({
    ...route,
    label: labels[index] ?? {
      at: route.path.points[route.path.points.length >> 1],
      share: 0.5,
      crowded: true,
    },
  }));
}

const strongestWires = memo(
  /** @type {(node: {id: string, weights?: Neuron["weights"]}) => Wire[]} */
  ({ id: to, weights }) =>
    [...(weights ?? [])]
      .map(([from, w]) => ({ from, strength: asList(w).reduce((sum, x) => sum + Math.abs(x), 0) }))
      .sort((a, b) => b.strength - a.strength)
      .slice(0, STRONGEST_WIRES)
      .map(({ from }) => ({ from, to })),
);
