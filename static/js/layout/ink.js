// An image as a picture's pixels: ink is 1 and paper is 0, whatever their colours. The page does
// its own scaling down, because some browsers skip pixels, and with them thin strokes.

import { clamp } from "../document/numbers.js";
import { centringOf, penWidthOf } from "./sketch.js";

/**
 * @typedef {object} Scan An image, row by row, with values from 0 to 1.
 * @property {number[]} size Rows and columns.
 * @property {number[]} light Lightness times opacity.
 * @property {number[]} opacity
 */
/** @typedef {{x: number, y: number, scale: number}} Placing */

// Ink fainter than this at its strongest is noise on blank paper.
const FAINTEST = 0.01;
// The share of the strongest ink below which a drawing's paper counts as clean.
const SMUDGE = 0.15;
// The share of the pen's width to which thinner strokes are thickened.
const THINNEST = 0.8;

/** Adds pixels to the cells of a scan that is `factor` times smaller each way. */
export class Scanner {
  #factor;
  #size;
  #counts;
  #light;
  #opacity;

  /** @param {number} rows @param {number} columns @param {number} side The scan's, at most. */
  constructor(rows, columns, side) {
    this.#factor = Math.ceil(Math.max(rows, columns) / side);
    this.#size = [rows, columns].map((length) => Math.ceil(length / this.#factor));
    const cells = this.#size[0] * this.#size[1];
    this.#counts = new Float64Array(cells);
    this.#light = new Float64Array(cells);
    this.#opacity = new Float64Array(cells);
  }

