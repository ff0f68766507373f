import { wiringOf } from "../document/wiring.js";
import { snap } from "../layout/arrange.js";
import { addNode, nextPlace } from "../layout/build.js";
import { RADIUS, freeShift, nodeAt } from "../layout/geometry.js";
import { addAndSelect } from "../state/adding.js";
import { areaCentre } from "../state/selectors.js";

/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const SNAP_REACH = 8;

/** @param {Store} store @param {"input" | "neuron"} kind */
export function placeNext(store, kind) {
  const centre = areaCentre(store.state);
  addAndSelect(store, (network) => addNode(network, kind, nextPlace(network, kind, centre)));
}

/**
 * Dragging from the palette. A plain click there is the button's own business.
 * @param {Store} store @param {"input" | "neuron"} kind @returns {Gesture}
 */
export function placing(store, kind) {
  /** @param {Pointer} pointer */
  function landing({ canvas, overCanvas }) {
    const { network } = store.state;
    if (!overCanvas()) return null;
    const place = snap(network.positions, new Set(), canvas, SNAP_REACH);
    if (nodeAt(wiringOf(network), network.positions, place.point, RADIUS) === null) return place;
    return {
      point: { ...place.point, y: place.point.y + freeShift(network, [place.point]) },
      guides: {},
    };
  }
  return {
    drag(pointer) {
      const place = landing(pointer);
      store.set({ ghost: place && { kind, point: place.point }, guides: place?.guides ?? {} });
    },
    drop(pointer) {
      const place = landing(pointer);
      if (place) addAndSelect(store, (network) => addNode(network, kind, place.point), false);
    },
  };
}
