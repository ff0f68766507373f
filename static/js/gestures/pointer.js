// Turns raw pointer events into taps, drags and pinches, and hands them to one gesture.

import { project, toCanvas } from "../layout/camera.js";
import { distance } from "../layout/geometry.js";
import { NO_DRAFTS } from "../state/drafts.js";
import { onWindowLeft } from "../ui/focus.js";
import { pinching } from "./panning.js";

/** @import { Point } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */

/**
 * @typedef {object} Pointer
 * @property {Point} screen
 * @property {Point} canvas
 * @property {Point} drawing
 * @property {boolean} shiftKey
 * @property {boolean} altKey
 * @property {boolean} touch
 * @property {number} time
 * @property {() => boolean} overCanvas False over a toolbar or panel.
 */
/**
 * A press ends as a tap, as a drop after dragging, or is cancelled.
 * @typedef {object} Gesture
 * @property {(pointer: Pointer) => void} [drag]
 * @property {(pointer: Pointer) => void} [drop]
 * @property {(pointer: Pointer) => void} [tap]
 * @property {(pointer: Pointer) => void} [doubleTap]
 */
/** @typedef {(event: PointerEvent, start: Pointer) => Gesture | null} Chooser */

const SLOP = { mouse: 4, touch: 9 };
const DOUBLE_TAP_TIME = 400;

/** @param {Workspace} app @param {Element} canvas @param {MouseEvent} event @returns {Pointer} */
export function pointerOf(app, canvas, event) {
  const { left, top } = canvas.getBoundingClientRect();
  const screen = { x: event.clientX - left, y: event.clientY - top };
  const point = toCanvas(app.camera.current, screen);
  return {
    screen,
    canvas: point,
    drawing: project(app.camera.projection, point),
    shiftKey: event.shiftKey,
    altKey: event.altKey,
    touch: event instanceof PointerEvent && event.pointerType === "touch",
    time: event.timeStamp,
    overCanvas: () => canvas.contains(document.elementFromPoint(event.clientX, event.clientY)),
  };
}

export class PointerTracker {
  #app;
  #canvas;
  #signal;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {{id: number, gesture: Gesture, start: Pointer, dragging: boolean} | null} */
  #press = null;
  /** @type {ReturnType<typeof pinching> | null} */
  #pinch = null;
  /** @type {Pointer | null} */
  #lastTap = null;

  /**
   * @param {Workspace} app @param {HTMLElement} root
   * @param {Element} canvas @param {AbortSignal} signal
   */
  constructor(app, root, canvas, signal) {
    this.#app = app;
    this.#canvas = canvas;
    this.#signal = signal;
    /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, act: (event: HTMLElementEventMap[Type]) => void) => void} */
    const on = (type, act) => root.addEventListener(type, act, { signal });
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#release(event));
    on("pointercancel", (event) => this.#release(event));
    // A drag goes on outside the editor. Capturing it any sooner would redirect clicks and hovers.
    on("pointerleave", ({ pointerId, buttons }) => {
      if (buttons && this.#fingers.has(pointerId)) root.setPointerCapture(pointerId);
    });
    on("pointerdown", ({ target }) => {
      if (!canvas.contains(/** @type {Node} */ (target))) this.#lastTap = null;
    });
    on("keydown", ({ repeat }) => repeat || (this.#lastTap = null));
    onWindowLeft(root, signal, () => this.cancel());
  }

  /** @param {HTMLElement | SVGElement} element @param {Chooser} choose */
  listen(element, choose) {
    /** @param {Event} event */
    const down = (event) => this.#down(/** @type {PointerEvent} */ (event), choose);
    element.addEventListener("pointerdown", down, { signal: this.#signal });
  }

  get dragging() {
    return this.#press?.dragging === true;
  }

  /** Puts everything back as it was before the press. */
  cancel() {
    if (this.#press?.dragging) {
      this.#app.doc.cancelGesture();
      this.#app.drafts.set(NO_DRAFTS);
    }
    this.#press = null;
  }

  /** @param {PointerEvent} event @param {Chooser} choose */
  #down(event, choose) {
    // A field must commit before the gesture changes what is selected.
    this.#app.browser.focus.release();

    const start = pointerOf(this.#app, this.#canvas, event);
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, start.screen);
    this.cancel();
    if (this.#fingers.size > 1) {
      this.#pinch = pinching(this.#app, [...this.#fingers.values()]);
      return;
    }
    this.#pinch = null;
    const gesture = choose(event, start);
    this.#press = gesture && { id: event.pointerId, gesture, start, dragging: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#fingers.has(event.pointerId)) return;
    const pointer = pointerOf(this.#app, this.#canvas, event);
    this.#fingers.set(event.pointerId, pointer.screen);
    this.#pinch?.([...this.#fingers.values()]);

    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    const slop = pointer.touch ? SLOP.touch : SLOP.mouse;
    press.dragging ||= distance(pointer.screen, press.start.screen) > slop;
    if (press.dragging) press.gesture.drag?.(pointer);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const left = [...this.#fingers.values()];
    this.#pinch = this.#pinch && left.length > 0 ? pinching(this.#app, left) : null;
    if (event.type === "pointercancel") this.cancel();

    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#press = null;
    const pointer = pointerOf(this.#app, this.#canvas, event);
    if (press.dragging) {
      this.#lastTap = null;
      this.#app.drafts.set(NO_DRAFTS);
      press.gesture.drop?.(pointer);
      this.#app.doc.finishGesture();
    } else {
      this.#tap(press.gesture, pointer);
    }
  }

  /** @param {Gesture} gesture @param {Pointer} pointer */
  #tap(gesture, pointer) {
    const last = this.#lastTap;
    const again =
      last !== null &&
      pointer.time - last.time < DOUBLE_TAP_TIME &&
      distance(pointer.screen, last.screen) < (pointer.touch ? 24 : 6);
    this.#lastTap = gesture.doubleTap && !again ? pointer : null;
    (again && gesture.doubleTap ? gesture.doubleTap : gesture.tap)?.(pointer);
  }
}
