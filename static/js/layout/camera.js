// Three kinds of coordinate. Positions are stored in canvas units. The drawing is laid out in
// pixels, so that its text keeps its size, and is then magnified and moved onto the screen.

import { clamp } from "../document/numbers.js";
import { boxBetween, centreOf } from "./geometry.js";

/** @import { Point } from "../document/network.js" */
/** @import { Box } from "./geometry.js" */

/**
 * screen = canvas × (zoom × stretch, zoom) + (x, y). `stretch` spreads the columns to the window.
 * @typedef {{x: number, y: number, zoom: number, stretch: number}} Camera
 */
/**
 * drawing = canvas × (across, down), and screen = drawing × magnification + the camera's (x, y).
 * @typedef {{across: number, down: number, magnification: number}} Projection
 */
/**
 * @typedef {object} Viewport
 * @property {number} width
 * @property {number} height
 * @property {Box} clear The part that is free of toolbars.
 * @property {number} presentedSize How much larger text is in Present, in an editor of this size.
 */

export const MIN_ZOOM = 0.0005;
const MAX_ZOOM = 4;
const MAX_STRETCH = 8;

/** @type {Projection} */
export const ACTUAL_SIZE = { across: 1, down: 1, magnification: 1 };

/**
 * Once every detail has room, zooming further only magnifies.
 * @param {{zoom: number, stretch: number}} camera @param {number} textSize The least magnification.
 * @returns {Projection}
 */
export function projectionOf({ zoom, stretch }, textSize) {
  const magnification = Math.max(textSize, zoom * Math.min(stretch, 1));
  /** So that float noise lays nothing out afresh. @param {number} scale */
  const steady = (scale) => Number((scale / magnification).toPrecision(12));
  return { across: steady(zoom * stretch), down: steady(zoom), magnification };
}

/** @param {Projection} projection @param {Point} point @returns {Point} */
export function project({ across, down }, { x, y }) {
  return { x: x * across, y: y * down };
}

/** @param {Projection} projection @param {Box} box @returns {Box} */
export function projectBox({ across, down }, { left, top, right, bottom }) {
  return { left: left * across, top: top * down, right: right * across, bottom: bottom * down };
}

/** @param {Camera} camera @param {Point} point @returns {Point} */
export function toCanvas({ x, y, zoom, stretch }, point) {
  return { x: (point.x - x) / (zoom * stretch), y: (point.y - y) / zoom };
}

/** @param {Camera} camera @param {Point} point @returns {Point} */
export function toScreen({ x, y, zoom, stretch }, point) {
  return { x: point.x * zoom * stretch + x, y: point.y * zoom + y };
}

/** @param {Camera} camera @param {number} dx @param {number} dy @returns {Camera} */
export function pan(camera, dx, dy) {
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/** @param {Camera} camera @param {Point} pivot Stays put on screen. @param {number} factor */
export function zoomAt(camera, pivot, factor) {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  return aim(toCanvas(camera, pivot), pivot, zoom, camera.stretch);
}

/** Fills the clear area with a part of the canvas. @param {Box} box @param {Viewport} viewport */
export function showArea(box, { clear }, maxZoom = MAX_ZOOM) {
  const across = Math.min((clear.right - clear.left) / (box.right - box.left), maxZoom);
  const zoom = clamp((clear.bottom - clear.top) / (box.bottom - box.top), MIN_ZOOM, maxZoom);
  const stretch = clamp(across / zoom, 1 / MAX_STRETCH, MAX_STRETCH);
  return aim(centreOf(box), centreOf(clear), zoom, stretch);
}

/**
 * The shortest pan that brings a box on screen into an area, or over it if it is too large.
 * @param {Camera} camera @param {Box} box @param {Box} area
 */
export function panInto(camera, box, area) {
  /** @type {(short: number, over: number) => number} */
  const shift = (short, over) => clamp(0, Math.min(short, over), Math.max(short, over));
  return pan(
    camera,
    shift(area.left - box.left, area.right - box.right),
    shift(area.top - box.top, area.bottom - box.bottom),
  );
}

/** Part of the way from one camera to another. @param {Camera} a @param {Camera} b @param {number} share */
export function blend(a, b, share) {
  /** @type {(from: number, to: number) => number} */
  const mix = (from, to) => from + (to - from) * share;
  const zoom = mix(a.zoom, b.zoom);
  const stretch = mix(a.zoom * a.stretch, b.zoom * b.stretch) / zoom;
  return { x: mix(a.x, b.x), y: mix(a.y, b.y), zoom, stretch };
}

/** The part of the canvas behind a box on screen. @param {Camera} camera @param {Box} box */
export function behind(camera, { left, top, right, bottom }) {
  return boxBetween(
    toCanvas(camera, { x: left, y: top }),
    toCanvas(camera, { x: right, y: bottom }),
  );
}

/** @param {Point} subject @param {Point} onScreen @param {number} zoom @returns {Camera} */
export function aim(subject, onScreen, zoom, stretch = 1) {
  return {
    x: onScreen.x - subject.x * zoom * stretch,
    y: onScreen.y - subject.y * zoom,
    zoom,
    stretch,
  };
}
