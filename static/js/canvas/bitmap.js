// Numbers as pictures.

import { memo } from "../document/memo.js";
import { gridOf } from "../document/network.js";

/**
 * @param {number} columns @param {number} rows
 * @param {(index: number) => number} colourAt As 0xAABBGGRR.
 */
function paint(columns, rows, colourAt) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index += 1) pixels[index] = colourAt(index);
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** From white, at 0, to a colour, at 1. @param {number[]} colour @param {number} share */
function tint([red, green, blue], share) {
  /** @type {(full: number) => number} */
  const mix = (full) => Math.round(255 + (full - 255) * share);
  return (255 << 24) | (mix(blue) << 16) | (mix(green) << 8) | mix(red);
}

// Pictures keep their colours in the dark theme, as a printed figure would.
const INK = [29, 35, 46];
const BLUE = [33, 102, 172];
const ORANGE = [200, 80, 27];

/** Larger values are darker, from 0 to 1 or to the block's own extremes if they are wider. */
export const pictureUrl = memo(
  /** @type {(values: number[], shape: number[]) => string} */
  (values, shape) => {
    const { columns, rows } = gridOf(shape);
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 1);
    return paint(columns, rows, (index) => tint(INK, (values[index] - low) / (high - low)));
  },
);

/** Positive is blue and negative is orange; the largest either way has the full colour. */
export const signedUrl = memo(
  /** @type {(values: number[], shape: number[]) => string} */
  (values, shape) => {
    const { columns, rows } = gridOf(shape);
    const largest = values.reduce((a, b) => Math.max(a, Math.abs(b)), 0) || 1;
    return paint(columns, rows, (index) =>
      tint(values[index] < 0 ? ORANGE : BLUE, Math.abs(values[index] / largest) ** 0.75),
    );
  },
);
