// The parts of a drawing that are taken, so that nothing is written over anything else.

import { overlap } from "./geometry.js";

/** @import { Box } from "./geometry.js" */

const CELL = 64;

/** Finds the things in a box without looking at all of them. @template [Item=null] */
export class Occupancy {
  /** @type {Map<number, {box: Box, item: Item | undefined}[]>} */
  #cells = new Map();

  /** @param {Iterable<Box>} [boxes] */
  constructor(boxes = []) {
    for (const box of boxes) this.add(box);
  }

  /** @param {Box} box @param {Item} [item] */
  add(box, item) {
    for (const key of keysOf(box)) {
      const cell = this.#cells.get(key);
      if (cell) cell.push({ box, item });
      else this.#cells.set(key, [{ box, item }]);
    }
  }

  /** @param {Box} box */
  isFree(box) {
    return !keysOf(box).some((key) => this.#cells.get(key)?.some((one) => overlap(box, one.box)));
  }

  /** @param {Box} box */
  itemsIn(box) {
    const near = keysOf(box).flatMap((key) => this.#cells.get(key) ?? []);
    return new Set(near.filter((one) => overlap(box, one.box)).map(({ item }) => item));
  }
}

/** @param {Box} box */
function keysOf(box) {
  const [left, top] = [Math.floor(box.left / CELL), Math.floor(box.top / CELL)];
  const columns = Math.floor(box.right / CELL) - left;
  const rows = Math.floor(box.bottom / CELL) - top;
  const keys = [];
  for (let x = 0; x <= columns; x += 1) {
    for (let y = 0; y <= rows; y += 1) keys.push(((left + x) << 15) ^ (top + y));
  }
  return keys;
}
