// Tidy: layers from left to right, each ordered for few crossings (Sugiyama's method).

import { withAnnotationsFollowing } from "../document/annotations.js";
import { isDelay } from "../document/delays.js";
import { lookUp, nodesOf } from "../document/network.js";
import { wiresOf, wiringOf } from "../document/wiring.js";
import {
  CELL,
  COLUMN_PITCH,
  ROW_PITCH,
  boundsOf,
  cellsOf,
  freeShift,
  halfSize,
  tallestGrid,
} from "./geometry.js";

/** @import { Network, Point } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Positions } from "./geometry.js" */

/**
 * A node, or the lane that a longer wire needs to pass through a column.
 * @typedef {{id?: string, height: number, y: number, left: Slot[], right: Slot[]}} Slot
 */

const ROOMY_PITCH = 190;
const LANE_HEIGHT = 44;
const SWEEPS = 6;
// Past this many lengths of wire no crossing can be seen, so none is worth removing.
const MAX_ORDERED = 1500;

/** @param {Network} network @returns {Network} */
export function tidy(network) {
  const positions = layOut(wiringOf(network), network.positions);
  return withAnnotationsFollowing(network, { ...network, positions });
}

/** Gives a place to each node that has none. @param {Network} network @returns {Network} */
export function withPositions(network) {
  const wiring = wiringOf(network);
  if (network.positions.size === nodesOf(network).size) return network;

  const missing = [...layOut(wiring, new Map())].filter(([id]) => !network.positions.has(id));
  const shift = freeShift(
    network,
    missing.map(([, point]) => point),
  );
  const positions = new Map(network.positions);
  for (const [id, { x, y }] of missing) positions.set(id, { x, y: y + shift });
  return { ...network, positions };
}

/** @param {Wiring} wiring @param {Positions} current Its order is kept where that costs nothing. */
function layOut(wiring, current) {
  if (wiring.cells.size > 0) return layOutLarge(wiring);
  const pitch = wiring.layers.every(({ ids }) => ids.length <= 3) ? ROOMY_PITCH : ROW_PITCH;
  const columns = wiring.layers.map(({ ids }) =>
    ids.map((id, row) => {
      const height = pitch + (wiring.shapes.has(id) ? 2 * halfSize(wiring, id).y : 0);
      const y = current.get(id)?.y ?? (row - (ids.length - 1) / 2) * ROW_PITCH;
      return /** @type {Slot} */ ({ id, height, y, left: [], right: [] });
    }),
  );
  const linked = linkSlots(wiring, columns);
  for (const column of columns) stack(column.sort((a, b) => a.y - b.y));
  if (linked) {
    reduceCrossings(columns);
    straighten(columns);
  }

  /** @type {Map<string, Point>} */
  const positions = new Map();
  let x = 0;
  columns.forEach((column, index) => {
    for (const { id, y } of column) if (id) positions.set(id, { x, y: Math.round(y) || 0 });
    const overhang = (boundsOf(wiring, positions, wiring.layers[index].ids)?.right ?? x) - x;
    x += Math.round(gapAfter(column, columns[index + 1] ?? []) + Math.max(0, overhang - 74));
  });
  return positions;
}

/** Tall layers as grids of cells, in file order. @param {Wiring} wiring */
function layOutLarge(wiring) {
  /** @type {Map<string, Point>} */
  const positions = new Map();
  const tallest = tallestGrid(wiring);
  let left = 0;
  wiring.layers.forEach(({ ids }, layer) => {
    const grid = wiring.cells.get(layer);
    const cells = ids.filter((id) => cellsOf(wiring, id));
    const whole = ids.filter((id) => !cellsOf(wiring, id));
    // Beside a tall grid all is seen from afar, so they spread out to stay readable.
    const pitch = Math.max(ROW_PITCH, tallest / Math.max(whole.length, 5));
    const heights = whole.map((id) =>
      wiring.shapes.has(id) ? ROW_PITCH + 2 * halfSize(wiring, id).y : pitch,
    );
    const gridHeight = grid ? Math.min(grid.rows, cells.length) * grid.pitch : 0;
    const x =
      left + whole.reduce((widest, id) => Math.max(widest, halfSize(wiring, id).x), CELL.halfWidth);

    let top = -heights.reduce((a, b) => a + b, gridHeight) / 2;
    whole.forEach((id, index) => {
      positions.set(id, { x: Math.round(x), y: Math.round(top + heights[index] / 2) || 0 });
      top += heights[index];
    });
    cells.forEach((id, index) => {
      const { rows, pitch } = grid ?? { rows: 1, pitch: 0 };
      const [column, row] = [Math.floor(index / rows), index % rows];
      positions.set(id, {
        x: Math.round(x + column * CELL.pitch),
        y: Math.round(top + (row + 0.5) * pitch) || 0,
      });
    });
    left = (boundsOf(wiring, positions, ids)?.right ?? left) + Math.max(200, 0.27 * tallest);
  });
  return positions;
}

/**
 * Wider where more wires need room for their weights, or have far to climb.
 * @param {Slot[]} column @param {Slot[]} next
 */
