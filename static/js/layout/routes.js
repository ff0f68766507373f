// The path of each wire in the drawing. Only positions are stored, so paths follow from them.

import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { clamp } from "../document/numbers.js";
import { SMALL_RADIUS } from "./bodies.js";
import { boxAround, contains, distance, grow, unite } from "./geometry.js";

/** @import { Point, Wire } from "../document/network.js" */
/** @import { Body } from "./bodies.js" */
/** @import { Box } from "./geometry.js" */

/** @typedef {{d: string, curves: Point[][]}} Path Each curve is a cubic Bézier's four points. */
/** @typedef {Wire & {start: Body, end: Body}} Link */
/** @typedef {Wire & {path: Path}} Route */
/** @typedef {{bounds: Box, nodes: Box[], lanes: number[]}} Obstacles A column of nodes. */

const SAMPLE_SPACING = 14;
const LANE_SPACING = 12;
// A wire that has less room than this to go forward swings out first.
const LEAST_RUN = 24;

/**
 * A smooth path that is level at each of its stops.
 * @param {Point[]} stops
 * @returns {Path}
 */
export function pathThrough(stops) {
  const curves = stops.slice(1).map((b, index) => {
    const a = stops[index];
    const backward = clamp((a.x - b.x) / 2 + Math.abs(b.y - a.y) / 3, 0, 160);
    const handle = Math.max((b.x - a.x) * 0.42, b.x - a.x < LEAST_RUN ? backward : 0);
    return [a, { x: a.x + handle, y: a.y }, { x: b.x - handle, y: b.y }, b];
  });
  return pathOf(curves);
}

/** @param {Path["curves"]} curves Each begins where the last one ends. @returns {Path} */
export function pathOf(curves) {
  /** @type {(point: Point) => string} */
  const text = ({ x, y }) => `${Math.round(10 * x) / 10} ${Math.round(10 * y) / 10}`;
  const parts = curves.map(([, c1, c2, b]) => `C${text(c1)} ${text(c2)} ${text(b)}`);
  return { d: `M${text(curves[0][0])}${parts.join("")}`, curves };
}

/** Points along a path, and how far along each is. Most wires of a crowd never need them. */
export const samplesOf = memo(
  /** @type {(path: Path) => {points: Point[], lengths: number[]}} */
  ({ curves }) => {
    const points = [curves[0][0]];
    const lengths = [0];
    for (const [a, c1, c2, b] of curves) {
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
    return { points, lengths };
  },
);

/** @param {Path} path @param {number} share Of its length, from 0 to 1. @returns {Point} */
export function pointAlong(path, share) {
  const { points, lengths } = samplesOf(path);
  const ideal = share * lengths[lengths.length - 1];
  let index = 1;
  while (index < lengths.length - 1 && lengths[index] < ideal) index += 1;
  const [a, b] = [points[index - 1], points[index]];
  const t = (ideal - lengths[index - 1]) / (lengths[index] - lengths[index - 1] || 1);
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

/**
 * The nearest wire within `reach` of a point.
 * @param {Route[]} routes @param {Point} point @param {number} reach
 */
export function wireAt(routes, point, reach) {
  /** @type {Route | null} */
  let found = null;
  let nearest = reach;
  for (const route of routes) {
    const hull = route.path.curves.flat().map((corner) => boxAround(corner, 0, 0));
    if (!contains(grow(hull.reduce(unite), reach), point)) continue;
    const { points } = samplesOf(route.path);
    for (let index = 1; index < points.length; index += 1) {
      const away = distanceToSegment(point, points[index - 1], points[index]);
      if (away < nearest) [found, nearest] = [route, away];
    }
  }
  return found;
}

/** @param {Point} point @param {Point} a @param {Point} b */
function distanceToSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0;
  const share = clamp(along, 0, 1);
  return distance(point, { x: a.x + share * dx, y: a.y + share * dy });
}

/** @param {Body} body @param {1 | -1} side @returns {Point} */
export function portOf({ x, y, half }, side) {
  return { x: x + side * half.x, y };
}

/**
 * @param {Link[]} links @param {Body[][]} avoided The columns that wires should go around.
 * @returns {Route[]}
 */
export function routeWires(links, avoided) {
  const columns = avoided.map((bodies) => {
    const nodes = bodies.map(withRoomForText);
    return { bounds: nodes.reduce(unite), nodes, lanes: [] };
  });
  const landings = landingPoints(links);
  return links.map((link) => {
    const [start, end] = [portOf(link.start, 1), lookUp(landings, link)];
    const between = columns.filter(({ bounds }) => start.x < bounds.left && bounds.right < end.x);
    const direct = pathThrough([start, end]);
    const blocked = between.some((column) => blocks(column, direct));
    return { from: link.from, to: link.to, path: blocked ? detour(start, end, between) : direct };
  });
}

/** @param {Body} body */
function withRoomForText(body) {
  const { x, y } = body.half;
  const spare = clamp(x - SMALL_RADIUS, 0, 12);
  return boxAround(body, x + 4 + 1.5 * spare, y + 4 + 2 * spare);
}

/**
 * Fans a neuron's wires over its left side in the order they come from, so they stay apart.
 * @param {Link[]} links
 */
function landingPoints(links) {
  /** @type {Map<Link, Point>} */
  const landings = new Map();
  for (const group of Map.groupBy(links, ({ to }) => to).values()) {
    const { x, y, half, kind } = group[0].end;
    const spacing = Math.min(14, (group.length > 5 ? 0.6 : 1.2) * (half.y / group.length));
    group.sort((a, b) => a.start.y - b.start.y);
    group.forEach((link, rank) => {
      const drop = (rank - (group.length - 1) / 2) * spacing;
      const reach = kind === "neuron" ? Math.sqrt(half.x ** 2 - drop ** 2) : half.x;
      landings.set(link, { x: x - reach, y: y + drop });
    });
  }
  return landings;
}

/** @param {Obstacles} column @param {Path} path */
function blocks({ bounds, nodes }, path) {
  const { points } = samplesOf(path);
  return points.some((at) => contains(bounds, at) && nodes.some((box) => contains(box, at)));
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
