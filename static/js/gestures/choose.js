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
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string[]} ids The node that it belongs to, or a column's nodes.
 * @property {Wire | null} wire
 */

/** @param {Workspace} app @param {EventTarget | null} target @returns {Part | null} */
export function partAt(app, target) {
  const element = target instanceof Element ? target.closest("[data-part]") : null;
  if (!(element instanceof SVGElement)) return null;
  const { part = "", id, from, to, column } = element.dataset;
  const members = column === undefined ? [] : visibleScene(app).columns[+column]?.ids;
  return {
    name: part,
    ids: id === undefined ? (members ?? []) : [id],
    wire: from !== undefined && to !== undefined ? { from, to } : null,
  };
}

/**
 * A speck has no element of its own, so it is found by where it is.
 * @param {Workspace} app @param {Pointer} start
 * @returns {Part | null}
 */
function speckAt(app, { canvas }) {
  if (visibleScene(app).specks.length === 0) return null;
  const id = nodeAt(wiringOf(app.doc.network), app.doc.network.positions, canvas, 4);
  return id === null ? null : { name: "body", ids: [id], wire: null };
}

/** @param {Workspace} app @param {Part | null} pressed @param {Pointer} start @returns {Gesture} */
export function gestureFor(app, pressed, start) {
  const part = pressed ?? speckAt(app, start);
  const { wireDraft } = app.drafts.state;
  const { mode } = app.shell.state;
  if (part?.name.startsWith("picture-")) return { tap: () => pressPictureButton(app, part) };
  const node = part?.name === "body" && nodeOf(app.doc.network, part.ids[0]);
  if (node && isDrawable(node) && !wireDraft && !start.shiftKey) return drawing(app, start, node);
  if (mode !== "edit" && part?.name !== "slider") {
    return reading(app, start, part?.name === "body" ? part.ids[0] : undefined);
  }
  if (wireDraft) {
    if (!part?.ids.length) return selecting(app, start);
    return { tap: () => finishWiring(app, wireDraft, part.ids) };
  }
  const [id] = part?.ids ?? [];
  const wire = part?.wire;
  if (wire) {
    if (part.name === "weight") return scrubbingWeight(app, start, wire);
    return {
      ...(start.touch ? panning(app, start) : selecting(app, start)),
      tap: ({ shiftKey }) => selectWire(app, wire, shiftKey),
      doubleTap: () => app.fields.openInline({ kind: "weight", wire }),
    };
  }
  switch (part?.name) {
    case "body":
      return pressingNode(app, start, id);
    case "label":
      return {
        ...moving(app, start, [id]),
        doubleTap: () => app.fields.openInline({ kind: "label", id }),
      };
    case "heading":
      return moving(app, start, part.ids);
    case "port-out":
    case "port-in":
      return wiring(app, id, part.name === "port-in");
    case "rule":
      return scrubbingBias(app, start, id);
    case "slider":
      return sliding(app, id);
    default:
      return selecting(app, start);
  }
}