function gapAfter(column, next) {
  const wires = column.reduce((count, slot) => count + slot.right.length, 0);
  const rows = Math.max(column.length, next.length);
  return Math.max(COLUMN_PITCH + Math.min(300, 6 * Math.max(0, wires - 6)), 40 * rows);
}

/**
 * Joins slots in neighbouring columns, adding lanes for wires that skip a column.
 * @param {Wiring} wiring @param {Slot[][]} columns
 * @returns {boolean} False if the network is too large for that.
 */
function linkSlots(wiring, columns) {
  if (wiring.linkCount > MAX_ORDERED) return false;
  const wires = wiresOf(wiring).filter(({ from }) => !isDelay(from));
  /** @type {(id: string) => number} */
  const layerOf = (id) => lookUp(wiring.layerOf, id);
  const lengths = wires.reduce((sum, { from, to }) => sum + layerOf(to) - layerOf(from), 0);
  if (lengths > MAX_ORDERED) return false;

  const slotOf = new Map(columns.flat().map((slot) => [slot.id, slot]));
  for (const { from, to } of wires) {
    const [source, target] = [lookUp(slotOf, from), lookUp(slotOf, to)];
    const chain = [source];
    for (let layer = layerOf(from) + 1; layer < layerOf(to); layer += 1) {
      const lane = { height: LANE_HEIGHT, y: (source.y + target.y) / 2, left: [], right: [] };
      columns[layer].push(lane);
      chain.push(lane);
    }
    chain.push(target);
    for (let index = 1; index < chain.length; index += 1) {
      chain[index - 1].right.push(chain[index]);
      chain[index].left.push(chain[index - 1]);
    }
  }
  return true;
}

/** Stands the slots one under another, centred on 0. @param {Slot[]} column */
function stack(column) {
  let top = -column.reduce((sum, slot) => sum + slot.height, 0) / 2;
  for (const slot of column) {
    slot.y = top + slot.height / 2;
    top += slot.height;
  }
}

/** @param {Slot[]} slots @param {number} otherwise */
function meanY(slots, otherwise) {
  return slots.length ? slots.reduce((sum, slot) => sum + slot.y, 0) / slots.length : otherwise;
}

/** Sorts each column by where its neighbours are, and keeps the best. @param {Slot[][]} columns */
function reduceCrossings(columns) {
  let best = columns.map((column) => [...column]);
  let fewest = countCrossings(columns);
  for (let sweep = 0; sweep < SWEEPS && fewest > 0; sweep += 1) {
    const side = sweep % 2 === 0 ? "left" : "right";
    for (const column of side === "left" ? columns : columns.toReversed()) {
      const pull = new Map(column.map((slot) => [slot, meanY(slot[side], slot.y)]));
      stack(column.sort((a, b) => lookUp(pull, a) - lookUp(pull, b)));
    }
    columns.forEach(swapNeighbours);
    const crossings = countCrossings(columns);
    if (crossings < fewest) [best, fewest] = [columns.map((column) => [...column]), crossings];
  }
  best.forEach((column, index) => stack((columns[index] = column)));
}

/** @param {Slot[]} column */
function swapNeighbours(column) {
  /** @type {(upper: Slot, lower: Slot) => number} */
  const cost = (upper, lower) =>
    crossingsOf(upper.left, lower.left) + crossingsOf(upper.right, lower.right);
  for (let row = 1; row < column.length; row += 1) {
    const [upper, lower] = [column[row - 1], column[row]];
    if (cost(lower, upper) < cost(upper, lower)) column.splice(row - 1, 2, lower, upper);
  }
  stack(column);
}

/** @param {Slot[]} upperEnds @param {Slot[]} lowerEnds */
function crossingsOf(upperEnds, lowerEnds) {
  let count = 0;
  for (const upper of upperEnds) for (const lower of lowerEnds) if (upper.y > lower.y) count += 1;
  return count;
}

/** @param {Slot[][]} columns */
function countCrossings(columns) {
  let count = 0;
  for (const column of columns) {
    /** @type {Slot[]} */
    const above = [];
    for (const slot of column) {
      count += crossingsOf(above, slot.right);
      above.push(...slot.right);
    }
  }
  return count;
}

/**
 * Moves slots level with their sources, as far as their order and heights allow.
 * Slots that would overlap are pooled, and the pool sits at the mean of where they would be.
 * @param {Slot[][]} columns
 */
function straighten(columns) {
  for (const column of columns.slice(1)) {
    /** @type {{slots: Slot[], shift: number}[]} */
    const pools = [];
    for (const slot of column) {
      let pool = { slots: [slot], shift: meanY(slot.left, slot.y) - slot.y };
      while (pools.length > 0 && pools[pools.length - 1].shift > pool.shift) {
        const [above] = pools.splice(-1);
        const slots = [...above.slots, ...pool.slots];
        const total = above.shift * above.slots.length + pool.shift * pool.slots.length;
        pool = { slots, shift: total / slots.length };
      }
      pools.push(pool);
    }
    for (const { slots, shift } of pools) for (const slot of slots) slot.y += shift;
  }
}
