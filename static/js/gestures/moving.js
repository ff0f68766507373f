import { flipSwitch } from "../document/edits.js";
import { isFeature, isNeuron, lookUp, nodeOf } from "../document/network.js";
import { move, snap } from "../layout/arrange.js";
import { selectNodes } from "./selecting.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const SNAP_PIXELS = 7;

/**
 * A press on a node, or on the heading of several. Alt turns snapping off.
 * @param {Workspace} app @param {Pointer} start @param {string[]} pressed @returns {Gesture}
 */
export function moving(app, start, pressed) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const selected = new Set(selection.nodes);
  const ids = pressed.every((id) => selected.has(id)) ? selection.nodes : pressed;
  const origin = lookUp(network.positions, pressed[0]);
  const ignored = new Set(ids);
  return {
    drag({ canvas, altKey }) {
      if (app.selection.parts.nodes !== ids) app.selection.select({ nodes: ids });
      const ideal = {
        x: origin.x + canvas.x - start.canvas.x,
        y: origin.y + canvas.y - start.canvas.y,
      };
      const { zoom, stretch } = app.camera.current;
      const pixels = altKey ? 0 : SNAP_PIXELS;
      const reach = { x: pixels / (zoom * stretch), y: pixels / zoom };
      const { point, guides } = snap(network.positions, ignored, ideal, reach);
      app.doc.adjust(() => move(network, ids, { x: point.x - origin.x, y: point.y - origin.y }));
      app.drafts.set({ guides });
    },
    tap: ({ shiftKey }) => selectNodes(app, pressed, shiftKey),
  };
}

/** @param {Workspace} app @param {Pointer} start @param {string} id @returns {Gesture} */
export function pressingNode(app, start, id) {
  const node = nodeOf(app.doc.network, id);
  const gesture = moving(app, start, [id]);
  if (start.shiftKey) return gesture;
  if (isNeuron(node)) return { ...gesture, doubleTap: () => app.shell.openDialog("anatomy") };
  if (node.shape || isFeature(node)) return gesture;
  if (!node.switch) {
    return { ...gesture, doubleTap: () => app.fields.openInline({ kind: "value", id }) };
  }
  return {
    ...gesture,
    tap() {
      app.selection.select({ nodes: [id] });
      app.doc.edit((network) => flipSwitch(network, id));
    },
  };
}
