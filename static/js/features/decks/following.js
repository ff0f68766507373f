// A page opens at its view, less what it hides.

import { hides, hidesTab } from "../../state/selectors.js";
import { showView } from "../sharing/shared-view.js";

/** @import { Services } from "../../playback/services.js" */

/** Call it last, so that the view is not undone by what starts afresh on each page. @param {Services} app */
export function followPages(app) {
  const { store, doc, player, shell } = app;
  store.watch(
    () => [doc.key],
    () => doc.page && showView(app, doc.page.view ?? {}),
  );
  store.watch(
    () => [hidesTab(app, shell.state.tab)],
    ([hidden]) => hidden && shell.openTab("inspect"),
  );
  // A finished pass would show the answers, and so would the old step of new inputs.
  store.watch(
    () => [doc.key, hides(app, "answers"), doc.file.values],
    ([key, hidden], [oldKey]) => {
      if (hidden && (key === oldKey || player.state.playhead === null)) player.startAgain();
    },
  );
}
