// screen = canvas × zoom + (x, y)

import { clamp } from "../document/numbers.js";
import { boxBetween, centreOf } from "./geometry.js";

/** @import { Point } from "../document/network.js" */
/** @import { Box } from "./geometry.js" */

/** @typedef {{x: number, y: number, zoom: number}} Camera */
/** @typedef {{width: number, height: number, clear: Box}} Viewport `clear` is free of toolbars. */

const MIN_ZOOM = 0.0005;
const MAX_ZOOM = 4;
const MAX_FITTED_ZOOM = 1.3;

/** @param {Camera} camera @param {Point} point @returns {Point} */
export function toCanvas({ x, y, zoom }, point) {
  return { x: (point.x - x) / zoom, y: (point.y - y) / zoom };
}

/** @param {Camera} camera @param {Point} point @returns {Point} */
export function toScreen({ x, y, zoom }, point) {
  return { x: point.x * zoom + x, y: point.y * zoom + y };
}

/** @param {Camera} camera @param {number} dx @param {number} dy @returns {Camera} */
export function pan(camera, dx, dy) {
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/** @param {Camera} camera @param {Point} pivot Stays put on screen. @param {number} factor */
export function zoomAt(camera, pivot, factor) {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  return aim(toCanvas(camera, pivot), pivot, zoom);
}

/** @param {Box | null} box @param {Viewport} viewport @returns {Camera} */
export function fit(box, { clear }, maxZoom = MAX_FITTED_ZOOM) {
  if (!box) return aim({ x: 0, y: 0 }, centreOf(clear), 1);
  const across = (clear.right - clear.left) / (box.right - box.left);
  const down = (clear.bottom - clear.top) / (box.bottom - box.top);
  const zoom = clamp(Math.min(across, down), MIN_ZOOM, maxZoom);
  return aim(centreOf(box), centreOf(clear), zoom);
}

/** The part of the canvas behind a box on screen. @param {Camera} camera @param {Box} box */
export function behind(camera, { left, top, right, bottom }) {
  return boxBetween(
    toCanvas(camera, { x: left, y: top }),
    toCanvas(camera, { x: right, y: bottom }),
  );
}

/** @param {Point} subject @param {Point} onScreen @param {number} zoom @returns {Camera} */
export function aim(subject, onScreen, zoom) {
  return { x: onScreen.x - subject.x * zoom, y: onScreen.y - subject.y * zoom, zoom };
}
