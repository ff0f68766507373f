// A saved network's earlier revisions. Going back is a new edit, so it loses nothing.

import { call, post } from "../../backend/http.js";
import { Query, eachShowing } from "../../backend/queries.js";
import { drawThumbnail } from "../../canvas/thumbnail.js";
import { fromJson } from "../../document/file.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { pending } from "../../ui/parts.js";
import { describeChanges } from "./differences.js";
import { when } from "./when.js";

/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { VNode } from "../../ui/dom.js" */

/** @typedef {{revision: number, saved: number, bytes: number}} Revision */

// Larger revisions are listed by their time alone.
const MAX_PREVIEWED_BYTES = 30_000;

/** @type {Query<(Revision & {thumbnail?: VNode, changes?: string})[]>} */
const loading = new Query(eachShowing);

let subject = "";

/** @param {Store} store @param {string} id */
export function showRevisions(store, id) {
  subject = id;
  store.set({ dialog: "revisions" });
}

/** @type {Dialog} */
export function revisions({ store, autosave }) {
  const id = subject;
  const found = loading.get(store, [id], () => fetchRevisions(id));

  /** @param {number} revision */
  const goBack = (revision) =>
    store.attemptLater(async () => {
      const earlier = fromJson((await call(`networks/${id}/revisions/${revision}`)).network);
      if (id !== store.state.listedAs) autosave.open(await post(`networks/${id}/open`));
      store.edit(() => earlier);
      store.set({ dialog: null, camera: null });
    });
  const rows = found?.map(({ revision, saved, thumbnail, changes }, index) =>
    h(
      "li",
      { key: revision },
      thumbnail,
      h("div", {}, when(saved, true), h("p", { class: "quiet" }, changes)),
      index === 0
        ? h("span", { class: "quiet" }, "Latest")
        : textButton("Go back", () => goBack(revision), {
            "aria-label": `Go back to revision ${revision}`,
          }),
    ),
  );
  return { title: "History", body: rows ? h("ul", { class: "lines" }, rows) : pending(loading) };
}

/** @param {string} id */
async function fetchRevisions(id) {
  /** @type {Revision[]} */
  const listed = await call(`networks/${id}/revisions`);
  const networks = await Promise.all(
    listed.map(async ({ revision, bytes }) =>
      bytes > MAX_PREVIEWED_BYTES
        ? null
        : fromJson((await call(`networks/${id}/revisions/${revision}`)).network),
    ),
  );
  return listed.map((revision, index) => {
    const [network, before] = [networks[index], networks[index + 1]];
    return {
      ...revision,
      thumbnail: network ? drawThumbnail(network) : undefined,
      changes: network && before ? describeChanges(before, network) : undefined,
    };
  });
}
