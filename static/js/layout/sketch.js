// Pen strokes as pixels from 0 to 1. Centring belongs here, with the drawing tool, so that a
// picture's value is always exactly what the network gets.

import { clamp, clean } from "../document/numbers.js";
import { boxAround, centreOf, unite } from "./geometry.js";

/** @import { Input, Node, Point } from "../document/network.js" */

// As in MNIST: a digit fits 20 of 28 pixels, with its centre of mass in the middle.
const DIGIT_SHARE = 20 / 28;
const PEN_SHARE = 0.09;

/** The strokes behind a centred picture, for as long as its value is in use. @type {WeakMap<number[], Point[][]>} */
const strokesBehind = new WeakMap();

/** @param {Node} node @returns {node is Input & {shape: number[]}} */
export function isDrawable(node) {
  return "shape" in node && node.shape?.length === 2;
}

/** @param {number[]} values */
export function strokesOf(values) {
  return strokesBehind.get(values);
}

/** In pixels. @param {number[]} shape */
export function penWidthOf(shape) {
  return Math.max(1.1, PEN_SHARE * Math.min(...shape));
}

/**
 * A centred picture that was not drawn here, such as a case, is replaced by a new drawing.
 * @param {Input & {shape: number[]}} input @param {number[]} before @param {Point[]} stroke In pixels.
 */
export function withStroke({ shape, centre, max = 1 }, before, stroke) {
  /** @type {(ink: number) => number} */
  const valueOf = (ink) => clean(ink * max);
  if (!centre)
    return inked(
      before.map(() => 0),
      shape,
      [stroke],
    ).map((ink, at) => (ink ? Math.max(before[at], valueOf(ink)) : before[at]));

  const [rows, columns] = shape;
  const strokes = [...(strokesOf(before) ?? []), stroke];
  const box = strokes
    .flat()
    .map((point) => boxAround(point, 0, 0))
    .reduce(unite);
  const room = shape.map((side) => Math.max(side * DIGIT_SHARE - penWidthOf(shape), 0.1));
  // The start of a stroke is not blown up to fill the picture.
  const scale = Math.min(room[0] / (box.bottom - box.top), room[1] / (box.right - box.left), 8);
  const middle = centreOf(box);
  /** @type {(to: Point) => number[]} */
  const drawnAt = (to) =>
    inked(
      Array(rows * columns).fill(0),
      shape,
      strokes.map((points) =>
        points.map(({ x, y }) => ({
          x: (x - middle.x) * scale + to.x,
          y: (y - middle.y) * scale + to.y,
        })),
      ),
    );
  const mass = centreOfMass(drawnAt({ x: columns / 2, y: rows / 2 }), shape);
  const values = drawnAt({ x: columns - mass.x, y: rows - mass.y });
  if (max !== 1) values.forEach((ink, at) => (values[at] = valueOf(ink)));
  strokesBehind.set(values, strokes);
  return values;
}

/** @param {number[]} values Is drawn on. @param {number[]} shape @param {Point[][]} strokes */
function inked(values, [rows, columns], strokes) {
  const radius = penWidthOf([rows, columns]) / 2;
  const blur = Math.max(1, radius * 0.7);
  for (const points of strokes) {
    points.forEach((b, index) => {
      const a = points[Math.max(index - 1, 0)];
      const [dx, dy] = [b.x - a.x, b.y - a.y];
      const reach = radius + blur;
      const [left, right] = [
        Math.max(0, Math.floor(Math.min(a.x, b.x) - reach)),
        Math.min(columns, Math.max(a.x, b.x) + reach),
      ];
      const [top, bottom] = [
        Math.max(0, Math.floor(Math.min(a.y, b.y) - reach)),
        Math.min(rows, Math.max(a.y, b.y) + reach),
      ];
      for (let row = top; row < bottom; row += 1) {
        for (let column = left; column < right; column += 1) {
          const [x, y] = [column + 0.5 - a.x, row + 0.5 - a.y];
          const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0, 1);
          const away = Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2);
          const ink = Math.round(100 * clamp((radius - away) / blur + 0.5, 0, 1)) / 100;
          if (ink > values[row * columns + column]) values[row * columns + column] = ink;
        }
      }
    });
  }
  return values;
}

/** @param {number[]} values @param {number[]} shape @returns {Point} */
function centreOfMass(values, [rows, columns]) {
  let [mass, x, y] = [0, 0, 0];
  values.forEach((ink, index) => {
    mass += ink;
    x += ink * ((index % columns) + 0.5);
    y += ink * (Math.floor(index / columns) + 0.5);
  });
  return mass > 0 ? { x: x / mass, y: y / mass } : { x: columns / 2, y: rows / 2 };
}

/**
 * Where the inked part of a larger bitmap should be drawn, to be sized and centred likewise.
 * @param {number[]} values @param {number[]} from Its shape. @param {number[]} to The picture's.
 * @returns {{x: number, y: number, scale: number} | null} Null if it is blank.
 */
export function centringOf(values, from, to) {
  const ink = values.flatMap((value, index) =>
    value > 0.3
      ? [boxAround({ x: (index % from[1]) + 0.5, y: Math.floor(index / from[1]) + 0.5 }, 0.5, 0.5)]
      : [],
  );
  if (ink.length === 0) return null;
  const box = ink.reduce(unite);
  const scale =
    DIGIT_SHARE * Math.min(to[0] / (box.bottom - box.top), to[1] / (box.right - box.left));
  const mass = centreOfMass(values, from);
  return { x: to[1] / 2 - mass.x * scale, y: to[0] / 2 - mass.y * scale, scale };
}