  /**
   * @param {{data: Uint8ClampedArray, width: number, height: number}} tile
   * @param {number} top @param {number} left
   */
  add({ data, width, height }, top, left) {
    for (let y = 0, at = 0; y < height; y += 1) {
      const start = Math.floor((top + y) / this.#factor) * this.#size[1];
      for (let x = 0; x < width; x += 1, at += 4) {
        const cell = start + Math.floor((left + x) / this.#factor);
        const opacity = data[at + 3] / 255;
        const light = (0.3 * data[at] + 0.59 * data[at + 1] + 0.11 * data[at + 2]) / 255;
        this.#counts[cell] += 1;
        this.#opacity[cell] += opacity;
        this.#light[cell] += opacity * light;
      }
    }
  }

  /** @returns {Scan} */
  get scan() {
    /** @type {(sums: Float64Array) => number[]} */
    const means = (sums) => Array.from(sums, (sum, cell) => sum / this.#counts[cell]);
    return { size: this.#size, light: means(this.#light), opacity: means(this.#opacity) };
  }
}

/** @param {Scan} scan @param {{shape: number[], centre?: boolean, max?: number}} input */
export function pixelsOf(scan, { shape, centre, max = 1 }) {
  const { size } = scan;
  const { ink, tones, isDrawing } = inkOf(scan);
  const scale = Math.min(shape[0] / size[0], shape[1] / size[1]);
  const whole = { x: (shape[1] - size[1] * scale) / 2, y: (shape[0] - size[0] * scale) / 2, scale };
  let pixels = centre
    ? centred(ink, size, shape)
    : resampled(isDrawing ? ink : tones, size, shape, whole);
  // A stroke that covers only part of each pixel would fade.
  if (centre || (isDrawing && scale < 1)) pixels = stretched(pixels, largest(ink));
  return pixels.map((value) => Math.round(1000 * value * max) / 1000);
}

/**
 * A drawing is an image on even paper. Any other keeps all its `tones`, with the paper's among them.
 * @param {Scan} scan
 */
function inkOf(scan) {
  const { size, light, opacity } = scan;
  if (median(edgeOf(opacity, size)) > 0.99) return inkOnPaper(onPaper(scan, 1), size);
  // What is opaque is either the ink itself, or a card with ink on it.
  const solid = largest(opacity) / 2;
  const cells = [...opacity.keys()].filter((cell) => opacity[cell] > solid);
  const tones = cells.map((cell) => light[cell] / opacity[cell]);
  const card = median(tones);
  const marked = tones.filter((tone) => Math.abs(tone - card) > 0.2).length;
  const isCard = marked > 0.002 * cells.length && cells.length > 0.7 * areaAround(cells, size[1]);
  return isCard
    ? inkOnPaper(onPaper(scan, card), size)
    : { ink: opacity, tones: opacity, isDrawing: true };
}

/** @param {Scan} scan @param {number} paper Its lightness. */
function onPaper({ light, opacity }, paper) {
  return light.map((value, cell) => value + paper * (1 - opacity[cell]));
}

/** @param {number[]} light @param {number[]} size */
function inkOnPaper(light, size) {
  const edge = edgeOf(light, size);
  const paper = median(edge);
  const isDrawing =
    edge.filter((value) => Math.abs(value - paper) < 0.1).length > 0.8 * edge.length;
  // Ink lies on whichever side of the paper strays further from it, however dim a photograph is.
  const skew = light.reduce((sum, value) => sum + (value - paper) ** 3, 0);
  const dark = skew === 0 ? paper > 0.5 : skew < 0;
  /** @type {(value: number) => number} */
  const inkAt = (value) => (dark ? 1 - value : value);
  const blank = inkAt(paper);
  /** @type {(value: number) => number} */
  const abovePaper = (value) => Math.max(0, inkAt(value) - blank) / (1 - blank || 1);
  return { ink: light.map(abovePaper), tones: light.map(inkAt), isDrawing };
}

/**
 * Sized, centred, and as thick as the page's pen would have drawn it.
 * @param {number[]} raw @param {number[]} size @param {number[]} shape
 */
function centred(raw, size, shape) {
  const ink = stretched(raw, largest(raw)).map(
    (value) => Math.max(0, value - SMUDGE) / (1 - SMUDGE),
  );
  const placing = centringOf(ink, size, shape);
  if (!placing) return Array(shape[0] * shape[1]).fill(0);
  const lack = (THINNEST * penWidthOf(shape)) / placing.scale - strokeWidthOf(ink, size);
  const radius = Math.max(0, Math.floor(lack / 2));
  // A hairline that straddles two cells is faint in both.
  const solid = radius > 0 ? ink.map((value) => Math.min(1, 4 * value)) : ink;
  const thick = thickened(solid, size, radius);
  const grown = size.map((side) => side + 2 * radius);
  return resampled(thick, grown, shape, centringOf(thick, grown, shape) ?? placing);
}

/** A stroke's area over its length, which is half its outline. @param {number[]} ink @param {number[]} size */
function strokeWidthOf(ink, [, columns]) {
  let [area, outline] = [0, 0];
  ink.forEach((value, cell) => {
    area += value;
    outline += Math.hypot(value - (ink[cell - 1] ?? 0), value - (ink[cell - columns] ?? 0));
  });
  return (2 * area) / outline;
}

/** With a margin of the radius all round. @param {number[]} ink @param {number[]} size @param {number} radius */
function thickened(ink, [rows, columns], radius) {
  const width = columns + 2 * radius;
  const thick = Array((rows + 2 * radius) * width).fill(0);
  ink.forEach((value, cell) => {
    if (value === 0) return;
    const middle = (Math.floor(cell / columns) + radius) * width + (cell % columns) + radius;
    for (let down = -radius; down <= radius; down += 1) {
      const reach = Math.round(Math.sqrt(radius ** 2 - down ** 2));
      for (let at = middle + down * width - reach; at <= middle + down * width + reach; at += 1)
        thick[at] = Math.max(thick[at], value);
    }
  });
  return thick;
}

/**
 * Each new pixel is the mean of the area that it covers.
 * @param {number[]} values @param {number[]} size @param {number[]} shape @param {Placing} placing
 * @returns {number[]}
 */
function resampled(values, size, [rows, columns], { x, y, scale }) {
  /** @type {(start: number, length: number, limit: number) => [number, number][][]} */
  const overlaps = (start, length, limit) =>
    Array.from({ length }, (_, old) => {
      const [from, to] = [old, old + 1].map((edge) => clamp(start + edge * scale, 0, limit));
      return Array.from({ length: Math.ceil(to) - Math.floor(from) }, (__, step) => {
        const pixel = Math.floor(from) + step;
        return [pixel, Math.min(to, pixel + 1) - Math.max(from, pixel)];
      });
    });
  const [down, across] = [overlaps(y, size[0], rows), overlaps(x, size[1], columns)];
  const pixels = Array(rows * columns).fill(0);
  values.forEach((value, cell) => {
    for (const [row, height] of down[Math.floor(cell / size[1])])
      for (const [column, width] of across[cell % size[1]])
        pixels[row * columns + column] += value * height * width;
  });
  return pixels;
}

/** So that the largest is 1. @param {number[]} values @param {number} strongest Of the ink. */
function stretched(values, strongest) {
  const top = largest(values);
  return values.map((value) => (strongest < FAINTEST || top === 0 ? 0 : value / top));
}

/** @param {number[]} values @param {number[]} size */
function edgeOf(values, [, columns]) {
  return values.filter(
    (_, cell) => cell < columns || cell >= values.length - columns || (cell + 1) % columns < 2,
  );
}

/** Of the box that holds them. @param {number[]} cells In order. @param {number} columns */
function areaAround(cells, columns) {
  const across = cells.map((cell) => cell % columns);
  const [top, bottom] = [cells[0], cells[cells.length - 1]].map((cell) =>
    Math.floor(cell / columns),
  );
  return (bottom - top + 1) * (largest(across) - across.reduce((a, b) => Math.min(a, b)) + 1);
}

/** @param {number[]} values */
function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** @param {number[]} values */
function largest(values) {
  return values.reduce((a, b) => Math.max(a, b), 0);
}
