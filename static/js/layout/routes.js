// The path of each wire. Only positions are stored, so paths are worked out from them.

import { lookUp } from "../document/network.js";
import { clamp } from "../document/numbers.js";
import {
  RADIUS,
  columnsOf,
  contains,
  distance,
  footprintOf,
  grow,
  halfSize,
  unite,
} from "./geometry.js";

/** @import { Point, Wire } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Box, Positions } from "./geometry.js" */

/** @typedef {{d: string, points: Point[], lengths: number[]}} Path */
/** @typedef {Wire & {path: Path}} Route */
/** @typedef {{bounds: Box, nodes: Box[], lanes: number[]}} Obstacles A column of nodes. */

const SAMPLE_SPACING = 14;
const LANE_SPACING = 12;
// Wires may brush the empty corners of a node's footprint.
const CORNER = 16;
const CLEARANCE = 7;

/**
 * A smooth path that is level at each of its stops.
 * @param {Point[]} stops
 * @returns {Path}
 */
export function pathThrough(stops) {
  const points = [stops[0]];
  const lengths = [0];
  /** @type {(point: Point) => string} */
  const text = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  let d = `M${text(stops[0])}`;
  for (let index = 1; index < stops.length; index += 1) {
    const [a, b] = [stops[index - 1], stops[index]];
    const backward = clamp((a.x - b.x) / 2 + Math.abs(b.y - a.y) / 3, 0, 160);
    const handle = Math.max((b.x - a.x) * 0.42, b.x - a.x < 80 ? backward : 0);
    const [c1, c2] = [
      { x: a.x + handle, y: a.y },
      { x: b.x - handle, y: b.y },
    ];
    d += `C${text(c1)} ${text(c2)} ${text(b)}`;

    const samples = clamp(Math.ceil(distance(a, b) / SAMPLE_SPACING), 4, 120);
    for (let sample = 1; sample <= samples; sample += 1) {
      const t = sample / samples;
      const s = 1 - t;
      const [wa, w1, w2, wb] = [s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t];
      const point = {
        x: wa * a.x + w1 * c1.x + w2 * c2.x + wb * b.x,
        y: wa * a.y + w1 * c1.y + w2 * c2.y + wb * b.y,
      };
      lengths.push(lengths[lengths.length - 1] + distance(points[points.length - 1], point));
      points.push(point);
    }
  }
  return { d, points, lengths };
}

/** @param {Path} path @param {number} share Of its length, from 0 to 1. @returns {Point} */
export function pointAlong({ points, lengths }, share) {
  const ideal = share * lengths[lengths.length - 1];
  let index = 1;
  while (index < lengths.length - 1 && lengths[index] < ideal) index += 1;
  const [a, b] = [points[index - 1], points[index]];
  const t = (ideal - lengths[index - 1]) / (lengths[index] - lengths[index - 1] || 1);
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

/** @param {Wiring} wiring @param {Positions} positions @param {string} id @param {1 | -1} side */
export function portOf(wiring, positions, id, side) {
  const { x, y } = lookUp(positions, id);
  return { x: x + side * halfSize(wiring, id).x, y };
}

/**
 * @param {Wiring} wiring
 * @param {Positions} positions
 * @param {Wire[]} wires
 * @param {Iterable<string>} avoided The nodes that wires should go around.
 * @returns {Route[]}
 */
export function routeWires(wiring, positions, wires, avoided) {
  const columns = columnsOf(positions, avoided).map((ids) => {
    const nodes = ids.map((id) => {
      const box = footprintOf(wiring, positions, id);
      return { ...grow(box, CLEARANCE), left: box.left + CORNER, right: box.right - CORNER };
    });
    return { bounds: nodes.reduce(unite), nodes, lanes: [] };
  });
  const landings = landingPoints(wiring, positions, wires);
  return wires.map((wire) => {
    const start = portOf(wiring, positions, wire.from, 1);
    const end = lookUp(landings, wire);
    const between = columns.filter(({ bounds }) => start.x < bounds.left && bounds.right < end.x);
    const direct = pathThrough([start, end]);
    const blocked = between.some((column) => blocks(column, direct));
    return { ...wire, path: blocked ? detour(start, end, between) : direct };
  });
}

/**
 * Fans a neuron's wires over its left side in the order they come from, so they stay apart.
 * @param {Wiring} wiring @param {Positions} positions @param {Wire[]} wires
 */
function landingPoints(wiring, positions, wires) {
  /** @type {Map<string, Wire[]>} */
  const incoming = new Map(wires.map(({ to }) => [to, []]));
  for (const wire of wires) lookUp(incoming, wire.to).push(wire);

  /** @type {Map<Wire, Point>} */
  const landings = new Map();
  for (const [to, group] of incoming) {
    const centre = lookUp(positions, to);
    const half = halfSize(wiring, to);
    const spacing = Math.min(14, (1.2 * half.y) / group.length);
    group.sort((a, b) => lookUp(positions, a.from).y - lookUp(positions, b.from).y);
    group.forEach((wire, rank) => {
      const drop = (rank - (group.length - 1) / 2) * spacing;
      const reach = half.x * Math.sqrt(1 - (drop / RADIUS) ** 2);
      landings.set(wire, { x: centre.x - reach, y: centre.y + drop });
    });
  }
  return landings;
}

/** @param {Obstacles} column @param {Path} path */
function blocks({ bounds, nodes }, path) {
  return path.points.some((at) => contains(bounds, at) && nodes.some((box) => contains(box, at)));
}

/**
 * Crosses each column level, in the free lane nearest to the straight line.
 * @param {Point} start @param {Point} end @param {Obstacles[]} columns
 */
function detour(start, end, columns) {
  const stops = [start];
  for (const { bounds, nodes, lanes } of columns) {
    const previous = stops[stops.length - 1];
    const share = ((bounds.left + bounds.right) / 2 - previous.x) / (end.x - previous.x);
    const ideal = previous.y + (end.y - previous.y) * share;
    const taken = [
      ...nodes.map(({ top, bottom }) => [top - 1, bottom + 1]),
      ...lanes.map((y) => [y - LANE_SPACING, y + LANE_SPACING]),
    ];
    const [y] = [ideal, ...taken.flat()]
      .filter((lane) => !taken.some(([top, bottom]) => top < lane && lane < bottom))
      .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
    lanes.push(y);
    stops.push({ x: bounds.left, y }, { x: bounds.right, y });
  }
  return pathThrough([...stops, end]);
}
