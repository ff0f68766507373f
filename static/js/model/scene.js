// What is worth drawing, given the network and the view. A person can read about 300 wires;
// past that they are drawn as bands, so the cost of a frame does not grow with them.

import { boundsOf, boxAround, columnsOf, footprintOf, grow, overlap, unite } from "./geometry.js";
import { placeLabels } from "./labels.js";
import { memo } from "./memo.js";
import { asList, isNeuron, lookUp, nodeOf } from "./network.js";
import { routeWires } from "./routes.js";
import { wiresOf, wiringOf } from "./wiring.js";

/** @import { Box, Positions } from "./geometry.js" */
/** @import { Label } from "./labels.js" */
/** @import { Network, Wire } from "./network.js" */
/** @import { Route } from "./routes.js" */
/** @import { Wiring } from "./wiring.js" */

/** @typedef {Route & {label: Label}} DrawnWire */
/** @typedef {{name: string, layer: number, ids: string[], box: Box}} Column */
/** @typedef {{from: number, to: number, start: Box, end: Box, count: number}} Band */

/**
 * @typedef {object} Scene
 * @property {string[]} nodes In reading order, which is also the order of tab stops.
 * @property {DrawnWire[]} wires
 * @property {Column[]} columns
 * @property {Band[]} bands
 * @property {Box | null} bounds Of the whole network, not only of what is drawn.
 */

const MOST_WIRES = 300;
const MOST_NODES = 300;
const STRONGEST_WIRES = 12;
const HEADING_HEIGHT = 44;

/**
 * @param {Network} network
 * @param {Box | null} view The part of the canvas in sight, or null for all of it.
 * @param {string | null} focus A neuron whose strongest wires are drawn even among many.
 * @returns {Scene}
 */
export function sceneOf(network, view, focus) {
  const wiring = wiringOf(network);
  const { positions } = network;
  if (wiring.linkCount <= MOST_WIRES && wiring.order.size <= MOST_NODES) {
    return wholeScene(wiring, positions);
  }
  const inSight = readingOrder(wiring, positions).filter(
    (id) => !view || overlap(view, footprintOf(wiring, positions, id)),
  );
  const nodes = inSight.length <= MOST_NODES ? inSight : [];
  const wires = focus === null ? [] : strongestWires(network, focus);
  return {
    ...outline(wiring, positions),
    nodes,
    wires: drawWires(wiring, positions, wires, nodes),
    bands: bandsOf(wiring, positions),
  };
}

/** @param {Network} network */
export function extentOf(network) {
  return sceneOf(network, boxAround({ x: 0, y: 0 }, 0, 0), null).bounds;
}

const wholeScene = memo(
  /** @type {(wiring: Wiring, positions: Positions) => Scene} */
  (wiring, positions) => {
    const nodes = readingOrder(wiring, positions);
    const wires = drawWires(wiring, positions, wiresOf(wiring), nodes);
    const { columns, bounds } = outline(wiring, positions);
    const labels = wires.map(({ label }) => boxAround(label.at, 30, 14));
    return { nodes, wires, columns, bands: [], bounds: bounds && labels.reduce(unite, bounds) };
  },
);

/** Layer by layer, from top to bottom. */
export const readingOrder = memo(
  /** @type {(wiring: Wiring, positions: Positions) => string[]} */
  (wiring, positions) =>
    wiring.layers.flatMap(({ ids }) =>
      ids.toSorted((a, b) => lookUp(positions, a).y - lookUp(positions, b).y),
    ),
);

/**
 * @param {Wiring} wiring @param {Positions} positions @param {Wire[]} wires
 * @param {string[]} nodes
 */
function drawWires(wiring, positions, wires, nodes) {
  const routes = routeWires(wiring, positions, wires, nodes);
  const labels = placeLabels(wiring, positions, routes, nodes);
  return routes.map((route, index) => ({ ...route, label: labels[index] }));
}

const outline = memo(
  /** @type {(wiring: Wiring, positions: Positions) => Pick<Scene, "columns" | "bounds">} */
  (wiring, positions) => {
    const all = boundsOf(wiring, positions, [...positions.keys()]);
    if (!all) return { columns: [], bounds: null };
    const bounds = { ...grow(all, 6), top: all.top - HEADING_HEIGHT };

    /** @type {Column[]} */
    const columns = [];
    for (const ids of columnsOf(positions, positions.keys())) {
      const layer = layerShownBy(wiring, ids);
      const own = boundsOf(wiring, positions, ids);
      if (layer === null || !own) continue;
      const box = { ...bounds, left: own.left, right: own.right };
      const previous = columns.at(-1);
      if (previous && (previous.layer === layer || previous.box.right > box.left)) {
        if (previous.layer !== layer) continue;
        previous.box = unite(previous.box, box);
        previous.ids = previous.ids.concat(ids);
      } else {
        columns.push({ name: wiring.layers[layer].name, layer, ids, box });
      }
    }
    return { columns, bounds };
  },
);

/**
 * The layer that a column of nodes shows, if it is only one. Neurons that feed nothing yet
 * go along with their neighbours, so that names do not flicker while a network is wired.
 * @param {Wiring} wiring @param {string[]} ids
 */
function layerShownBy(wiring, ids) {
  const settled = ids.filter(
    (id) => wiring.layerOf.get(id) === 0 || lookUp(wiring.targetsOf, id).length > 0,
  );
  const outputs = new Set(wiring.outputs);
  const fed = ids.filter((id) => outputs.has(id) && lookUp(wiring.sourcesOf, id).length > 0);
  const layers = new Set((settled.length ? settled : fed).map((id) => lookUp(wiring.layerOf, id)));
  return layers.size === 1 ? [...layers][0] : null;
}

const bundlesOf = memo(
  /** @type {(wiring: Wiring) => {from: number, to: number, count: number}[]} */
  (wiring) =>
    wiring.layers.flatMap(({ ids }, from) => {
      /** @type {Map<number, number>} */
      const counts = new Map();
      for (const id of ids) {
        const size = (wiring.shapes.get(id) ?? []).reduce((a, b) => a * b, 1);
        for (const target of lookUp(wiring.targetsOf, id)) {
          const to = lookUp(wiring.layerOf, target);
          counts.set(to, (counts.get(to) ?? 0) + size);
        }
      }
      return [...counts].map(([to, count]) => ({ from, to, count }));
    }),
);

const bandsOf = memo(
  /** @type {(wiring: Wiring, positions: Positions) => Band[]} */
  (wiring, positions) => {
    const boxes = wiring.layers.map(({ ids }) => boundsOf(wiring, positions, ids));
    return bundlesOf(wiring).flatMap((bundle) => {
      const [start, end] = [boxes[bundle.from], boxes[bundle.to]];
      return start && end ? [{ ...bundle, start, end }] : [];
    });
  },
);

/** @param {Network} network @param {string} to @returns {Wire[]} */
function strongestWires(network, to) {
  const target = nodeOf(network, to);
  if (!isNeuron(target)) return [];
  return [...target.weights]
    .map(([from, w]) => ({ from, strength: asList(w).reduce((sum, x) => sum + Math.abs(x), 0) }))
    .sort((a, b) => b.strength - a.strength)
    .slice(0, STRONGEST_WIRES)
    .map(({ from }) => ({ from, to }));
}
