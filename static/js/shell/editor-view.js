// The whole editor, as a function of its state.

import { drawProgress, drawTask } from "../features/exercises/task-bar.js";
import { mapThumbnails } from "../features/explore/plane.js";
import { drawInlineField } from "../features/inspect/inline-field.js";
import { openFiles } from "../incoming.js";
import { actionButton } from "../ui/buttons.js";
import { fileInput } from "../ui/parts.js";
import { drawTools, drawTopBar } from "./bars.js";
import { drawDialog } from "./dialog.js";
import { readerContents } from "./reader-bars.js";
import { drawRegions } from "./regions.js";
import { drawSaveWarnings } from "./save-status.js";
import { drawSidePanel } from "./side-panel.js";

/** @import { App } from "../app.js" */

const OPENABLE = ".json,.html,.onnx,.data,.bin,.csv,.tsv,.txt,.xlsx";

/** @param {App} app */
export function drawEditor(app) {
  const contents =
    app.shell.state.mode === "present"
      ? readerContents(app, actionButton(app, "present", { class: "plain" }, "Exit"))
      : {
          bar: drawTopBar(app),
          task: drawTask(app.doc.network, drawProgress(app)),
          tools: drawTools(app),
          panel: drawSidePanel(app),
        };
  return drawRegions(
    app,
    {
      ...contents,
      thumbnails: mapThumbnails(app),
      inlineField: drawInlineField(app),
      warnings: drawSaveWarnings(app),
    },
    drawDialog(app),
    fileInput(OPENABLE, (files) => void openFiles(app, files), {
      id: app.browser.idOf("file-picker"),
      class: "file-picker",
      hidden: true,
    }),
  );
}
