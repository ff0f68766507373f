// The buttons that are drawn on the canvas, for the pointer and the keyboard alike.

import { addFeatureInput, changeLayerSize } from "../state/layer-commands.js";
import { pressPictureButton } from "./drawing.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Part } from "./choose.js" */

/** @param {Part | null} part */
export function isButton(part) {
  return part !== null && /^(picture-.*|more|fewer|offer)$/.test(part.name);
}

/** @param {Workspace} app @param {Part} part */
export function pressButton(app, part) {
  const { name, column, offer } = part;
  const feature = app.camera.offers.find(({ id }) => id === offer);
  if (feature) addFeatureInput(app, feature);
  else if (column) changeLayerSize(app, column, name === "more" ? 1 : -1);
  else pressPictureButton(app, part);
}
