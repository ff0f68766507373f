// Numbers as pictures.

import { memo } from "../document/memo.js";
import { gridOf } from "../document/network.js";

/** @typedef {{low: number, high: number, size: number, pixels: Uint8Array}} DecisionMap */

const FIRES = 128; // in a decision map, added to a level of 0 to 127

/**
 * @param {number} columns @param {number} rows
 * @param {(index: number) => number} colourAt As 0xAABBGGRR.
 */
function paint(columns, rows, colourAt, canvas = document.createElement("canvas")) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index += 1) pixels[index] = colourAt(index);
  // Setting a size clears the canvas, even if it has that size already.
  if (canvas.width !== columns) canvas.width = columns;
  if (canvas.height !== rows) canvas.height = rows;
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
const GREY = [130, 138, 154];
const YELLOW = [255, 201, 51];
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

/**
 * Yellow where the output is high, grey where it is negative, with an edge where firing ends.
 * @param {DecisionMap} map @param {HTMLCanvasElement} [canvas]
 */
function paintMap({ low, high, size, pixels }, canvas) {
  const zero = (127 * -low) / (high - low || 1);
  const shades = Array.from({ length: FIRES }, (_, level) =>
    level >= zero
      ? tint(YELLOW, (level - zero) / (127 - zero || 1))
      : tint(GREY, (0.6 * (zero - level)) / zero),
  );
  const edgeColour = tint(INK, 0.55);
  /** @type {(index: number) => number} */
  const colourAt = (index) => {
    const beside = index % size === 0 ? index : index - 1;
    const above = index < size ? index : index - size;
    const edge = ((pixels[index] ^ pixels[beside]) | (pixels[index] ^ pixels[above])) & FIRES;
    return edge ? edgeColour : shades[pixels[index] % FIRES];
  };
  return paint(size, size, colourAt, canvas);
}

export const mapUrl = memo(/** @type {(map: DecisionMap) => string} */ (map) => paintMap(map));

/** They share a canvas, because making one costs as much as encoding a small map. */
export const mapUrls = memo(
  /** @type {(maps: Map<string, DecisionMap>) => Map<string, string>} */
  (maps) => {
    const canvas = document.createElement("canvas");
    return new Map([...maps].map(([id, map]) => [id, paintMap(map, canvas)]));
  },
);
