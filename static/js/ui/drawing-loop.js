/** @import { State, Store } from "../state/store.js" */

/**
 * Draws once a frame however often the state changes, and at once when a key or press opens
 * a field or dialog, so that the next key finds it there.
 * @param {Store} store @param {(state: State) => void} draw
 */
export function drawOnChange(store, draw) {
  let pending = false;
  function flush() {
    if (!pending) return;
    pending = false;
    draw(store.state);
  }
  store.subscribe((state, before) => {
    if (!pending) requestAnimationFrame(flush);
    pending = true;
    if (state.inlineField !== before.inlineField || state.dialog !== before.dialog) {
      queueMicrotask(flush);
    }
  });
  // Handlers on the page must never act on a state older than the user's last action.
  for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, flush, true);
  store.set({});
}
