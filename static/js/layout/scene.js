// What is worth drawing, given the network and the view. A person can read about 300 wires;
// past that, bundles are bands and crowds are specks, so a frame's cost does not grow with them.

import { isDelay, sourceOf } from "../document/delays.js";
import { memo } from "../document/memo.js";
import { asList, lookUp, nodeOf } from "../document/network.js";
import { READABLE_WIRES, wiresOf, wiringOf } from "../document/wiring.js";
import { bodiesOf } from "./bodies.js";
import { projectBox } from "./camera.js";
import { CONSTANT, constantsOf } from "./extras.js";
import { centreOf, columnsOf, distance, footprintOf, overlap, unite } from "./geometry.js";
import { loopsOf, withCaption } from "./loops.js";
import { bundlesOf, layerBoxes, layerColumns, readingOrder } from "./outline.js";
import { routeWires } from "./routes.js";

/** @import { Network, Neuron, Wire } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Bodies, Body } from "./bodies.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Box, Positions } from "./geometry.js" */
/** @import { Loops } from "./loops.js" */
/** @import { Column } from "./outline.js" */
/** @import { Route } from "./routes.js" */

/** @typedef {{from: number, to: number, start: Box, end: Box, count: number}} Band */
/** @typedef {{box: Box, close: boolean}} Sight The part of the canvas in view; close enough to read. */

/**
 * All but the text, in the drawing's pixels.
 * @typedef {object} Scene
 * @property {Projection} projection Its magnification is no part of the scene.
 * @property {Bodies} bodies
 * @property {string[]} nodes Those drawn by themselves, in reading order.
 * @property {string[]} specks Those in sight, but too many to draw by themselves.
 * @property {Route[]} wires
 * @property {(Body | null)[]} constants For each layer, the 1 that its biases are wired from.
 * @property {Column[]} columns
 * @property {Band[]} bands
 * @property {Loops} loops Their wires are among `wires`.
 * @property {string | null} subject The node whose weights are written, among too many wires.
 */

const MAX_NODES = 200;
const MAX_NODES_PER_LAYER = 110;
const MAX_NODES_CLOSE_UP = 500;
const MAX_WIRES_PER_BUNDLE = 64;
const STRONGEST_WIRES = 12;
const MAX_BANDS = 60;
const MAX_INTERLEAVED_WIRES = 1300;

/** @param {Wiring} wiring */
export function isDrawnWhole(wiring) {
  return (
    wiring.linkCount <= READABLE_WIRES &&
    wiring.order.size <= READABLE_WIRES &&
    wiring.cells.size === 0
  );
}

/**
 * @param {Network} network @param {Projection} projection
 * @param {Sight | null} sight Null for all of it.
 * @param {string | null} focus A node that is drawn, with its strongest wires, even among many.
 * @returns {Scene}
 */
export function sceneOf(network, projection, sight, focus) {
  const wiring = wiringOf(network);
  const { positions } = network;
  const biased = network.display?.bias_wires === true;
  if (isDrawnWhole(wiring)) {
    return wholeScene(wiring, positions, projection.across, projection.down, biased);
  }

  const { nodes, specks } = chooseNodes(wiring, positions, sight, focus);
  const subject = focus ?? (sight?.close ? nearest(positions, nodes, sight.box) : null);
  const strongest = subject === null ? [] : strongestWires(nodeOf(network, subject));
  const { few, many } = isInterleaved(wiring, positions)
    ? { few: wiresInto(wiring, [...nodes, ...specks]), many: [] }
    : splitBundles(wiring);
  const others = few.filter(({ to }) => to !== subject);
  const own = few.length > others.length ? few.filter(({ to }) => to === subject) : strongest;
  const wires = [...own, ...others];

  const bodies = bodiesOf(wiring, positions, projection);
  const seen = sight && projectBox(projection, sight.box);
  const bands = many.flatMap((bundle) => {
    const [start, end] = [bodies.layers[bundle.from], bodies.layers[bundle.to]];
    return start && end && (!seen || overlap(seen, unite(start, end)))
      ? [{ ...bundle, start, end }]
      : [];
  });
  const columns = layerColumns(wiring, positions).filter(
    ({ layer }) => !seen || spans(seen, bodies.layers[layer]),
  );
  const wired = biased ? [...new Set(wires.map(({ to }) => to))] : [];
  const layers = new Set(wired.map((id) => wiring.layerOf.get(id)));
  const constants = biased
    ? constantsOf(wiring, bodies).map((body, layer) => (layers.has(layer) ? body : null))
    : [];
  const loops = loopsOf(wiring, bodies, projection.across);
  const links = linksOf(wiring, bodies, constants, wires, wired);
  return {
    projection,
    bodies,
    nodes,
    specks,
    wires: [...routeWires([...links, ...loops.links], []), ...loops.routes],
    loops,
    constants,
    columns: columns.length > MAX_BANDS ? [] : columns,
    bands: bands.length > MAX_BANDS ? [] : bands,
    subject,
  };
}

