// Keeps the strip told of what is in sight, and the current tick and the selected row in it.

import { sameItems } from "../../document/memo.js";
import { focusOf } from "../../state/selectors.js";
import { HEADING_HEIGHT, gridOf, leftOf } from "./grid.js";

/** @import { Viewer } from "../../app.js" */

/** @param {HTMLElement} root @param {Viewer} app @param {AbortSignal} signal */
export function followTicks(root, { browser, doc, selection, strip }, signal) {
  /** @type {Element | null} */
  let scroller = null;
  /** @type {unknown[]} */
  let followed = [];
  /** @type {string | null} */
  let followedRow = null;
  const observer = new ResizeObserver(() => {
    showTick();
    measure();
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
  root.addEventListener("scroll", ({ target }) => target === scroller && measure(), {
    capture: true,
    signal,
  });
  signal.addEventListener("abort", () => observer.disconnect());
}
