// Where each wire's weight is written: clear of nodes and other weights.

import {
  MAP_THUMBNAIL,
  bodyOf,
  boxAround,
  cellsOf,
  centreOf,
  footprintOf,
  grow,
  overlap,
} from "./geometry.js";
import { pointAlong } from "./routes.js";

/** @import { Point } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Box, Positions } from "./geometry.js" */
/** @import { Route } from "./routes.js" */

/** @typedef {{at: Point, share: number, crowded: boolean}} Label Crowded: no room was found. */

// Every label gets the same room whatever it says, so none jumps while a weight is scrubbed.
const HALF_WIDTH = 27;
const HALF_HEIGHT = 12;
const SHARES = Array.from({ length: 39 }, (_, index) => 0.12 + index * 0.02);
// How far along its wire a label will go to get one other wire out from under it.
const SHARE_PER_WIRE = 0.2;
const CELL = 64;

/** Finds the things near a box without looking at all of them. @template Item */
class Grid {
  /** @type {Map<number, Item[]>} */
  #cells = new Map();

  /** @param {Box} box @param {(key: number) => void} visit */
  #cover(box, visit) {
    const [left, top] = [Math.floor(box.left / CELL), Math.floor(box.top / CELL)];
    const columns = Math.floor(box.right / CELL) - left;
    const rows = Math.floor(box.bottom / CELL) - top;
    for (let x = 0; x <= columns; x += 1) {
      for (let y = 0; y <= rows; y += 1) visit(((left + x) << 15) ^ (top + y));
    }
  }

  /** @param {Box} box @param {Item} item */
  add(box, item) {
    this.#cover(box, (key) => {
      const cell = this.#cells.get(key);
      if (cell) cell.push(item);
      else this.#cells.set(key, [item]);
    });
  }

  /** @param {Box} box @param {(item: Item) => void} visit */
  near(box, visit) {
    this.#cover(box, (key) => this.#cells.get(key)?.forEach(visit));
  }
}

/**
 * @param {Wiring} wiring @param {Positions} positions @param {Route[]} routes
 * @param {Iterable<string>} nodeIds @param {number} bestShare How far along a wire is best.
 * @returns {Label[]} One for each route.
 */
export function placeLabels(wiring, positions, routes, nodeIds, bestShare) {
  const shares = SHARES.toSorted((a, b) => Math.abs(a - bestShare) - Math.abs(b - bestShare));
  /** @type {Grid<Box>} */
  const taken = new Grid();
  for (const id of nodeIds) {
    if (cellsOf(wiring, id)) {
      const cell = footprintOf(wiring, positions, id);
      taken.add(cell, cell);
      continue;
    }
    const body = grow(bodyOf(wiring, positions, id), 10);
    const footprint = footprintOf(wiring, positions, id);
    const above = { ...footprint, bottom: body.top + 6 };
    const below = { ...footprint, top: body.bottom - 6 };
    const { x, y } = centreOf(body);
    const [left, top] = [x + MAP_THUMBNAIL.x, y + MAP_THUMBNAIL.y];
    const map = {
      left,
      top,
      right: left + MAP_THUMBNAIL.width,
      bottom: top + MAP_THUMBNAIL.height,
    };
    for (const box of [body, above, below, ...(wiring.layerOf.get(id) ? [map] : [])])
      taken.add(box, box);
  }
  /** @type {Grid<{at: Point, route: Route}>} */
  const traffic = new Grid();
  for (const route of routes) {
    for (const at of route.path.points) traffic.add(boxAround(at, 0, 0), { at, route });
  }

  return routes.map((route) => {
    let best = { at: pointAlong(route.path, bestShare), share: bestShare, crowded: true };
    let leastCost = Infinity;
    for (const share of shares) {
      const detour = Math.abs(share - bestShare);
      if (detour >= leastCost) break;
      const at = pointAlong(route.path, share);
      const box = boxAround(at, HALF_WIDTH, HALF_HEIGHT);
      if (isTaken(taken, box)) continue;
      const cost = detour + SHARE_PER_WIRE * wiresUnder(traffic, box, route);
      if (cost < leastCost) [best, leastCost] = [{ at, share, crowded: false }, cost];
    }
    const box = boxAround(best.at, HALF_WIDTH, HALF_HEIGHT);
    if (!best.crowded) taken.add(box, box);
    return best;
  });
}

/** @param {Grid<Box>} taken @param {Box} box */
function isTaken(taken, box) {
  let found = false;
  taken.near(box, (other) => (found ||= overlap(box, other)));
  return found;
}

/** @param {Grid<{at: Point, route: Route}>} traffic @param {Box} box @param {Route} own */
function wiresUnder(traffic, box, own) {
  const others = new Set();
  traffic.near(box, ({ at, route }) => {
    const inside = box.left < at.x && at.x < box.right && box.top < at.y && at.y < box.bottom;
    if (inside && route !== own) others.add(route);
  });
  return others.size;
}
