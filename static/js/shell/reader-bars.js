// The page without its editing controls: for presenting, and for the page that plays by itself.

import { labelOf, titleOf } from "../document/network.js";
import { drawTask } from "../features/exercises/task-bar.js";
import { caseChips } from "../features/inspect/cases.js";
import { drawWorking, stateBadge } from "../features/inspect/working.js";
import { followedNeuron } from "../playback/selectors.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icon.js";
import { note } from "../ui/parts.js";

/** @import { Viewer } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Contents } from "./regions.js" */

/** @param {Viewer} app @param {Child} [exit] @returns {Contents} */
export function readerContents(app, exit) {
  const panel = [app.shell.state.sheetOpen && drawArithmetic(app)];
  const task = drawTask(app.doc.network);
  return { bar: drawReaderBar(app, exit), task, tools: [caseChips(app)], panel };
}

/** @param {Viewer} app @param {Child} exit */
function drawReaderBar(app, exit) {
  const { network } = app.doc;
  const { sheetOpen } = app.shell.state;
  /** @type {(label: string, name: "plus" | "minus", factor: number) => Child} */
  const zoom = (label, name, factor) =>
    h(
      "button",
      {
        type: "button",
        class: "plain square",
        "aria-label": label,
        onclick: () => app.camera.zoomBy(factor),
      },
      icon(name),
    );
  return [
    h("h1", { key: "reader" }, titleOf(network)),
    h(
      "nav",
      { key: "reader", "aria-label": "View" },
      zoom("Zoom out", "minus", 1 / 1.25),
      zoom("Zoom in", "plus", 1.25),
      h("button", { type: "button", onclick: () => app.camera.fit() }, "Fit"),
      h(
        "button",
        {
          type: "button",
          "aria-expanded": sheetOpen,
          onclick: () => app.shell.setSheetOpen(!sheetOpen),
        },
        "Arithmetic",
      ),
      exit,
    ),
  ];
}

/** @param {Viewer} app */
function drawArithmetic(app) {
  const { network } = app.doc;
  const neuron = followedNeuron(app);
  return h(
    "div",
    { key: "reader", class: "panel-body", tabindex: 0 },
    neuron &&
      h(
        "section",
        { class: "lead" },
        h("h2", {}, labelOf(neuron), stateBadge(app.tracer.frame, neuron.id)),
      ),
    neuron && drawWorking(app, neuron),
    network.notes && h("section", { key: "notes" }, h("p", { class: "prose" }, network.notes)),
    app.shell.state.mode === "read" &&
      h(
        "section",
        { key: "recording" },
        note("This page is a recording, so its weights are fixed."),
      ),
  );
}
