// An image file as a picture's pixels: ink is 1 and paper is 0, whichever of them is the darker.

import { setValues } from "../document/edits.js";
import { Refusal } from "../document/network.js";
import { centringOf } from "../layout/sketch.js";

/** @import { Input } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */

const WORKING_SIDE = 256;

/** @param {Workspace} app @param {Input & {shape: number[]}} input @param {File} file */
export function loadImage(app, input, file) {
  const { key } = app.doc;
  app.notices.attemptLater(async () => {
    const image = await createImageBitmap(file).catch(() => {
      throw new Refusal(`Cannot read ${file.name} as an image. Try a PNG or a JPEG.`);
    });
    if (app.doc.key !== key || !app.doc.network.inputs.includes(input)) return;
    app.doc.edit((network) => setValues(network, [[input.id, pixelsOf(image, input)]]));
  });
}

/** @param {ImageBitmap} image @param {Input & {shape: number[]}} input */
function pixelsOf(image, { shape, centre, max = 1 }) {
  const shrink = Math.min(1, WORKING_SIDE / Math.max(image.width, image.height));
  const size = [image.height, image.width].map((side) => Math.max(1, Math.round(side * shrink)));
  const light = lightness(size, "white", (context) =>
    context.drawImage(image, 0, 0, size[1], size[0]),
  );

  const edge = light.filter(
    (_, index) => index < size[1] || index >= light.length - size[1] || (index + 1) % size[1] < 2,
  );
  const paper = edge.toSorted((a, b) => a - b)[edge.length >> 1];
  let ink = light.map((value) => (paper > 0.5 ? 1 - value : value));
  if (centre) {
    // A photograph's paper is grey and its pencil faint.
    const [low, high] = [Math.min(paper, 1 - paper), ink.reduce((a, b) => Math.max(a, b))];
    ink = ink.map((value) => Math.max(0, (value - low) / (high - low || 1) - 0.15) / 0.85);
  }

  const inkImage = new OffscreenCanvas(size[1], size[0]);
  const data = Uint8ClampedArray.from(
    ink.flatMap((value) => [255 * value, 255 * value, 255 * value, 255]),
  );
  inkImage.getContext("2d")?.putImageData(new ImageData(data, size[1]), 0, 0);
  const fitting = Math.min(shape[0] / size[0], shape[1] / size[1]);
  const whole = {
    x: (shape[1] - size[1] * fitting) / 2,
    y: (shape[0] - size[0] * fitting) / 2,
    scale: fitting,
  };
  const { x, y, scale } = (centre && centringOf(ink, size, shape)) || whole;
  const pixels = lightness(shape, "black", (context) =>
    context.drawImage(inkImage, x, y, size[1] * scale, size[0] * scale),
  );
  return pixels.map((value) => Math.round(1000 * value * max) / 1000);
}

/**
 * @param {number[]} shape @param {string} background
 * @param {(context: OffscreenCanvasRenderingContext2D) => void} draw
 */
function lightness([rows, columns], background, draw) {
  const context = new OffscreenCanvas(columns, rows).getContext("2d");
  if (!context) throw new Refusal("This browser cannot read images.");
  Object.assign(context, { fillStyle: background, imageSmoothingQuality: "high" });
  context.fillRect(0, 0, columns, rows);
  draw(context);
  const { data } = context.getImageData(0, 0, columns, rows);
  return Array.from(
    { length: rows * columns },
    (_, at) => (0.3 * data[4 * at] + 0.59 * data[4 * at + 1] + 0.11 * data[4 * at + 2]) / 255,
  );
}
