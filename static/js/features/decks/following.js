// A page opens at its view.

import { showView } from "../sharing/shared-view.js";

/** @import { Services } from "../../playback/services.js" */

/** Call it last, so that the view is not undone by what starts afresh on each page. @param {Services} app */
export function followPages(app) {
  const { store, doc } = app;
  store.watch(
    () => [doc.key],
    () => doc.page && showView(app, doc.page.view ?? {}),
  );
}
