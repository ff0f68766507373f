// Questions about the state that many parts of the page ask.

import { memo } from "../document/memo.js";
import { isInput, isNeuron, nodeOf } from "../document/network.js";
import { withSilence } from "../document/silence.js";
import { wiringOf } from "../document/wiring.js";
import { behind, fit } from "../layout/camera.js";
import { centreOf } from "../layout/geometry.js";
import { extentOf, isDrawnWhole, sceneOf } from "../layout/scene.js";

/** @import { Network } from "../document/network.js" */
/** @import { Camera, Viewport } from "../layout/camera.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { State } from "./store.js" */

const READABLE_ZOOM = 1.35;

const fitted = memo(
  /** @type {(network: Network, viewport: Viewport, large: boolean) => Camera} */
  (network, viewport, large) => fit(extentOf(network), viewport, large ? 3 : undefined),
);

/** @param {State} state */
export function cameraOf({ camera, network, viewport, mode }) {
  return camera ?? fitted(network, viewport, mode === "present");
}

/** The part of the canvas that no toolbar covers. @param {State} state */
export function clearArea(state) {
  return behind(cameraOf(state), state.viewport.clear);
}

/** @param {State} state */
export function areaCentre(state) {
  return centreOf(clearArea(state));
}

const sceneInView = memo(
  /** @type {(network: Network, sight: string, focus: string | null) => Scene} */
  (network, sight, focus) => sceneOf(network, JSON.parse(sight), focus),
);

/** @param {State} state */
export function visibleScene(state) {
  const { nodes, wires } = state.selection;
  const focus = nodes.length === 1 ? nodes[0] : (wires[0]?.to ?? null);
  return sceneInView(state.network, JSON.stringify(sightOf(state)), focus);
}

/**
 * In whole tiles, and no more than the network covers, so that most pans and zooms change nothing.
 * @param {State} state
 */
function sightOf(state) {
  const camera = cameraOf(state);
  const extent = extentOf(state.network);
  if (!extent || isDrawnWhole(wiringOf(state.network))) return null;
  const area = behind(camera, {
    left: 0,
    top: 0,
    right: state.viewport.width,
    bottom: state.viewport.height,
  });
  const close = camera.zoom >= READABLE_ZOOM;
  const tile = (close ? 64 : 256) / 2 ** Math.round(Math.log2(camera.zoom));
  const box = {
    left: Math.max(extent.left, Math.floor(area.left / tile) * tile),
    top: Math.max(extent.top, Math.floor(area.top / tile) * tile),
    right: Math.min(extent.right, Math.ceil(area.right / tile) * tile),
    bottom: Math.min(extent.bottom, Math.ceil(area.bottom / tile) * tile),
  };
  return { box, close };
}

/** @param {State} state */
export function selectedNeurons({ network, selection }) {
  return selection.nodes.map((id) => nodeOf(network, id)).filter(isNeuron);
}

/** @param {State} state */
export function selectedInputs({ network, selection }) {
  return selection.nodes.map((id) => nodeOf(network, id)).filter(isInput);
}

/** The network that is computed and drawn: the document, less anything silenced, and with the
 * old weights while a training example plays. @param {State} state */
export function liveNetwork({ network, silenced, trainingStep, playhead }) {
  return withSilence(
    trainingStep && playhead ? withNeurons(network, trainingStep.before) : network,
    silenced,
  );
}

const withNeurons = memo(
  /** @type {(network: Network, neurons: Network["neurons"]) => Network} */
  (network, neurons) => ({ ...network, neurons }),
);
