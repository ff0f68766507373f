// The examples.

import { drawThumbnail } from "../../canvas/thumbnail.js";
import { h } from "../../dom/view.js";
import { fetchExamples } from "../../io/api.js";
import { openNetwork } from "../../io/files.js";
import { titleOf } from "../../model/network.js";

/** @import { View } from "../../dom/view.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Dialog } from "./index.js" */

/** @type {View[] | null} */
let cards = null;
let loading = false;

/** @type {Dialog} */
export function examples({ store }) {
  if (!cards && !loading) void load(store);
  return {
    title: "Examples",
    wide: true,
    body: cards ? h("ul", { class: "gallery" }, cards) : h("p", { class: "quiet" }, "Loading…"),
  };
}

/** @param {Store} store */
async function load(store) {
  loading = true;
  try {
    cards = (await fetchExamples()).map(({ id, network }) =>
      h(
        "li",
        { key: id },
        drawThumbnail(network),
        h(
          "button",
          { type: "button", class: "card-link", onclick: () => openNetwork(store, network) },
          titleOf(network),
        ),
        h("p", {}, network.notes),
      ),
    );
    store.set({});
  } catch (error) {
    store.set({ dialog: null });
    store.report(error);
  } finally {
    loading = false;
  }
}
