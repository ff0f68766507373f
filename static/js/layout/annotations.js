// Where the notes and arrows on the canvas stand in the drawing.

import { memo } from "../document/memo.js";
import { boxOf, nodeAt } from "./bodies.js";
import { project } from "./camera.js";
import { boxAround, centreOf, distance, grow, overlap } from "./geometry.js";
import { FONTS, heightOf, widthIn } from "./text.js";

/** @import { Annotation, Network, Point } from "../document/network.js" */
/** @import { Bodies } from "./bodies.js" */
/** @import { Projection } from "./camera.js" */
/** @import { Box } from "./geometry.js" */

/** @typedef {{lines: string[], box: Box, tip: Point | null}} PlacedAnnotation */

const MAX_WIDTH = 230;
const PADDING = { x: 3, y: 3 };
const LEAST_HALF = 9;
const GAP = 4;
const NAME_HALF = { x: 45, y: 12 };
// With more nodes than this, notes keep clear of whole layers.
const MAX_NODES_AVOIDED = 100;
/** @type {PlacedAnnotation[]} */
const NONE = [];

/**
 * Text keeps its size, so in a small view a note steps up or down rather than cover a node.
 * @param {Network} network @param {Bodies} bodies @param {Projection} projection
 * @returns {PlacedAnnotation[]}
 */
export function annotationsOf({ annotations, positions }, bodies, projection) {
  if (!annotations) return NONE;
  return place(annotations, positions, bodies, projection.across, projection.down);
}

const place = memo(
  /**
   * @param {Annotation[]} annotations @param {Network["positions"]} positions
   * @param {Bodies} bodies @param {number} across @param {number} down
   */
  (annotations, positions, bodies, across, down) => {
    const projection = { across, down, magnification: 1 };
    const ids = positions.size <= MAX_NODES_AVOIDED ? [...positions.keys()] : [];
    const solid = ids.length > 0 ? ids.map((id) => boxOf(bodies.of(id))) : bodies.layers;
    const taken = solid.flatMap((box) => (box ? [grow(box, GAP), nameRoomOver(box)] : []));
    return annotations.map((annotation) => {
      const { lines, half } = measure(annotation);
      const box = nearestFree(project(projection, annotation), half, taken);
      taken.push(box);
      const [x, y] = annotation.to ?? [];
      const aim = annotation.to && project(projection, { x, y });
      const target = aim && nodeAt(bodies, ids, aim, 0);
      const tip = target ? edgeOfNode(bodies, target, centreOf(box)) : aim;
      return { lines, box, tip: tip ?? null };
    });
  },
);

const measure = memo((/** @type {Annotation} */ { text }) => {
  const lines = text ? text.split("\n").flatMap(wrap) : [];
  const width = Math.max(0, ...lines.map((line) => widthIn(line, FONTS.annotation)));
  const half = {
    x: Math.max(LEAST_HALF, width / 2 + PADDING.x),
    y: Math.max(LEAST_HALF, (lines.length * heightOf(FONTS.annotation)) / 2 + PADDING.y),
  };
  return { lines, half };
});

/** At spaces, and within a word that is wider than a line. @param {string} text */
function wrap(text) {
  /** @param {string} line */
  const fits = (line) => widthIn(line.trimEnd(), FONTS.annotation) <= MAX_WIDTH;
  const words = text.match(/\S+\s*/g) ?? [];
  const lines = [""];
  for (const piece of words.flatMap((word) => (fits(word) ? [word] : [...word]))) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** One name without room would take its whole layer's names with it. @param {Box} body */
function nameRoomOver(body) {
  return boxAround({ x: centreOf(body).x, y: body.top - NAME_HALF.y }, NAME_HALF.x, NAME_HALF.y);
}

/** @param {Point} middle @param {Point} half @param {Box[]} taken */
function nearestFree(middle, half, taken) {
  const ideal = boxAround(middle, half.x, half.y);
  const column = taken.filter(({ left, right }) => left < ideal.right && ideal.left < right);
  const levels = column.flatMap(({ top, bottom }) => [top - half.y - 1, bottom + half.y + 1]);
  const boxes = [middle.y, ...levels]
    .sort((a, b) => Math.abs(a - middle.y) - Math.abs(b - middle.y))
    .map((y) => boxAround({ x: middle.x, y }, half.x, half.y));
  return boxes.find((box) => !column.some((other) => overlap(box, other))) ?? ideal;
}

/** @param {Bodies} bodies @param {string} id @param {Point} towards @returns {Point} */
function edgeOfNode(bodies, id, towards) {
  const body = bodies.of(id);
  if (body.kind !== "neuron") return edgeOf(grow(boxOf(body), GAP), towards);
  return along(body, towards, (body.half.x + GAP) / distance(body, towards));
}

/** Where a line from a box's middle leaves it. @param {Box} box @param {Point} towards */
export function edgeOf(box, towards) {
  const middle = centreOf(box);
  const across = (box.right - middle.x) / Math.abs(towards.x - middle.x);
  const down = (box.bottom - middle.y) / Math.abs(towards.y - middle.y);
  return along(middle, towards, Math.min(across, down));
}

/** @param {Point} from @param {Point} to @param {number} share */
function along(from, to, share) {
  const part = Math.min(share, 1);
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
}
