// The strip of a deck's thumbnails.

import { drawThumbnail } from "../../canvas/thumbnail.js";
import { indexOfPage, movePage, titleOfPage } from "../../document/deck.js";
import { h } from "../../ui/dom.js";
import { drawStanding } from "../worksheet/bar.js";
import { deletePage, duplicatePage, editsPages, shiftPage, turnToPage } from "./commands.js";

/** @import { App } from "../../app.js" */
/** @import { Deck, Page } from "../../document/deck.js" */
/** @import { Props } from "../../ui/dom.js" */

/** @typedef {PointerEvent & {currentTarget: HTMLElement}} OnThumbnail */

const OPEN_PAGE = '.pages [aria-current="page"]';
const DRAG_DISTANCE = 6;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {App} app */
export function drawPages(app) {
  const { deck } = app.doc;
  if (!deck) return null;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => pressKey(app, deck, event);
  return h(
    "nav",
    { key: "pages", class: "pages", "aria-label": "Pages" },
    h(
      "ol",
      { onkeydown },
      deck.pages.map((page, index) => drawPage(app, deck, page, index)),
    ),
  );
}

/** @param {HTMLElement} root @param {App} app */
export function keepPageInSight(root, { browser, doc }) {
  let shown = "";
  browser.focus.afterDrawing(() => {
    const { deck, page } = doc;
    const place = deck && page ? `${indexOfPage(deck, page.id)} ${page.id}` : "";
    const thumbnail = place ? root.querySelector(OPEN_PAGE) : null;
    if (place !== shown) thumbnail?.scrollIntoView({ block: "nearest", inline: "nearest" });
    shown = thumbnail ? place : "";
  });
}

/** @param {App} app @param {Deck} deck @param {Page} page @param {number} index */
function drawPage(app, deck, page, index) {
  const { id } = page;
  const { drag } = app.decks.state;
  const isOpen = id === app.doc.state.pageId;
  const title = titleOfPage(deck, page);
  const from = drag?.to === index ? indexOfPage(deck, drag.id) : index;
  const marker = from !== index && (from < index ? "after" : "before");
  const dragged = drag?.id === id && drag.to !== null;
  const [picture, standing, movable] = [
    drawPicture(app, page),
    drawStanding(app, page),
    editsPages(app),
  ];
  const draw = () =>
    h(
      "li",
      { key: id, class: [marker, dragged && "dragged"] },
      h(
        "button",
        {
          type: "button",
          title,
          "aria-current": isOpen ? "page" : undefined,
          tabindex: isOpen ? 0 : -1,
          onclick: () => turnToPage(app, id),
          ...(movable && dragHandlers(app, id)),
        },
        picture,
        h("span", { class: "caption" }, h("b", {}, String(index + 1)), " ", title),
        standing,
      ),
    );
  const depends = [
    index,
    isOpen,
    title,
    marker,
    dragged,
    picture,
    JSON.stringify(standing),
    movable,
  ];
  return app.decks.drawn.get(`page ${id}`, depends, draw);
}

/** It catches up once a drag or a training run is over. @param {App} app @param {Page} page */
function drawPicture({ decks, doc }, { id, network }) {
  const draw = () => (network ? drawThumbnail(network) : h("span", { class: "thumbnail" }));
  return decks.drawn.get(`picture ${id}`, [network], draw, doc.state.inGesture);
}

/**
 * A finger drags only the open page, and scrolls the strip by the others.
 * @param {App} app @param {string} id @returns {Props}
 */
function dragHandlers({ decks, doc }, id) {
  return {
    class: "movable",
    /** @param {OnThumbnail} event */
    onpointerdown({ button, currentTarget, pointerId, clientX: x, clientY: y }) {
      if (button !== 0) return;
      currentTarget.setPointerCapture(pointerId);
      decks.set({ drag: { id, x, y, to: null } });
    },
    /** @param {OnThumbnail} event */
    onpointermove({ currentTarget, clientX: x, clientY: y }) {
      const { drag } = decks.state;
      if (!drag || (drag.to === null && Math.hypot(x - drag.x, y - drag.y) < DRAG_DISTANCE)) return;
      const items = [...(currentTarget.closest("ol")?.children ?? [])];
      const to = nearestOf(items, x, y);
      items[to].scrollIntoView({ block: "nearest", inline: "nearest" });
      if (to !== drag.to) decks.set({ drag: { ...drag, to } });
    },
    onpointerup() {
      const to = decks.state.drag?.to ?? null;
      if (to !== null) doc.editDeck((deck) => movePage(deck, id, to));
    },
    onlostpointercapture: () => decks.set({ drag: null }),
  };
}

/** @param {Element[]} items @param {number} x @param {number} y */
function nearestOf(items, x, y) {
  const distances = items.map((item) => {
    const { left, top, width, height } = item.getBoundingClientRect();
    return Math.hypot(left + width / 2 - x, top + height / 2 - y);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {App} app @param {Deck} deck @param {KeyboardEvent} event */
function pressKey(app, deck, event) {
  const { browser, decks, doc } = app;
  const { key, shiftKey, ctrlKey, metaKey } = event;
  // After a click, the side arrows go on stepping through the pass.
  const step = browser.focus.byPointer && /Left|Right/.test(key) ? undefined : STEPS[key];
  const edits = editsPages(app);
  if (key === "Escape" && decks.state.drag) decks.set({ drag: null });
  else if (step && shiftKey && edits) shiftPage(app, step);
  else if (step) doc.goToPage(deck.pages[indexOfPage(deck, doc.state.pageId) + step]?.id ?? "");
  else if (edits && (key === "Delete" || key === "Backspace")) deletePage(app);
  else if (edits && key === "d" && (ctrlKey || metaKey)) duplicatePage(app);
  else return;
  event.preventDefault();
  browser.focus.request(OPEN_PAGE);
}
