import { render } from "./dom.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { VNode } from "./dom.js" */

/**
 * Draws now, and then once a frame however often the state changes. It draws at once when a key
 * or press opens a field or dialog, so that the next key finds it there.
 * @param {HTMLElement} root @param {Workspace} app @param {AbortSignal} signal
 * @param {() => VNode} draw May only read the state.
 * @param {() => void} [afterPatch] For what no attribute can say, such as that a dialog is modal.
 * @returns {() => void} Draws at once, for whatever else moves the focus.
 */
export function keepDrawn(root, app, signal, draw, afterPatch) {
  const { store, clock, fields, shell, browser } = app;
  let due = true;

  function flush() {
    if (!due || signal.aborted) return;
    due = false;
    const drawing = store.drawing(draw);
    browser.focus.keepThrough(() => {
      render(root, drawing);
      afterPatch?.();
    });
    // Not every browser tells a field that it has lost the focus by being removed.
    const control = fields.state.pending?.control;
    if (control instanceof Element && !control.isConnected) fields.leave();
  }

  store.subscribe(() => {
    if (!due) clock.nextFrame(flush);
    due = true;
  });
  const drawAtOnce = () => queueMicrotask(flush);
  store.watch(() => [fields.state.inline, shell.state.dialog], drawAtOnce);
  // Handlers on the page must never act on a state older than the user's last action.
  for (const type of ["keydown", "pointerdown", "click"]) {
    root.addEventListener(type, flush, { capture: true, signal });
  }
  signal.addEventListener("abort", () => render(root));
  flush();
  return drawAtOnce;
}
