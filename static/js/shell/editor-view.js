// The whole editor, as a function of its state.

import { drawPageBar, drawTextPage } from "../features/decks/page-bar.js";
import { drawPages } from "../features/decks/strip.js";
import { drawProgress, drawTask } from "../features/exercises/task-bar.js";
import { mapThumbnails } from "../features/explore/plane.js";
import { drawInlineField } from "../features/inspect/inline-field.js";
import { drawTrainingBar } from "../features/training/bar.js";
import { drawVisit } from "../features/worksheet/bar.js";
import { openFiles } from "../incoming.js";
import { findIn } from "../ui/dom.js";
import { fileInput } from "../ui/parts.js";
import { drawTools, drawTopBar } from "./bars.js";
import { drawDialog } from "./dialog.js";
import { drawPlayerBar } from "./player-bar.js";
import { withEnlargeButtons } from "./plot-dialog.js";
import { presentContents } from "./present-view.js";
import { drawRegions } from "./regions.js";
import { drawSaveWarnings } from "./save-status.js";
import { drawSidePanel } from "./side-panel.js";

/** @import { App } from "../app.js" */

const OPENABLE = ".json,.html,.onnx,.data,.bin,.csv,.tsv,.txt,.xlsx,.zip";

/** @param {App} app */
export function drawEditor(app) {
  const contents =
    app.shell.state.mode === "present"
      ? presentContents(app)
      : {
          bar: drawTopBar(app),
          visit: drawVisit(app),
          pageBar: drawPageBar(app),
          pages: drawPages(app),
          cover: drawTextPage(app),
          task: drawTask(app, drawProgress(app)),
          tools: drawTools(app),
          panel: drawSidePanel(app),
          player: drawTrainingBar(app, () => drawPlayerBar(app)),
        };
  return drawRegions(
    app,
    {
      ...contents,
      panel: withEnlargeButtons(app, contents.panel),
      thumbnails: mapThumbnails(app),
      inlineField: drawInlineField(app),
      warnings: drawSaveWarnings(app),
    },
    drawDialog(app, contents.panel),
    fileInput(OPENABLE, (files) => void openFiles(app, files), {
      id: app.browser.idOf("file-picker"),
      class: "file-picker",
      hidden: true,
    }),
  );
}

/**
 * Keeps the shell told of the room that plots have.
 * @param {HTMLElement} root @param {App} app @param {AbortSignal} signal
 */
export function measureEditor(root, { shell }, signal) {
  const parts = [".editor", ".side-panel"].map((name) => findIn(root, name, HTMLElement));
  const observer = new ResizeObserver(() => {
    const [editor, panel] = parts.map((part) => ({
      width: part.clientWidth,
      height: part.clientHeight,
    }));
    shell.resize({ editor, panel });
  });
  for (const part of parts) observer.observe(part);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * The Train tab has what matters at its top, so that comes back into view when it changes.
 * @param {HTMLElement} root @param {App} app
 */
export function keepTrainingInView(root, { store, doc, shell, trainingScreen }) {
  store.watch(
    () => [doc.key, trainingScreen.state.pass === "example"],
    () => shell.showsTab("train") && root.querySelector(".panel-body")?.scrollTo(0, 0),
  );
}
