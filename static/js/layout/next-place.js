// Where a node goes when the user names no place, so that its wires will be clear.

import { isDelay } from "../document/delays.js";
import { place } from "../document/edits.js";
import { isNeuron, lookUp, nodeOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { addNode } from "./build.js";
import { COLUMN_PITCH, ROW_PITCH, boundsOf, columnsOf, freeShift } from "./geometry.js";

/** @import { Network, Point } from "../document/network.js" */

const LEAST_RUN = COLUMN_PITCH / 2;

/** Places that we chose. Moving a node gives it another, so these are still ours to change.
 * @type {WeakSet<Point>} */
const provisional = new WeakSet();

/**
 * An input goes under the last one. Neurons fill a column as tall as the one before it, and then
 * begin the next.
 * @param {Network} network @param {"input" | "neuron"} kind @param {Point} centre Of the view.
 */
export function addAtNextPlace(network, kind, centre) {
  const start = (kind === "input" ? inputPlace : neuronPlace)(network, centre);
  const added = addNode(network, kind, { x: start.x, y: start.y + freeShift(network, [start]) });
  const id = added.neurons.at(-1)?.id;
  if (kind === "neuron" && id) provisional.add(lookUp(added.positions, id));
  return added;
}

/** @param {Network} network @param {Point} centre */
function inputPlace({ inputs, neurons, positions }, centre) {
  if (inputs.length > 0) return lookUp(positions, inputs[inputs.length - 1].id);
  if (neurons.length === 0) return { x: centre.x - COLUMN_PITCH, y: centre.y - ROW_PITCH / 2 };
  const points = neurons.map(({ id }) => lookUp(positions, id));
  const first = points.reduce((a, b) => (b.x < a.x ? b : a));
  return { x: first.x - COLUMN_PITCH, y: first.y };
}

/** @param {Network} network @param {Point} centre */
function neuronPlace(network, centre) {
  const { positions } = network;
  const [last, before = []] = columnsOf(positions, positions.keys()).reverse();
  if (!last) return { x: centre.x, y: centre.y - ROW_PITCH / 2 };
  const points = last.map((id) => lookUp(positions, id));
  const top = points.reduce((a, b) => (b.y < a.y ? b : a));
  const holdsNeurons = last.some((id) => isNeuron(nodeOf(network, id)));
  if (holdsNeurons && last.length < Math.max(before.length, 2)) return top;
  return { x: columnAfter(network, last), y: holdsNeurons ? meanY(points) : top.y };
}

/** @param {Network} network @param {string[]} ids */
function columnAfter(network, ids) {
  const wiring = wiringOf(network);
  const xs = ids.map((id) => lookUp(network.positions, id).x);
  const edge = boundsOf(wiring, network.positions, ids)?.right ?? 0;
  return Math.max(xs.reduce((a, b) => Math.max(a, b)) + COLUMN_PITCH, edge + LEAST_RUN);
}

/** @param {Point[]} points */
function meanY(points) {
  return points.reduce((sum, { y }) => sum + y, 0) / points.length;
}

/**
 * A neuron that we placed, and whose wires turn out not to run from left to right, moves on past
 * its sources. One that the user placed stays.
 * @param {Network} network
 */
export function withWiresClear(network) {
  const { layers, sourcesOf } = wiringOf(network);
  return layers
    .flatMap(({ ids }) => ids)
    .reduce((placed, id) => {
      const own = lookUp(placed.positions, id);
      if (!provisional.has(own)) return placed;
      const sources = lookUp(sourcesOf, id).filter((from) => !isDelay(from));
      const points = sources.map((from) => lookUp(placed.positions, from));
      if (points.every(({ x }) => x + LEAST_RUN <= own.x)) return placed;

      const start = { x: columnAfter(placed, sources), y: meanY(points) };
      const moved = place(placed, [[id, { ...start, y: start.y + freeShift(placed, [start]) }]]);
      provisional.add(lookUp(moved.positions, id));
      return moved;
    }, network);
}
