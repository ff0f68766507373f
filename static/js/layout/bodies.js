// The size of each node in the drawing. As the view shrinks the gaps give way first, so a node
// stays large enough to read for as long as its neighbours leave it room.

import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { clamp } from "../document/numbers.js";
import { project, projectBox } from "./camera.js";
import {
  CELL,
  COLUMN_WIDTH,
  RADIUS,
  boxAround,
  cellsOf,
  contains,
  grow,
  halfSize,
  unite,
} from "./geometry.js";
import { layerBoxes } from "./outline.js";

/** @import { Point } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Box, Positions } from "./geometry.js" */

/** @typedef {Point & {half: Point, kind: "neuron" | "input" | "cell" | "picture"}} Body */
/**
 * @typedef {object} Bodies
 * @property {(id: string) => Body} of
 * @property {(Box | null)[]} layers Around the bodies of each.
 */

/** A node larger than this has room for text below it, as well as above. */
export const SMALL_RADIUS = 25;
// The nodes of a short layer shrink this far to keep their names. In a tall one the names go first.
export const NAMED_RADIUS = 18;
const MAX_NAMED = 6;
const NAME_ROOM = 24;
const GAP = 8;
// Between columns: room for a weight, or failing that a share of the distance.
const WEIGHT_ROOM = 80;
const LEAST_SHARE_ACROSS = 0.19;
// More nodes than this are specks, whose size is not worth a search for neighbours.
const MAX_ENLARGED = 500;

/** @param {Wiring} wiring @param {Positions} positions @param {Projection} projection */
export function bodiesOf(wiring, positions, { across, down }) {
  return sizeBodies(wiring, positions, across, down);
}

/** Whether names may stand above a layer's nodes. @param {Body} body @param {number} count */
export function hasRoomAbove({ kind, half }, count) {
  return kind !== "cell" && (count <= MAX_NAMED || half.x > SMALL_RADIUS);
}

/** @param {Body} body */
export function boxOf(body) {
  return boxAround(body, body.half.x, body.half.y);
}

/** @param {number} radius A neuron's. @returns {Point} */
export function inputHalf(radius) {
  return { x: Math.min(32, radius), y: Math.min(26, 0.88 * radius) };
}

/**
 * The nearest node whose body is within `reach` of a point of the drawing.
 * @param {Bodies} bodies @param {Iterable<string>} ids @param {Point} point @param {number} reach
 */
export function nodeAt(bodies, ids, point, reach) {
  const near = [...ids].filter((id) => contains(grow(boxOf(bodies.of(id)), reach), point));
  /** @type {(id: string) => number} */
  const away = (id) => Math.hypot(bodies.of(id).x - point.x, bodies.of(id).y - point.y);
  return near.sort((a, b) => away(a) - away(b)).at(0) ?? null;
}

const sizeBodies = memo(
  /** @type {(wiring: Wiring, positions: Positions, across: number, down: number) => Bodies} */
  (wiring, positions, across, down) => {
    const projection = { across, down, magnification: 1 };
    const trueRadius = RADIUS * Math.min(across, down, 1);
    /** @type {Map<string, number>} */
    let radii = new Map();

    /** @param {string} id @returns {Body} */
    function bodyOf(id) {
      const at = project(projection, lookUp(positions, id));
      const { x, y } = halfSize(wiring, id);
      if (wiring.shapes.has(id)) {
        // A picture keeps its shape, and on a narrow screen may take some of the gap beside it.
        const scale = Math.min(down, 1.3 * across);
        return { ...at, kind: "picture", half: { x: x * scale, y: y * scale } };
      }
      const cells = cellsOf(wiring, id);
      if (cells) {
        const half = { x: cellHalfWidth(cells.single, across), y: y * Math.min(down, 1) };
        return { ...at, kind: "cell", half };
      }
      const radius = Math.max(radii.get(id) ?? 0, trueRadius);
      return wiring.layerOf.get(id) === 0
        ? { ...at, kind: "input", half: inputHalf(radius) }
        : { ...at, kind: "neuron", half: { x: radius, y: radius } };
    }

    /** @type {Map<string, Body>} */
    const known = new Map();
    /** @type {Bodies["of"]} */
    const of = (id) => known.get(id) ?? lookUp(known.set(id, bodyOf(id)), id);

    const stored = layerBoxes(wiring, positions);
    /** @param {number} layer */
    function gridBox(layer) {
      const box = projectBox(projection, /** @type {Box} */ (stored[layer]));
      const { single } = lookUp(wiring.cells, layer);
      const spare = cellHalfWidth(single, across) - CELL.halfWidth * across;
      return { ...box, left: box.left - spare, right: box.right + spare };
    }

    const plain = plainNodesOf(wiring);
    if (plain.flat().length > MAX_ENLARGED) {
      return { of, layers: stored.map((box) => box && projectBox(projection, box)) };
    }
    const pictures = [...wiring.shapes.keys()];
    const blocks = [...[...wiring.cells.keys()].map(gridBox), ...pictures.map(of).map(boxOf)];
    radii = radiiOf(plain, bodyOf, blocks, across);
    const layers = wiring.layers.map(({ ids }, layer) => {
      const boxes = wiring.cells.has(layer)
        ? [gridBox(layer), ...(layer === 0 ? pictures.map(of).map(boxOf) : [])]
        : ids.map(of).map(boxOf);
      return boxes.length > 0 ? boxes.reduce(unite) : null;
    });
    return { of, layers };
  },
);

