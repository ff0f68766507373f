// The examples.

import { receive } from "../../backend/client.js";
import { call, fetchExamples } from "../../backend/http.js";
import { Query, eachShowing } from "../../backend/queries.js";
import { drawOutline, drawThumbnail } from "../../canvas/thumbnail.js";
import { titleOf } from "../../document/network.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { pending, section } from "../../ui/parts.js";
import { openNetwork } from "./files.js";

/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { VNode } from "../../ui/dom.js" */

/** @type {Query<{lessons: VNode[], cards: VNode[]}>} */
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
