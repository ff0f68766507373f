// The examples.

import { drawOutline, drawThumbnail } from "../../canvas/thumbnail.js";
import { h } from "../../dom/view.js";
import { call, fetchExamples } from "../../io/api.js";
import { receive } from "../../io/transport.js";
import { openNetwork } from "../../io/files.js";
import { textButton } from "../buttons.js";
import { pending, section } from "../parts.js";
import { titleOf } from "../../model/network.js";
import { Query, eachShowing } from "../../io/query.js";

/** @import { View } from "../../dom/view.js" */
/** @import { Dialog } from "./index.js" */

/** @type {Query<{lessons: View[], cards: View[]}>} */
const query = new Query(eachShowing);

/** @type {Dialog} */
export function examples({ store }) {
  const found = query.get(store, [], async () => {
    const all = await fetchExamples();
    /** @param {string} id */
    const open = (id) => () =>
      store.attemptLater(async () => openNetwork(store, receive(await call(`examples/${id}`))));
    return {
      lessons: all
        .filter(({ network }) => network.task)
        .map(({ id, network }) => textButton(titleOf(network), open(id))),
      cards: all
        .filter(({ network }) => !network.task)
        .map(({ id, network, layers }) =>
          h(
            "li",
            {},
            network.neurons.length > 0 ? drawThumbnail(network) : drawOutline(layers),
            cardLink(titleOf(network), open(id)),
            h("p", {}, network.notes),
          ),
        ),
    };
  });
  return {
    title: "Examples",
    wide: true,
    body: found
      ? [
          section("New to neurons? A first course", h("div", { class: "chips" }, found.lessons)),
          section("Networks to try", h("ul", { class: "gallery" }, found.cards)),
        ]
      : pending(query),
  };
}

/** @param {string} title @param {() => void} onclick */
export function cardLink(title, onclick) {
  return h("button", { type: "button", class: "card-link", onclick }, title);
}
