// The examples.

import { drawThumbnail } from "../../canvas/thumbnail.js";
import { h } from "../../dom/view.js";
import { fetchExamples } from "../../io/api.js";
import { openNetwork } from "../../io/files.js";
import { titleOf } from "../../model/network.js";
import { Loading } from "./loading.js";

/** @import { View } from "../../dom/view.js" */
/** @import { Dialog } from "./index.js" */

/** @type {Loading<View[]>} */
const loading = new Loading();

/** @type {Dialog} */
export function examples({ store }) {
  const cards = loading.get(store, "", async () =>
    (await fetchExamples()).map(({ id, network }) =>
      h(
        "li",
        { key: id },
        drawThumbnail(network),
        cardLink(titleOf(network), () => openNetwork(store, network)),
        h("p", {}, network.notes),
      ),
    ),
  );
  return {
    title: "Examples",
    wide: true,
    body: cards ? h("ul", { class: "gallery" }, cards) : pending(loading),
  };
}

/** @param {string} title @param {() => void} onclick */
export function cardLink(title, onclick) {
  return h("button", { type: "button", class: "card-link", onclick }, title);
}

/** @param {{error: string | null}} loading */
export function pending({ error }) {
  return h("p", { key: "pending", class: "quiet", role: "status" }, error ?? "Loading…");
}
