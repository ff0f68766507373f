// Keeps the strip told of what is in sight, and the current tick and the selected row in it.

import { sameItems } from "../../document/memo.js";
import { toScreen } from "../../layout/camera.js";
import { focusOf } from "../../state/selectors.js";
import { HEADING_HEIGHT, gridOf, leftOf } from "./grid.js";

/** @import { Viewer } from "../../app.js" */

// Under a node's centre, in pixels, for its body and its text.
const NODE_REACH = 50;

/**
 * @param {HTMLElement} root @param {Viewer} app @param {AbortSignal} signal
 * @param {() => void} drawAtOnce So that the next key finds the focus where the last one put it.
 */
export function followTicks(root, app, signal, drawAtOnce) {
  const { browser, doc, selection, store, strip } = app;
  /** @type {Element | null} */
  let scroller = null;
  /** @type {unknown[]} */
  let followed = [];
  /** @type {string | null} */
  let followedRow = null;
  const observer = new ResizeObserver(() => {
    showTick();
    measure();
    uncoverNodes(app);
  });

  /** @param {Element} element */
  function sightOf(element) {
    const em = parseFloat(getComputedStyle(element).fontSize);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = element;
    const [left, top, width, height] = [scrollLeft, scrollTop, clientWidth, clientHeight].map(
      (pixels) => pixels / em,
    );
    return { em, left, top, width, height };
  }

  function measure() {
    if (scroller?.isConnected) strip.set({ sight: sightOf(scroller) });
  }

  /** It turns a page at a time, so that the ticks stand still while they are played. */
  function showTick() {
    if (!scroller?.isConnected) return;
    const { em, left, width } = sightOf(scroller);
    const grid = gridOf(doc.network);
    const start = leftOf(grid, doc.network.tick ?? 0);
    if (start >= left + grid.labelWidth - 0.1 && start + grid.tickWidth <= left + width + 0.1)
      return;
    const before = Math.min(2, Math.floor((width - grid.labelWidth) / grid.tickWidth / 3));
    scroller.scrollLeft = em * (start - grid.labelWidth - before * grid.tickWidth);
  }

  /** @param {Element} element @param {string | null} id */
  function showRow(element, id) {
    const row = gridOf(doc.network).rows.find(({ node }) => node.id === id);
    if (!row) return;
    const { em, top, height } = sightOf(element);
    if (row.top < top + HEADING_HEIGHT) element.scrollTop = em * (row.top - HEADING_HEIGHT);
    else if (row.top + row.height > top + height) {
      element.scrollTop = em * (row.top + row.height - height);
    }
  }

  browser.focus.afterDrawing(() => {
    if (!scroller?.isConnected) {
      observer.disconnect();
      scroller = root.querySelector(".tick-scroller");
      if (scroller) observer.observe(scroller);
    }
    if (!scroller) return;
    const [place, id] = [[doc.key, doc.network.tick], focusOf(selection.parts)];
    if (!sameItems(place, followed)) showTick();
    if (id !== followedRow) showRow(scroller, id);
    [followed, followedRow] = [place, id];
  });
  store.watch(() => [strip.state.cursor, strip.state.editing], drawAtOnce);
  // A press on the canvas takes the focus without saying where it goes.
  root.addEventListener(
    "pointerdown",
    ({ target }) => {
      const inside = target instanceof Node && scroller?.contains(target);
      if (!inside && strip.state.cursor) strip.set({ cursor: null });
    },
    { capture: true, signal },
  );
  root.addEventListener("scroll", ({ target }) => target === scroller && measure(), {
    capture: true,
    signal,
  });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** The strip must not come up over what the user has just built. @param {Viewer} app */
function uncoverNodes({ camera, doc }) {
  const floor = camera.viewport.clear.bottom - NODE_REACH;
  const points = [...doc.network.positions.values()];
  if (points.some((point) => toScreen(camera.current, point).y > floor)) camera.refit();
}
