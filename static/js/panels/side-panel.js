// The panel beside the canvas; on a narrow screen, a sheet under it.

import { icon } from "../dom/icon.js";
import { byId, render, h } from "../dom/view.js";
import { drawInspector, subjectOf } from "./inspect/index.js";

/** @import { App } from "../actions.js" */

/** @param {App} app */
export function drawSidePanel(app) {
  const { store } = app;
  const { sheetOpen } = store.state;
  const panel = byId("side-panel", HTMLElement);
  panel.classList.toggle("open", sheetOpen);
  render(
    panel,
    h(
      "button",
      {
        type: "button",
        class: "plain sheet-handle",
        "aria-expanded": sheetOpen,
        onclick: () => store.set({ sheetOpen: !sheetOpen }),
      },
      h("span", {}, `Inspect: ${subjectOf(store.state)}`),
      icon("down"),
    ),
    h("div", { id: "inspector", class: "panel-body" }, drawInspector(app)),
  );
}
