// "4 / 12", between the buttons that turn the page.

import { indexOfPage } from "../../document/deck.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icon.js";
import { turnPage } from "./walk.js";

/** @import { Services } from "../../playback/services.js" */

/** Null for a lone network. @param {Services} app */
export function drawPageTurner(app) {
  const { deck, state } = app.doc;
  if (!deck) return null;
  const index = indexOfPage(deck, state.pageId);
  /** @param {string} label @param {1 | -1} by */
  const button = (label, by) =>
    h(
      "button",
      {
        type: "button",
        class: "plain",
        "aria-label": label,
        title: label,
        disabled: !(index + by in deck.pages),
        onclick: () => turnPage(app, by),
      },
      icon(by > 0 ? "next" : "previous"),
    );
  return h(
    "nav",
    { key: "pages", class: "page-turner", "aria-label": "Pages" },
    button("Previous page", -1),
    h("p", { role: "status" }, `${index + 1} / ${deck.pages.length}`),
    button("Next page", 1),
  );
}
