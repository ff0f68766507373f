// Edits after which the user will want to see, and go on with, what was added.

import { nodesOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { fit } from "../layout/camera.js";
import { boundsOf, contains } from "../layout/geometry.js";
import { extentOf } from "../layout/scene.js";
import { cameraOf, clearArea } from "./selectors.js";

/** @import { Network } from "../document/network.js" */
/** @import { Store } from "./store.js" */

/**
 * @param {Store} store @param {(network: Network) => Network} add
 * @param {boolean} mayZoom False where the user chose the place, and so can see it.
 */
export function addAndSelect(store, add, mayZoom = true) {
  const before = nodesOf(store.state.network);
  if (!store.edit(add)) return false;
  const added = [...nodesOf(store.state.network).keys()].filter((id) => !before.has(id));
  store.select({ nodes: added });
  if (mayZoom) reveal(store, added);
  return true;
}

/** Zooms out if any of the nodes is out of sight. @param {Store} store @param {string[]} ids */
export function reveal(store, ids) {
  const { network, viewport } = store.state;
  const area = clearArea(store.state);
  if (ids.every((id) => contains(area, network.positions.get(id) ?? { x: 0, y: 0 }))) return;

  const { zoom } = cameraOf(store.state);
  const whole = fit(extentOf(network), viewport);
  // Fitting a huge network would leave the nodes too small to find.
  const box =
    whole.zoom > zoom / 3 ? extentOf(network) : boundsOf(wiringOf(network), network.positions, ids);
  store.set({ camera: fit(box, viewport) });
}
