// A block of numbers as a picture.

import { gridOf } from "../model/geometry.js";
import { memo } from "../model/memo.js";

/** Larger values are darker, from 0 to 1 or to the block's own extremes if they are wider. */
export const pictureUrl = memo(
  /** @type {(values: number[], shape: number[]) => string} */
  (values, shape) => {
    const { columns, rows } = gridOf(shape);
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 1);
    const image = new ImageData(columns, rows);
    values.forEach((value, index) => {
      const shade = 255 - (225 * (value - low)) / (high - low);
      image.data.set([shade, shade, shade, 255], 4 * index);
    });
    const canvas = Object.assign(document.createElement("canvas"), {
      width: columns,
      height: rows,
    });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas.toDataURL();
  },
);
