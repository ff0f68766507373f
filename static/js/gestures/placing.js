import { snap } from "../layout/arrange.js";
import { addNode } from "../layout/build.js";
import { freeShift } from "../layout/geometry.js";
import { addAtNextPlace } from "../layout/next-place.js";
import { addAndSelect } from "../state/commands.js";
import { nodeNear } from "../state/selectors.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const SNAP_REACH = { x: 8, y: 8 };
const ELBOW_ROOM = 24;

/** @param {Workspace} app @param {"input" | "neuron"} kind */
export function placeNext(app, kind) {
  const centre = app.camera.centre;
  addAndSelect(app, (network) => addAtNextPlace(network, kind, centre));
}

/**
 * Dragging from the palette. A plain click there is the button's own business.
 * @param {Workspace} app @param {"input" | "neuron"} kind @returns {Gesture}
 */
export function placing(app, kind) {
  /** @param {Pointer} pointer */
  function landing({ canvas, drawing, overCanvas }) {
    const { network } = app.doc;
    if (!overCanvas()) return null;
    const place = snap(network.positions, new Set(), canvas, SNAP_REACH);
    if (nodeNear(app, drawing, ELBOW_ROOM) === null) return place;
    return {
      point: { ...place.point, y: place.point.y + freeShift(network, [place.point]) },
      guides: {},
    };
  }
  return {
    drag(pointer) {
      const place = landing(pointer);
      app.drafts.set({ ghost: place && { kind, point: place.point }, guides: place?.guides ?? {} });
    },
    drop(pointer) {
      const place = landing(pointer);
      if (place) addAndSelect(app, (network) => addNode(network, kind, place.point), false);
    },
  };
}
