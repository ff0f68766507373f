// The plain SVG that the parts of a drawing are made of.

import { centreOf } from "../layout/geometry.js";
import { h } from "../ui/dom.js";

/** @import { Point } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Path } from "../layout/routes.js" */
/** @import { Font } from "../layout/text.js" */
/** @import { Props } from "../ui/dom.js" */

// From the middle of a line to its baseline, in ems.
const BASELINE = 0.35;

/** @type {(value: number) => number} */
export const tenths = (value) => Math.round(10 * value) / 10;

/** @param {Point} point */
export function translate({ x, y }) {
  return `translate(${tenths(x)} ${tenths(y)})`;
}

/** Centred on the origin. @param {Point} half @param {number} rx @param {Props} [props] */
export function rectangle(half, rx, props = {}) {
  const [x, y] = [tenths(half.x), tenths(half.y)];
  return h("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx: tenths(rx), ...props });
}

/** @param {string} text @param {Font} font @param {Point} middle @param {Props} [props] */
export function textAt(text, { size, bold }, { x, y }, props = {}) {
  const place = { x: tenths(x) || undefined, y: tenths(y + BASELINE * size) };
  return h(
    "text",
    { ...place, "font-size": size, "font-weight": bold ? 650 : undefined, ...props },
    text,
  );
}

/** A box's middle, as seen from a node. @param {Box} box @param {Point} origin */
export function middleFrom(box, origin) {
  const { x, y } = centreOf(box);
  return { x: x - origin.x, y: y - origin.y };
}

/** @param {Box} box */
export function halfOf({ left, top, right, bottom }) {
  return { x: (right - left) / 2, y: (bottom - top) / 2 };
}

/** The outline of an arrowhead at the end of a path. @param {Path} path @param {number} size @param {number} [overshoot] */
export function arrowAt({ curves }, size, overshoot = 1) {
  const [, , handle, end] = curves[curves.length - 1];
  const angle = Math.atan2(end.y - handle.y, end.x - handle.x);
  /** @type {(ahead: number, aside: number) => string} */
  const corner = (ahead, aside) =>
    `${tenths(end.x + ahead * Math.cos(angle) - aside * Math.sin(angle))} ${tenths(end.y + ahead * Math.sin(angle) + aside * Math.cos(angle))}`;
  const [back, side] = [overshoot - size, 0.55 * size];
  return `M${corner(overshoot, 0)}L${corner(back, side)}L${corner(back, -side)}Z`;
}

/** Yellow as strong as a signal, or slate below zero. @param {number} signal @returns {Props} */
export function faceOf(signal) {
  return {
    class: ["face", signal < 0 && "below-zero"],
    "fill-opacity": Math.round(50 * Math.min(Math.abs(signal), 1)) / 50,
  };
}
