// A page opens at its view, less what it hides.

import { isMarked } from "../../document/deck.js";
import { forbidsTraining, hides, hidesTab } from "../../state/selectors.js";
import { lookAt, showView } from "../sharing/shared-view.js";

/** @import { Tool } from "../../document/deck.js" */
/** @import { Services } from "../../playback/services.js" */

/** Call it last, so that the view is not undone by what starts afresh on each page. @param {Services} app */
export function followPages(app) {
  const { store, doc, player, shell, camera } = app;
  /** The camera as the page's view left it. @type {unknown} */
  let aimed = null;
  /** And the step. @type {unknown} */
  let opening = null;

  function showPage() {
    [aimed, opening] = [null, null];
    if (!doc.page) return;
    const view = doc.page.view ?? {};
    showView(app, { ...view, tab: view.tab ?? (isMarked(doc.page) ? "check" : "inspect") });
    if (shell.state.mode !== "edit") shell.showTool(availableTool(app, view.tool));
    [aimed, opening] = [camera.state.chosen, player.state.playhead];
  }
  store.watch(() => [doc.key], showPage);
  store.watch(
    () => [shell.state.mode],
    ([mode]) => mode === "present" && showPage(),
  );
  // The page's text and tool take their room only once they are drawn.
  store.watch(
    () => [camera.viewport],
    () => {
      const { chosen, chooser } = camera.state;
      const followed = chooser === "step" && opening !== null && opening === player.state.playhead;
      if (!followed && (!aimed || aimed !== chosen)) return;
      lookAt(app, doc.page?.view?.area);
      aimed = camera.state.chosen;
    },
  );
  store.watch(
    () => [hidesTab(app, shell.state.tab)],
    ([hidden]) => hidden && shell.openTab("inspect"),
  );
  // A finished pass would show the answers, and so would the old step of new inputs.
  store.watch(
    () => [doc.key, hides(app, "answers"), doc.file.values],
    ([key, hidden], [oldKey]) => {
      if (hidden && key === oldKey) player.startAgain();
    },
  );
}

/** A recording holds passes, and nothing else that a tool might ask for. @param {Services} app @param {Tool} [tool] */
function availableTool(app, tool) {
  const { doc, shell } = app;
  if (!tool || !doc.page?.network) return null;
  if (shell.state.mode === "read") return tool === "arithmetic" || tool === "anatomy" ? tool : null;
  return tool === "training" && forbidsTraining(app) ? null : tool;
}
