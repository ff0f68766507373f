// Which gesture a press on the canvas begins, by the part of the drawing that it lands on.

import { withDelay } from "../document/edits.js";
import { nodeOf } from "../document/network.js";
import { CONSTANT } from "../layout/extras.js";
import { wireAt } from "../layout/routes.js";
import { isDrawable } from "../layout/sketch.js";
import { openLayerBar } from "../state/layer-commands.js";
import { nodeNear, visibleScene } from "../state/selectors.js";
import { aimingArrow, movingAnnotation } from "./annotating.js";
import { isButton, pressButton } from "./buttons.js";
import { drawing } from "./drawing.js";
import { moving, pressingNode } from "./moving.js";
import { panning } from "./panning.js";
import { reading } from "./reading.js";
import { scrubbingBias, scrubbingWeight, sliding } from "./scrubbing.js";
import { selectWire, selecting } from "./selecting.js";
import { finishWiring, wiring } from "./wiring.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Services } from "../playback/services.js" */
/** @import { Column } from "../layout/outline.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string[]} ids The node that it belongs to, or a column's nodes.
 * @property {Wire | null} wire
 * @property {Column} [column] Of a heading or its buttons.
 * @property {Wire[]} [held] The delayed wires that pass through a box.
 * @property {string} [offer] The id of the feature that it adds.
 * @property {number} [annotation]
 */

// In Present the numbers can be changed, but not the wiring or the places.
const NUMBER_PARTS = ["slider", "weight", "rule", "bias"];
const REACH = { speck: 4, wire: 7 };

/** @param {Workspace} app @param {EventTarget | null} target @returns {Part | null} */
export function partAt(app, target) {
  const element = target instanceof Element ? target.closest("[data-part]") : null;
  if (!(element instanceof SVGElement)) return null;
  const {
    part = "",
    id,
    from,
    to,
    delayed,
    column: index,
    offer,
    loop,
    annotation,
  } = element.dataset;
  const column = index === undefined ? undefined : visibleScene(app).columns[+index];
  return {
    name: part,
    ids: id === undefined ? (column?.ids ?? []) : [id],
    wire:
      from !== undefined && to !== undefined
        ? withDelay({ from, to }, delayed !== undefined)
        : null,
    held: loop === undefined ? undefined : heldWires(app, +loop),
    column,
    offer,
    annotation: annotation === undefined ? undefined : +annotation,
  };
}

/** @param {Workspace} app @param {number} index */
function heldWires(app, index) {
  const { boxes, bands } = visibleScene(app).loops;
  return [...boxes, ...bands].at(index)?.wires;
}

/**
 * Specks have no elements of their own, and wires are too thin to hit, so both are found by place.
 * @param {Workspace} app @param {EventTarget | null} target @param {Pointer} pointer
 * @returns {Part | null}
 */
export function partUnder(app, target, { drawing: point }) {
  const part = partAt(app, target);
  if (part) return part;
  const { specks, wires } = visibleScene(app);
  const id = specks.length > 0 ? nodeNear(app, point, REACH.speck) : null;
  if (id !== null) return { name: "body", ids: [id], wire: null };
  const wire = wireAt(wires, point, REACH.wire);
  if (wire?.from === CONSTANT) return { name: "bias-wire", ids: [wire.to], wire: null };
  return wire && { name: "wire", ids: [], wire: { from: wire.from, to: wire.to } };
}

/** @param {Services} app @param {Part | null} part @param {Pointer} start @returns {Gesture} */
export function gestureFor(app, part, start) {
  const { wireDraft } = app.drafts.state;
  const { mode } = app.shell.state;
  if (part && isButton(part)) return { tap: () => pressButton(app, part) };
  const node = part?.name === "body" && nodeOf(app.doc.network, part.ids[0]);
  if (node && isDrawable(node) && !wireDraft && !start.shiftKey) return drawing(app, start, node);
  if (mode !== "edit" && !(part && NUMBER_PARTS.includes(part.name))) {
    return reading(app, start, part?.name === "body" ? part.ids[0] : undefined);
  }
  if (wireDraft) {
    if (!part?.ids.length) return selecting(app, start);
    return { tap: () => finishWiring(app, wireDraft, part.ids) };
  }
  if (part?.annotation !== undefined) {
    const { annotation: index } = part;
    // This very press may have committed an emptied note, which is still drawn.
    if (!app.doc.network.annotations?.[index]) return selecting(app, start);
    return part.name === "arrow" ? aimingArrow(app, index) : movingAnnotation(app, start, index);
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
    case "heading": {
      const gesture = moving(app, start, part.ids);
      return start.shiftKey
        ? gesture
        : { ...gesture, tap: () => part.column && openLayerBar(app, part.column) };
    }
    case "port-out":
    case "port-in":
      return wiring(app, id, part.name === "port-in");
    case "rule":
    case "bias":
      return scrubbingBias(app, start, id, app.doc.network.display?.bias_wires === true);
    case "bias-wire":
      // Its field opens, since Delete with only the neuron selected would remove the neuron.
      return { ...selecting(app, start), tap: scrubbingBias(app, start, id, true).tap };
    case "held":
      return { ...selecting(app, start), tap: () => app.selection.select({ wires: part.held }) };
    case "slider":
      return sliding(app, id);
    default:
      return selecting(app, start);
  }
}
