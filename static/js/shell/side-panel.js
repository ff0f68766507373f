// The panel beside the canvas; on a narrow screen, a sheet under it.

import { drawCheck } from "../features/exercises/panel.js";
import { drawExplore } from "../features/explore/panel.js";
import { drawInspector, subjectOf } from "../features/inspect/panel.js";
import { drawTrain } from "../features/training/panel.js";
import { byId, h, render } from "../ui/dom.js";
import { isFocusedByPointer } from "../ui/focus.js";
import { icon } from "../ui/icon.js";

/** @import { App } from "../actions.js" */
/** @import { Tab } from "../state/store.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {{tab: Tab, title: string, draw: (app: App) => Child | Child[]}[]} */
const TABS = [
  { tab: "inspect", title: "Inspect", draw: drawInspector },
  { tab: "explore", title: "Explore", draw: drawExplore },
  { tab: "check", title: "Check", draw: drawCheck },
  { tab: "train", title: "Train", draw: drawTrain },
];

/** @param {App} app */
export function drawSidePanel(app) {
  const { store } = app;
  const { sheetOpen, tab } = store.state;
  const { title, draw } = TABS.find((one) => one.tab === tab) ?? TABS[0];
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
      h("span", {}, tab === "inspect" ? `${title}: ${subjectOf(store.state)}` : title),
      icon("down"),
    ),
    h(
      "div",
      { key: "tabs", role: "tablist" },
      TABS.map((_, index) => drawTab(app, index)),
    ),
    h(
      "div",
      { key: tab, id: "inspector", class: "panel-body", role: "tabpanel", "aria-label": title },
      tab !== "inspect" && h("h2", { class: "unseen" }, title),
      draw(app),
    ),
  );
}

/** @param {App} app @param {number} index */
function drawTab({ store, trainer }, index) {
  const { tab, title } = TABS[index];
  const selected = store.state.tab === tab;
  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click, the arrows go on stepping through the pass.
    if (!step || isFocusedByPointer()) return;
    event.preventDefault();
    const next =
      event.currentTarget.parentElement?.children[(index + step + TABS.length) % TABS.length];
    if (next instanceof HTMLElement) next.focus();
  }
  const show = () => selected || store.set({ tab, silenced: null });
  return h(
    "button",
    {
      type: "button",
      role: "tab",
      "aria-selected": selected,
      tabindex: selected ? 0 : -1,
      onclick: show,
      onfocus: show,
      onkeydown,
    },
    title,
    tab === "train" &&
      trainer.activity !== "idle" &&
      h("span", { class: "badge firing" }, "running"),
  );
}
