// Moving nodes that are already placed.

import { withArrowsFollowing } from "../document/annotations.js";
import { place } from "../document/edits.js";
import { lookUp } from "../document/network.js";
import { COLUMN_PITCH, ROW_PITCH } from "./geometry.js";

/** @import { Network, Point } from "../document/network.js" */
/** @import { Positions } from "./geometry.js" */

/** @param {Network} network @param {string[]} ids @param {Point} by */
export function move(network, ids, by) {
  return placeWithArrows(
    network,
    ids.map((id) => {
      const { x, y } = lookUp(network.positions, id);
      return [id, { x: x + by.x, y: y + by.y }];
    }),
  );
}

/**
 * Lines nodes up, evenly spaced and never on top of one another.
 * @param {Network} network @param {string[]} ids @param {"column" | "row"} line
 */
export function align(network, ids, line) {
  const [along, across] = /** @type {("x" | "y")[]} */ (line === "row" ? ["x", "y"] : ["y", "x"]);
  /** @type {(id: string) => Point} */
  const at = (id) => lookUp(network.positions, id);
  const sorted = ids.toSorted((a, b) => at(a)[along] - at(b)[along]);
  const [first, last] = [at(sorted[0])[along], at(sorted[ids.length - 1])[along]];
  const least = line === "row" ? COLUMN_PITCH * 0.6 : ROW_PITCH;
  const pitch = Math.max(least, (last - first) / (ids.length - 1));
  const start = (first + last - pitch * (ids.length - 1)) / 2;
  const level = ids.reduce((sum, id) => sum + at(id)[across], 0) / ids.length;
  return placeWithArrows(
    network,
    sorted.map((id, index) => [
      id,
      { x: 0, y: 0, [along]: start + index * pitch, [across]: level },
    ]),
  );
}

/** @param {Network} network @param {[string, Point][]} places */
function placeWithArrows(network, places) {
  return withArrowsFollowing(network, place(network, places));
}

/**
 * Pulls a point into line with any other node that it nearly lines up with.
 * @param {Positions} positions @param {Set<string>} ignored @param {Point} point
 * @param {Point} reach Along each axis.
 * @returns {{point: Point, guides: Partial<Point>}}
 */
export function snap(positions, ignored, point, reach) {
  /** @type {Partial<Point>} */
  const guides = {};
  for (const axis of /** @type {const} */ (["x", "y"])) {
    let nearest = reach[axis];
    for (const [id, other] of positions) {
      const gap = Math.abs(other[axis] - point[axis]);
      if (gap < nearest && !ignored.has(id)) [nearest, guides[axis]] = [gap, other[axis]];
    }
  }
  return { point: { ...point, ...guides }, guides };
}
