// Questions about the state that many parts of the page ask.

import { behind, fit } from "../model/camera.js";
import { centreOf, grow } from "../model/geometry.js";
import { memo } from "../model/memo.js";
import { isInput, isNeuron, nodeOf } from "../model/network.js";
import { extentOf, sceneOf } from "../model/scene.js";
import { withSilence } from "../model/silence.js";

/** @import { Camera, Viewport } from "../model/camera.js" */
/** @import { Network } from "../model/network.js" */
/** @import { Scene } from "../model/scene.js" */
/** @import { State } from "./store.js" */

const fitted = memo(
  /** @type {(network: Network, viewport: Viewport, large: boolean) => Camera} */
  (network, viewport, large) => fit(extentOf(network), viewport, large ? 3 : undefined),
);

/** @param {State} state */
export function cameraOf({ camera, network, viewport, mode }) {
  return camera ?? fitted(network, viewport, mode === "present");
}

/** The part of the canvas that no toolbar covers. @param {State} state */
export function clearView(state) {
  return behind(cameraOf(state), state.viewport.clear);
}

/** @param {State} state */
export function viewCentre(state) {
  return centreOf(clearView(state));
}

const sceneInView = memo(
  /** @type {(network: Network, camera: Camera, viewport: Viewport, focus: string | null) => Scene} */
  (network, camera, { width, height }, focus) => {
    const view = behind(camera, grow({ left: 0, top: 0, right: width, bottom: height }, 50));
    return sceneOf(network, view, focus);
  },
);

/** @param {State} state */
export function visibleScene(state) {
  const { nodes, wires } = state.selection;
  const focus = nodes.length === 1 ? nodes[0] : (wires[0]?.to ?? null);
  return sceneInView(state.network, cameraOf(state), state.viewport, focus);
}

/** @param {State} state */
export function selectedNeurons({ network, selection }) {
  return selection.nodes.map((id) => nodeOf(network, id)).filter(isNeuron);
}

/** @param {State} state */
export function selectedInputs({ network, selection }) {
  return selection.nodes.map((id) => nodeOf(network, id)).filter(isInput);
}

/** The network that is computed and drawn: the document, less anything silenced. @param {State} state */
export function liveNetwork({ network, silenced }) {
  return withSilence(network, silenced);
}