/** @param {boolean} single Whether its layer is one column. @param {number} across */
function cellHalfWidth(single, across) {
  return CELL.halfWidth * Math.min(1, across * (single ? 1.6 : 1));
}

/** Those that are neither cells nor pictures, by layer. */
const plainNodesOf = memo((/** @type {Wiring} */ wiring) =>
  wiring.layers.map(({ ids }, layer) =>
    wiring.cells.has(layer) ? [] : ids.filter((id) => !wiring.shapes.has(id)),
  ),
);

/**
 * A layer's nodes share the radius that most have room for, so dragging one resizes no other.
 * @param {string[][]} layers @param {(id: string) => Point} centreOf @param {Box[]} blocks
 * @param {number} across
 */
function radiiOf(layers, centreOf, blocks, across) {
  const centres = new Map(layers.flat().map((id) => [id, centreOf(id)]));
  const all = [...centres.values()];
  /** @type {Map<string, number>} */
  const radii = new Map();
  for (const ids of layers) {
    const gaps = ids.map((id) =>
      gapsAround(lookUp(centres, id), all, blocks, COLUMN_WIDTH * across),
    );
    const kept = ids.length > MAX_NAMED ? SMALL_RADIUS : NAMED_RADIUS;
    const own = gaps.map(({ x, y }) =>
      Math.min(
        RADIUS,
        Math.max((x - WEIGHT_ROOM) / 2, LEAST_SHARE_ACROSS * x),
        Math.max((y - NAME_ROOM) / 2, Math.min((y - GAP) / 2, kept)),
      ),
    );
    const shared = own.sort((a, b) => a - b)[ids.length >> 1];
    ids.forEach((id, index) => {
      // In halves of a pixel, so that the slightest drag does not redraw the whole layer.
      radii.set(id, Math.floor(Math.min(2 * shared, gaps[index].nearest - 4)) / 2);
    });
  }
  return radii;
}

/**
 * How far it is to the next column, to the next node in its own, and to anything at all.
 * @param {Point} centre @param {Point[]} all @param {Box[]} blocks @param {number} columnWidth
 */
function gapsAround(centre, all, blocks, columnWidth) {
  const gaps = { x: Infinity, y: Infinity, nearest: Infinity };
  /** @type {(dx: number, dy: number) => void} */
  const note = (dx, dy) => {
    if (Math.abs(dx) > columnWidth) gaps.x = Math.min(gaps.x, Math.abs(dx));
    else gaps.y = Math.min(gaps.y, Math.abs(dy));
    gaps.nearest = Math.min(gaps.nearest, Math.sqrt(dx * dx + dy * dy));
  };
  const { x, y } = centre;
  for (const other of all) if (other !== centre) note(other.x - x, other.y - y);
  for (const { left, top, right, bottom } of blocks) {
    note(1.5 * (clamp(x, left, right) - x), 2 * (clamp(y, top, bottom) - y));
  }
  return gaps;
}
