// What a press may do where the network cannot be edited: choose, set an input, or pan.

import { flipSwitch } from "../document/edits.js";
import { isInput, nodeOf } from "../document/network.js";
import { panning } from "./panning.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/** @param {Workspace} app @param {string | undefined} id */
export function pressAsReader(app, id) {
  const node = id === undefined ? null : nodeOf(app.doc.network, id);
  if (node && isInput(node)) {
    if (node.switch) app.doc.edit((network) => flipSwitch(network, node.id));
  } else {
    app.selection.select({ nodes: node ? [node.id] : [] });
    if (node) app.shell.setSheetOpen(true);
  }
}

/**
 * @param {Workspace} app @param {Pointer} start
 * @param {string | undefined} id @returns {Gesture}
 */
export function reading(app, start, id) {
  return { ...panning(app, start), tap: () => pressAsReader(app, id) };
}
