// A pen to point with. Its ink lies over the whole editor, and is no part of any document.

import { Slice } from "../../state/store.js";
import { h } from "../../ui/dom.js";

/** @import { Point } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/**
 * @typedef {object} PenState
 * @property {boolean} on Whether a drag draws.
 * @property {Point[][]} strokes In pixels.
 * @property {number | null} pointer The one that is drawing the last stroke.
 */
/** @typedef {PointerEvent & {currentTarget: Element}} InkEvent */

/** @extends {Slice<PenState>} */
export class Pen extends Slice {
  /** @param {Workspace} app */
  constructor({ store, doc, shell }) {
    super(store, { on: false, strokes: [], pointer: null }, () => [shell.state.mode]);
    // Ink would be left pointing at nothing when what is under it moves.
    store.watch(
      () => {
        const { width, height } = shell.state.sizes.editor;
        return [doc.key, shell.shownTool, width, height];
      },
      () => this.erase(),
    );
  }

  get inUse() {
    return this.state.on || this.state.strokes.length > 0;
  }

  toggle() {
    this.set({ on: !this.state.on, pointer: null });
  }

  erase() {
    this.set({ strokes: [], pointer: null });
  }

  putAway() {
    this.set({ on: false, strokes: [], pointer: null });
  }

  /** @param {number} pointer @param {Point} point */
  begin(pointer, point) {
    this.set({ pointer, strokes: [...this.state.strokes, [point, point]] });
  }

  /** @param {number} pointer @param {Point} point */
  extend(pointer, point) {
    if (pointer !== this.state.pointer) return;
    const { strokes } = this.state;
    this.set({ strokes: strokes.with(-1, [...strokes[strokes.length - 1], point]) });
  }

  /** @param {number} pointer */
  lift(pointer) {
    if (pointer === this.state.pointer) this.set({ pointer: null });
  }
}

/** @param {Pen} pen */
export function drawInk(pen) {
  const { on, strokes } = pen.state;
  const lift = (/** @type {InkEvent} */ { pointerId }) => pen.lift(pointerId);
  const paths = strokes.map((points) =>
    h("path", { d: `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}` }),
  );
  return h(
    "svg",
    {
      key: "ink",
      class: ["ink", on && "on"],
      "aria-hidden": true,
      /** @param {InkEvent} event */
      onpointerdown(event) {
        if (!event.isPrimary || event.button !== 0) return;
        // The focus stays where it is, so that the keys are still heard.
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        pen.begin(event.pointerId, pointOf(event));
      },
      onpointermove: (/** @type {InkEvent} */ event) => pen.extend(event.pointerId, pointOf(event)),
      onpointerup: lift,
      onpointercancel: lift,
    },
    paths,
  );
}

/** @param {InkEvent} event */
function pointOf({ currentTarget, clientX, clientY }) {
  const { left, top } = currentTarget.getBoundingClientRect();
  return { x: Math.round(clientX - left), y: Math.round(clientY - top) };
}
