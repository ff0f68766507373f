// What a press may do where the network cannot be edited: choose, set an input, or pan.

import { flipSwitch } from "../document/edits.js";
import { isInput, nodeOf } from "../document/network.js";
import { panning } from "./panning.js";

/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/** @param {Store} store @param {string | undefined} id */
export function pressAsReader(store, id) {
  const node = id === undefined ? null : nodeOf(store.state.network, id);
  if (node && isInput(node)) {
    if (node.switch) store.edit((network) => flipSwitch(network, node.id));
  } else {
    store.select({ nodes: node ? [node.id] : [] });
    if (node) store.set({ sheetOpen: true });
  }
}

/** @param {Store} store @param {Pointer} start @param {string | undefined} id @returns {Gesture} */
export function reading(store, start, id) {
  return { ...panning(store, start), tap: () => pressAsReader(store, id) };
}
