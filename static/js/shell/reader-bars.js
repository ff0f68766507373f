// The page without its editing controls: for presenting, and for the page that plays by itself.

import { labelOf, titleOf } from "../document/network.js";
import { drawTask } from "../features/exercises/task-bar.js";
import { caseChips } from "../features/inspect/cases.js";
import { drawWorking, stateBadge } from "../features/inspect/working.js";
import { followedNeuron } from "../playback/selectors.js";
import { textButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { note } from "../ui/parts.js";
import { drawViewMenu } from "./view-menu.js";

/** @import { Viewer } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Contents } from "./regions.js" */

/** @param {Viewer} app @param {Child} [exit] @returns {Contents} */
export function readerContents(app, exit) {
  const panel = [app.shell.state.sheetOpen && drawArithmetic(app)];
  const task = drawTask(app.doc.network);
  return { bar: drawReaderBar(app, exit), task, tools: [], panel };
}

/** @param {Viewer} app @param {Child} exit */
function drawReaderBar(app, exit) {
  const { network } = app.doc;
  const { sheetOpen } = app.shell.state;
  return [
    h("h1", { key: "reader" }, titleOf(network)),
    caseChips(app),
    h(
      "nav",
      { key: "reader", "aria-label": "Main" },
      textButton("Arithmetic", () => app.shell.setSheetOpen(!sheetOpen), {
        class: "plain",
        "aria-expanded": sheetOpen,
      }),
      textButton("Fit", () => app.camera.fit(), { class: "plain" }),
      drawViewMenu(app),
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
