// What a press may do where the network cannot be edited: choose, set an input, open up, or pan.

import { flipSwitch } from "../document/edits.js";
import { isFeature, isInput, isNeuron, nodeOf } from "../document/network.js";
import { hides } from "../state/selectors.js";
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
    if (node && app.shell.state.mode === "read") app.shell.setSheetOpen(true);
  }
}

/**
 * @param {Workspace} app @param {Pointer} start
 * @param {string | undefined} id @returns {Gesture}
 */
export function reading(app, start, id) {
  const gesture = { ...panning(app, start), tap: () => pressAsReader(app, id) };
  if (id === undefined || app.shell.state.mode !== "present") return gesture;
  const node = nodeOf(app.doc.network, id);
  if (isNeuron(node)) {
    return hides(app, "tools")
      ? gesture
      : { ...gesture, doubleTap: () => app.shell.showTool("anatomy") };
  }
  if (node.switch || node.shape || isFeature(node)) return gesture;
  return { ...gesture, doubleTap: () => app.fields.openInline({ kind: "value", id }) };
}
