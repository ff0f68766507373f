// Present: the reader's page, with the editor's tools, a pen, and a way out.

import { drawInk } from "../features/presenting/pen.js";
import { showsNetwork } from "../features/presenting/walk.js";
import { hides } from "../state/selectors.js";
import { actionButton, singleClickButton } from "../ui/buttons.js";
import { icon } from "../ui/icon.js";
import { drawTool, drawToolMenu, titleOfTool } from "./present-tools.js";
import { readerContents } from "./reader-bars.js";

/** @import { App } from "../app.js" */
/** @import { Contents } from "./regions.js" */

/** @param {App} app @returns {Contents} */
export function presentContents(app) {
  const { doc, pen, shell } = app;
  const hasTools = doc.network.neurons.length > 0 && !hides(app, "tools");
  const contents = readerContents(app, {
    // These come and go at the far end of the row, so that no other button moves.
    before: [
      doc.hasScratch &&
        singleClickButton("Keep changes", () => doc.keepScratch(), {
          title: "Make what you have changed on this page a part of the deck",
        }),
      pen.state.strokes.length > 0 &&
        singleClickButton("Erase", () => pen.erase(), { class: "plain" }),
    ],
    toolTitle: titleOfTool(shell.state.tool),
    toolMenu: hasTools && drawToolMenu(app),
    after: [
      actionButton(
        app,
        "pen",
        { class: "plain square", "aria-label": "Pen", "aria-pressed": pen.state.on },
        icon("pen"),
      ),
      actionButton(app, "present", { class: "plain" }, "Exit"),
    ],
  });
  const tool = showsNetwork(app) && drawTool(app);
  return {
    ...contents,
    panel: tool ? [tool] : contents.panel,
    overlay: [...(contents.overlay ?? []), drawInk(pen)],
  };
}
