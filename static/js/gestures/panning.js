import { clamp } from "../document/numbers.js";
import { aim, pan, toCanvas, zoomAt } from "../layout/camera.js";
import { distance } from "../layout/geometry.js";
import { cameraOf } from "../state/selectors.js";

/** @import { Point } from "../document/network.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const PIXELS_PER_LINE = 16;

/** @param {Store} store @param {Pointer} start @returns {Gesture} */
export function panning(store, start) {
  const { zoom } = cameraOf(store.state);
  return { drag: ({ screen }) => store.set({ camera: aim(start.canvas, screen, zoom) }) };
}

/**
 * Keeps the canvas under the fingers. With one finger left it only pans.
 * @param {Store} store @param {Point[]} start
 * @returns {(fingers: Point[]) => void}
 */
export function pinching(store, start) {
  const camera = cameraOf(store.state);
  /** @type {(fingers: Point[]) => {middle: Point, span: number}} */
  const grip = ([a, b = a]) => ({
    middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    span: distance(a, b) || 1,
  });
  const first = grip(start);
  return (fingers) => {
    const { middle, span } = grip(fingers);
    const moved = aim(toCanvas(camera, first.middle), middle, camera.zoom);
    store.set({ camera: zoomAt(moved, middle, span / first.span) });
  };
}

/**
 * Scrolling pans. With Ctrl it zooms, which is also how a trackpad's pinch arrives.
 * @param {Store} store @param {WheelEvent} event @param {Point} pivot
 */
export function wheel(store, event, pivot) {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  const camera = cameraOf(store.state);
  if (event.ctrlKey || event.metaKey) {
    store.set({ camera: zoomAt(camera, pivot, Math.exp(-clamp(dy, -25, 25) / 100)) });
  } else {
    store.set({ camera: event.shiftKey && !dx ? pan(camera, -dy, 0) : pan(camera, -dx, -dy) });
  }
}
