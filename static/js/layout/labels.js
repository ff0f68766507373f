// Where text stands: beside its node, or on its wire, and clear of everything else.

import { clamp } from "../document/numbers.js";
import { boxAround, overlap } from "./geometry.js";
import { Occupancy } from "./occupancy.js";
import { pointAlong, samplesOf } from "./routes.js";

/** @import { Body } from "./bodies.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Route } from "./routes.js" */

/** @typedef {{width: number, height: number}} Size */
/** @typedef {"above" | "below" | "lower" | "left" | "right"} Side Lower is a line further below. */
/** @typedef {{box: Box, share: number}} WireLabel `share` is how far along the wire it is. */

const SHARES = Array.from({ length: 41 }, (_, index) => 0.1 + index * 0.02);
// How far along its wire a label will go to get one other wire out from under it.
const SHARE_PER_WIRE = 0.2;
// Clear of a selection's ring, and on the right of a port.
const GAPS = { above: 4, below: 4, lower: 24, left: 9, right: 16 };

/**
 * @param {Body} body @param {Side} side @param {Size} size
 * @param {Box} extent Text above or below a node slides sideways to stay in it.
 * @returns {Box}
 */
export function boxBeside({ x, y, half }, side, { width, height }, extent) {
  const sign = side === "above" || side === "left" ? -1 : 1;
  const inside = clamp(x, extent.left + width / 2, extent.right - width / 2);
  const centre =
    side === "left" || side === "right"
      ? { x: x + sign * (half.x + GAPS[side] + width / 2), y }
      : {
          x: width < extent.right - extent.left ? inside : x,
          y: y + sign * (half.y + GAPS[side] + height / 2),
        };
  return boxAround(centre, width / 2, height / 2);
}

/**
 * One kind of text for the nodes of a layer, all on the same side. Where only a few would have
 * room, they all leave together.
 * @param {Occupancy} taken Gains them.
 * @param {{id: string, body: Body, size: Size}[]} items @param {Side[]} sides @param {Box} extent
 * @returns {[string, Box][]}
 */
export function placeBeside(taken, items, sides, extent) {
  /** @type {[string, Box][]} */
  let best = [];
  for (const side of sides) {
    /** @type {[string, Box][]} */
    const placed = [];
    for (const { id, body, size } of items) {
      const box = boxBeside(body, side, size, extent);
      const inSight = side !== "right" || box.right <= extent.right + 1;
      const free = taken.isFree(box) && !placed.some(([, other]) => overlap(box, other));
      if (inSight && free) placed.push([id, box]);
    }
    if (placed.length > best.length) best = placed;
    if (best.length === items.length) break;
  }
  if (2 * best.length <= items.length) return [];
  for (const [, box] of best) taken.add(box);
  return best;
}

/** Where wires run. @param {Route[]} routes */
export function trafficOf(routes) {
  /** @type {Occupancy<Route>} */
  const traffic = new Occupancy();
  for (const route of routes) {
    for (const at of samplesOf(route.path).points) traffic.add(boxAround(at, 0, 0), route);
  }
  return traffic;
}

/**
 * A label for each wire that has room for one.
 * @param {(box: Box) => boolean} isFree @param {Route[]} routes @param {Occupancy<Route>} traffic
 * @param {Size} size @param {number} bestShare How far along a wire is best.
 */
export function placeOnWires(isFree, routes, traffic, { width, height }, bestShare) {
  const shares = SHARES.toSorted((a, b) => Math.abs(a - bestShare) - Math.abs(b - bestShare));
  const taken = new Occupancy();

  /** @type {Map<Route, WireLabel>} */
  const labels = new Map();
  for (const route of routes) {
    let leastCost = Infinity;
    for (const share of shares) {
      const detour = Math.abs(share - bestShare);
      if (detour >= leastCost) break;
      const box = boxAround(pointAlong(route.path, share), width / 2 + 1, height / 2 + 1);
      if (!taken.isFree(box) || !isFree(box)) continue;
      const under = traffic.itemsIn(box);
      const cost = detour + SHARE_PER_WIRE * (under.size - Number(under.has(route)));
      if (cost >= leastCost) continue;
      leastCost = cost;
      labels.set(route, { box, share });
    }
    const label = labels.get(route);
    if (label) taken.add(label.box);
  }
  return labels;
}
