// The panel beside the canvas; on a narrow screen, a sheet under it.

import { drawCheck } from "../features/exercises/panel.js";
import { drawExplore } from "../features/explore/panel.js";
import { drawInspector } from "../features/inspect/panel.js";
import { drawTrain } from "../features/training/panel.js";
import { hidesTab, subjectOf } from "../state/selectors.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icon.js";

/** @import { App } from "../app.js" */
/** @import { Tab } from "../state/shell.js" */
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
  const { sheetOpen, tab } = app.shell.state;
  const tabs = TABS.filter((one) => !hidesTab(app, one.tab));
  const { title, draw } = TABS.find((one) => one.tab === tab) ?? TABS[0];
  return [
    h(
      "button",
      {
        type: "button",
        class: "plain sheet-handle",
        "aria-expanded": sheetOpen,
        onclick: () => app.shell.setSheetOpen(!sheetOpen),
      },
      h("span", {}, tab === "inspect" ? `${title}: ${subjectOf(app)}` : title),
      icon("down"),
    ),
    h(
      "div",
      { key: "tabs", role: "tablist" },
      tabs.map((_, index) => drawTab(app, tabs, index)),
    ),
    h(
      "div",
      { key: tab, class: "panel-body", role: "tabpanel", "aria-label": title },
      tab !== "inspect" && h("h2", { class: "unseen" }, title),
      draw(app),
    ),
  ];
}

/** @param {App} app @param {typeof TABS} tabs @param {number} index */
function drawTab(app, tabs, index) {
  const { tab, title } = tabs[index];
  const selected = app.shell.state.tab === tab;
  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click, the arrows go on stepping through the pass.
    if (!step || app.browser.focus.byPointer) return;
    event.preventDefault();
    const next =
      event.currentTarget.parentElement?.children[(index + step + tabs.length) % tabs.length];
    if (next instanceof HTMLElement) next.focus();
  }
  const show = () => selected || app.shell.openTab(tab);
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
      app.trainer.state.activity !== "idle" &&
      h("span", { class: "badge firing" }, "running"),
  );
}
