import { clamp } from "../document/numbers.js";
import { aim, pan, toCanvas, zoomAt } from "../layout/camera.js";
import { distance } from "../layout/geometry.js";

/** @import { Point } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const PIXELS_PER_LINE = 16;

/** @param {Workspace} app @param {Pointer} start @returns {Gesture} */
export function panning(app, start) {
  const { zoom, stretch } = app.camera.current;
  return { drag: ({ screen }) => app.camera.moveTo(aim(start.canvas, screen, zoom, stretch)) };
}

/**
 * Keeps the canvas under the fingers. With one finger left it only pans.
 * @param {Workspace} app @param {Point[]} start
 * @returns {(fingers: Point[]) => void}
 */
export function pinching(app, start) {
  const camera = app.camera.current;
  /** @type {(fingers: Point[]) => {middle: Point, span: number}} */
  const grip = ([a, b = a]) => ({
    middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    span: distance(a, b) || 1,
  });
  const first = grip(start);
  return (fingers) => {
    const { middle, span } = grip(fingers);
    const moved = aim(toCanvas(camera, first.middle), middle, camera.zoom, camera.stretch);
    app.camera.moveTo(zoomAt(moved, middle, span / first.span));
  };
}

/**
 * Scrolling pans. With Ctrl it zooms, which is also how a trackpad's pinch arrives.
 * @param {Workspace} app @param {WheelEvent} event @param {Point} pivot
 */
export function wheel(app, event, pivot) {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  const camera = app.camera.current;
  if (event.ctrlKey || event.metaKey) {
    app.camera.moveTo(zoomAt(camera, pivot, Math.exp(-clamp(dy, -25, 25) / 100)));
  } else {
    app.camera.moveTo(event.shiftKey && !dx ? pan(camera, -dy, 0) : pan(camera, -dx, -dy));
  }
}
