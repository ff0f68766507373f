// Loading an image file into a picture.

import { replacePicture } from "../document/edits.js";
import { Refusal } from "../document/network.js";
import { Scanner, pixelsOf } from "../layout/ink.js";

/** @import { Input } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */

const SCAN_SIDE = 256;
// A large image is read a tile at a time, because a canvas has limits.
const TILE = 1024;

/** @param {Workspace} app @param {Input & {shape: number[]}} input @param {File} file */
export function loadImage(app, input, file) {
  const { key } = app.doc;
  app.notices.attemptLater(async () => {
    const image = await createImageBitmap(file).catch(() => {
      throw new Refusal(`Cannot read ${file.name} as an image. Try a PNG or a JPEG.`);
    });
    if (app.doc.key !== key || !app.doc.network.inputs.includes(input)) return;
    const pixels = pixelsOf(scanOf(image, Math.max(SCAN_SIDE, ...input.shape)), input);
    app.doc.edit((network) => replacePicture(network, input.id, pixels));
  });
}

/** @param {ImageBitmap} image @param {number} side */
function scanOf(image, side) {
  const { width, height } = image;
  const context = new OffscreenCanvas(TILE, TILE).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Refusal("This browser cannot read images.");
  const scanner = new Scanner(height, width, side);
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE) {
      context.clearRect(0, 0, TILE, TILE);
      context.drawImage(image, -left, -top);
      const [columns, rows] = [Math.min(TILE, width - left), Math.min(TILE, height - top)];
      scanner.add(context.getImageData(0, 0, columns, rows), top, left);
    }
  }
  return scanner.scan;
}
