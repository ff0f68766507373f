// The server's own page: one editor, and what belongs to the tab (its address, title and closing).

import { httpBackend } from "./backend/http.js";
import { fragmentOf } from "./backend/links.js";
import { EMPTY, titleOf } from "./document/network.js";
import { createEditor } from "./editor.js";
import { openLink } from "./features/sharing/links.js";

const backend = httpBackend(location.origin + location.pathname, storageOrNull());
const { app, ready } = createEditor(document.body, backend, {
  idPrefix: "",
  fragment: fragmentOf(location.hash),
  id: history.state?.id,
});
const { store, doc, saver } = app;

store.watch(
  () => [doc.key, titleOf(doc.network)],
  ([, title]) => (document.title = `${title} · Neuronpad`),
);

/** Text that is half typed is an edit too. */
function saveAll() {
  app.fields.commit();
  saver.flush();
}

addEventListener("pagehide", saveAll);
document.addEventListener("visibilitychange", () => document.hidden && saver.saveNow());
addEventListener("beforeunload", (event) => {
  saveAll();
  if (saver.atRisk) event.preventDefault();
});

void ready.then(followAddress);

/**
 * A reload brings back this tab's own network, and an edited link is a link no longer.
 * @param {boolean} linked
 */
function followAddress(linked) {
  const remember = () => history.replaceState({ id: saver.state.savedId }, "", location.pathname);
  // If nothing could be opened, a reload must try the same address again.
  if (!linked && doc.file !== EMPTY) remember();
  store.watch(
    () => [doc.key, saver.state.savedId, saver.state.status === "saving" && location.hash !== ""],
    remember,
  );
  addEventListener("hashchange", async () => {
    const fragment = fragmentOf(location.hash);
    if (fragment && (await openLink(app, fragment))) history.replaceState(null, "", `#${fragment}`);
  });
}

/** A browser that is set to keep nothing refuses even a look at its storage. */
function storageOrNull() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
