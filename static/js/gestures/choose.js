// Which gesture a press on the canvas begins, by the part of the drawing that it lands on.

import { nodeOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { nodeAt } from "../layout/geometry.js";
import { isDrawable } from "../layout/sketch.js";
import { visibleScene } from "../state/selectors.js";
import { drawing, pressPictureButton } from "./drawing.js";
import { moving, pressingNode } from "./moving.js";
import { panning } from "./panning.js";
import { reading } from "./reading.js";
import { scrubbingBias, scrubbingWeight, sliding } from "./scrubbing.js";
import { selectWire, selecting } from "./selecting.js";
import { finishWiring, wiring } from "./wiring.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string[]} ids The node that it belongs to, or a column's nodes.
 * @property {Wire | null} wire
 */

/** @param {Store} store @param {EventTarget | null} target @returns {Part | null} */
export function partAt(store, target) {
  const element = target instanceof Element ? target.closest("[data-part]") : null;
  if (!(element instanceof SVGElement)) return null;
  const { part = "", id, from, to, column } = element.dataset;
  const members = column === undefined ? [] : visibleScene(store.state).columns[+column]?.ids;
  return {
    name: part,
    ids: id === undefined ? (members ?? []) : [id],
    wire: from !== undefined && to !== undefined ? { from, to } : null,
  };
}

/** A speck has no element of its own, so it is found by where it is. @param {Store} store @param {Pointer} start @returns {Part | null} */
function speckAt({ state }, { canvas }) {
  if (visibleScene(state).specks.length === 0) return null;
  const id = nodeAt(wiringOf(state.network), state.network.positions, canvas, 4);
  return id === null ? null : { name: "body", ids: [id], wire: null };
}

/** @param {Store} store @param {Part | null} pressed @param {Pointer} start @returns {Gesture} */
export function gestureFor(store, pressed, start) {
  const part = pressed ?? speckAt(store, start);
  const { wireDraft, mode } = store.state;
  if (part?.name.startsWith("picture-")) return { tap: () => pressPictureButton(store, part) };
  const node = part?.name === "body" && nodeOf(store.state.network, part.ids[0]);
  if (node && isDrawable(node) && !wireDraft && !start.shiftKey) return drawing(store, start, node);
  if (mode !== "edit" && part?.name !== "slider") {
    return reading(store, start, part?.name === "body" ? part.ids[0] : undefined);
  }
  if (wireDraft) {
    if (!part?.ids.length) return selecting(store, start);
    return { tap: () => finishWiring(store, wireDraft, part.ids) };
  }
  const [id] = part?.ids ?? [];
  const wire = part?.wire;
  if (wire) {
    if (part.name === "weight") return scrubbingWeight(store, start, wire);
    return {
      ...(start.touch ? panning(store, start) : selecting(store, start)),
      tap: ({ shiftKey }) => selectWire(store, wire, shiftKey),
      doubleTap: () => store.set({ inlineField: { kind: "weight", wire } }),
    };
  }
  switch (part?.name) {
    case "body":
      return pressingNode(store, start, id);
    case "label":
      return {
        ...moving(store, start, [id]),
        doubleTap: () => store.set({ inlineField: { kind: "label", id } }),
      };
    case "heading":
      return moving(store, start, part.ids);
    case "port-out":
    case "port-in":
      return wiring(store, id, part.name === "port-in");
    case "rule":
      return scrubbingBias(store, start, id);
    case "slider":
      return sliding(store, id);
    default:
      return selecting(store, start);
  }
}
