// The sizes of things on the canvas, in canvas units: pixels at 100% zoom.

import { gridOf, lookUp } from "../document/network.js";
import { clamp } from "../document/numbers.js";

/** @import { Network, Point } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {ReadonlyMap<string, Point>} Positions */

export const RADIUS = 36;
export const ROW_PITCH = 150;
export const COLUMN_PITCH = 300;
/** Nodes that are no further apart than this, from side to side, stand in one column. */
export const COLUMN_WIDTH = 110;

export const CELL = { halfWidth: 31, pitch: 70 };

const PICTURE_SIDE = 340;
const MAX_PIXEL_SIDE = 30;
// Beside a single column of cells stand their pictures and names.
const CELL_MARGIN = 46;
const NAME_MARGIN = 70;
// A node's label stands above its body, and its rule or slider below.
const TEXT_HALF_WIDTH = 74;
const TEXT_HEIGHT = 30;

/** How a node's layer is laid out, if it is as compact cells. @param {Wiring} wiring @param {string} id */
export function cellsOf(wiring, id) {
  return wiring.cells.size > 0 && !wiring.shapes.has(id)
    ? wiring.cells.get(wiring.layerOf.get(id) ?? -1)
    : undefined;
}

/** @param {Wiring} wiring */
export function tallestGrid({ cells }) {
  return [...cells.values()].reduce((most, { rows, pitch }) => Math.max(most, rows * pitch), 0);
}

/** Half the width and height of a node's body. @param {Wiring} wiring @param {string} id */
export function halfSize(wiring, id) {
  const shape = wiring.shapes.get(id);
  const cells = cellsOf(wiring, id);
  if (cells) return { x: CELL.halfWidth, y: cells.pitch / 2 - 2 };
  if (!shape) return wiring.layerOf.get(id) === 0 ? { x: 32, y: 26 } : { x: RADIUS, y: RADIUS };
  const { columns, rows } = gridOf(shape);
  // Beside a huge layer everything is seen from afar, and a picture must still be drawn on.
  const side = Math.max(PICTURE_SIDE, 0.55 * tallestGrid(wiring));
  const cell = Math.min((MAX_PIXEL_SIDE * side) / PICTURE_SIDE, side / Math.max(columns, rows));
  /** @type {(cells: number) => number} */
  const half = (cells) => clamp((cells * cell) / 2, 20, side / 2);
  return { x: half(columns), y: half(rows) };
}

/** @param {Point} centre @param {number} halfWidth @param {number} halfHeight @returns {Box} */
export function boxAround({ x, y }, halfWidth, halfHeight) {
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}

/** @param {Point} a @param {Point} b @returns {Box} */
export function boxBetween(a, b) {
  return unite(boxAround(a, 0, 0), boxAround(b, 0, 0));
}

/** @param {Wiring} wiring @param {Positions} positions @param {string} id */
export function bodyOf(wiring, positions, id) {
  const half = halfSize(wiring, id);
  return boxAround(lookUp(positions, id), half.x, half.y);
}

/** A body with its text. @param {Wiring} wiring @param {Positions} positions @param {string} id */
export function footprintOf(wiring, positions, id) {
  const half = halfSize(wiring, id);
  const cells = cellsOf(wiring, id);
  const named = wiring.layerOf.get(id) === 0 || wiring.targetsOf.get(id)?.length === 0;
  if (cells)
    return boxAround(
      lookUp(positions, id),
      half.x + (cells.single ? CELL_MARGIN + (named ? NAME_MARGIN : 0) : 8),
      half.y + 2,
    );
  const halfHeight =
    Math.max(half.y, RADIUS) +
    TEXT_HEIGHT * (wiring.shapes.has(id) ? Math.max(1.6, half.y / 100) : 1);
  return boxAround(
    lookUp(positions, id),
    Math.max(half.x + 10, wiring.shapes.has(id) ? 130 : TEXT_HALF_WIDTH),
    halfHeight,
  );
}

/** @param {Wiring} wiring @param {Positions} positions @param {string[]} ids */
export function boundsOf(wiring, positions, ids) {
  if (ids.length === 0) return null;
  return ids.map((id) => footprintOf(wiring, positions, id)).reduce(unite);
}

/** @param {Box} a @param {Box} b @returns {Box} */
export function unite(a, b) {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** @param {Box} box @param {number} by @returns {Box} */
export function grow({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** @param {Box} box @returns {Point} */
export function centreOf({ left, top, right, bottom }) {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @param {Box} outer @param {Box} inner */
export function encloses(outer, { left, top, right, bottom }) {
  return contains(outer, { x: left, y: top }) && contains(outer, { x: right, y: bottom });
}

/** @param {Box} box @param {Point} point */
export function contains(box, { x, y }) {
  return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * How far down some new nodes must go to be clear of those already there.
 * @param {Network} network @param {Point[]} points
 */
export function freeShift(network, points) {
  if (points.length === 0) return 0;
  const ideal = points.map((point) => boxAround(point, 2 * TEXT_HALF_WIDTH, 0)).reduce(unite);
  const inTheWay = [...network.positions.values()]
    .filter(({ x }) => ideal.left < x && x < ideal.right)
    .sort((a, b) => a.y - b.y);
  let shift = 0;
  for (const { y } of inTheWay) {
    const clear = y <= ideal.top + shift - ROW_PITCH || y >= ideal.bottom + shift + ROW_PITCH;
    if (!clear) shift = y + ROW_PITCH - ideal.top;
  }
  return shift;
}

/**
 * Groups nodes that stand above one another, from left to right.
 * @param {Positions} positions @param {Iterable<string>} ids
 */
export function columnsOf(positions, ids) {
  const sorted = [...ids].sort((a, b) => lookUp(positions, a).x - lookUp(positions, b).x);
  /** @type {string[][]} */
  const columns = [];
  let previous = -Infinity;
  for (const id of sorted) {
    const { x } = lookUp(positions, id);
    if (x - previous > COLUMN_WIDTH) columns.push([]);
    columns[columns.length - 1].push(id);
    previous = x;
  }
  return columns;
}