const wholeScene = memo(
  /** @type {(wiring: Wiring, positions: Positions, across: number, down: number, biased: boolean) => Scene} */
  (wiring, positions, across, down, biased) => {
    const projection = { across, down, magnification: 1 };
    const bodies = bodiesOf(wiring, positions, projection);
    const layers = readingOrder(wiring, positions);
    const nodes = layers.flat();
    const constants = biased ? constantsOf(wiring, bodies) : [];
    const wired = biased ? layers.slice(1).flat() : [];
    const links = linksOf(
      wiring,
      bodies,
      constants,
      wiresOf(wiring).filter(({ from }) => !isDelay(from)),
      wired,
    );
    const loops = loopsOf(wiring, bodies, across);
    const avoided = columnsOf(positions, nodes).map((ids) => obstaclesOf(ids, bodies, loops));
    return {
      projection,
      bodies,
      nodes,
      specks: [],
      wires: [...routeWires([...links, ...loops.links], avoided), ...loops.routes],
      loops,
      constants,
      columns: layerColumns(wiring, positions),
      bands: [],
      subject: null,
    };
  },
);

/**
 * @param {Wiring} wiring @param {Bodies} bodies @param {Scene["constants"]} constants
 * @param {Wire[]} wires @param {string[]} biased The neurons whose biases are wires too.
 */
function linksOf(wiring, bodies, constants, wires, biased) {
  const biases = biased.flatMap((to) => {
    const start = constants[lookUp(wiring.layerOf, to)];
    return start ? [{ from: CONSTANT, to, start, end: bodies.of(to) }] : [];
  });
  const links = wires.map(({ from, to }) => ({
    from,
    to,
    start: bodies.of(from),
    end: bodies.of(to),
  }));
  return [...links, ...biases];
}

/** A column, with the boxes that stand over or after its nodes. @param {string[]} ids @param {Bodies} bodies @param {Loops} loops */
function obstaclesOf(ids, bodies, { boxes }) {
  const near = boxes.filter(({ wires: [{ from }], body }) => {
    const id = sourceOf(from);
    return ids.includes(id) && body.x >= bodies.of(id).x;
  });
  return [...ids.map(bodies.of), ...near.map(({ body }) => withCaption(body))];
}

/** Whether two boxes share some of their width. @param {Box} a @param {Box | null} b */
function spans(a, b) {
  return b !== null && a.left < b.right && b.left < a.right;
}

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

/** Whether most layers stand among the inputs, as when unrolled, where a band would mean nothing. */
const isInterleaved = memo(
  /** @type {(wiring: Wiring, positions: Positions) => boolean} */
  (wiring, positions) => {
    const [inputs, ...layers] = layerBoxes(wiring, positions);
    const among = layers.filter((box) => inputs && spans(inputs, box));
    return among.length > Math.max(1, layers.length / 2);
  },
);

/** None, if they are too many. @param {Wiring} wiring @param {string[]} ids @returns {Wire[]} */
function wiresInto({ sourcesOf }, ids) {
  const count = ids.reduce((sum, id) => sum + (sourcesOf.get(id)?.length ?? 0), 0);
  if (count > MAX_INTERLEAVED_WIRES) return [];
  return ids.flatMap((to) =>
    (sourcesOf.get(to) ?? []).filter((from) => !isDelay(from)).map((from) => ({ from, to })),
  );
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
        .filter((from) => wiring.layerOf.get(from) === bundle.from && !isDelay(from))
        .map((from) => ({ from, to })),
    ),
  );
  return { few, many: bundles.filter((bundle) => !drawn.includes(bundle)) };
});

const strongestWires = memo(
  /** @type {(node: {id: string, weights?: Neuron["weights"]}) => Wire[]} */
  ({ id: to, weights }) =>
    [...(weights ?? [])]
      .filter(([from]) => !isDelay(from))
      .map(([from, w]) => ({ from, strength: asList(w).reduce((sum, x) => sum + Math.abs(x), 0) }))
      .sort((a, b) => b.strength - a.strength)
      .slice(0, STRONGEST_WIRES)
      .map(({ from }) => ({ from, to })),
);
