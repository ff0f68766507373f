import { flipSwitch } from "../document/edits.js";
import { isNeuron, lookUp, nodeOf } from "../document/network.js";
import { move, snap } from "../layout/arrange.js";
import { cameraOf } from "../state/selectors.js";
import { selectNodes } from "./selecting.js";

/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const SNAP_PIXELS = 7;

/**
 * A press on a node, or on the heading of several. Alt turns snapping off.
 * @param {Store} store @param {Pointer} start @param {string[]} pressed @returns {Gesture}
 */
export function moving(store, start, pressed) {
  const { network, selection } = store.state;
  const selected = new Set(selection.nodes);
  const ids = pressed.every((id) => selected.has(id)) ? selection.nodes : pressed;
  const origin = lookUp(network.positions, pressed[0]);
  const ignored = new Set(ids);
  return {
    drag({ canvas, altKey }) {
      if (store.state.selection.nodes !== ids) store.select({ nodes: ids });
      const ideal = {
        x: origin.x + canvas.x - start.canvas.x,
        y: origin.y + canvas.y - start.canvas.y,
      };
      const reach = altKey ? 0 : SNAP_PIXELS / cameraOf(store.state).zoom;
      const { point, guides } = snap(network.positions, ignored, ideal, reach);
      store.adjust(() => move(network, ids, { x: point.x - origin.x, y: point.y - origin.y }));
      store.set({ guides });
    },
    tap: ({ shiftKey }) => selectNodes(store, pressed, shiftKey),
  };
}

/** @param {Store} store @param {Pointer} start @param {string} id @returns {Gesture} */
export function pressingNode(store, start, id) {
  const node = nodeOf(store.state.network, id);
  const gesture = moving(store, start, [id]);
  if (start.shiftKey) return gesture;
  if (isNeuron(node)) return { ...gesture, doubleTap: () => store.set({ dialog: "anatomy" }) };
  if (node.shape) return gesture;
  if (!node.switch) {
    return { ...gesture, doubleTap: () => store.set({ inlineField: { kind: "value", id } }) };
  }
  return {
    ...gesture,
    tap() {
      store.select({ nodes: [id] });
      store.edit((network) => flipSwitch(network, id));
    },
  };
}
