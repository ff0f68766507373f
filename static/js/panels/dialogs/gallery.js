// The examples.

import { drawThumbnail } from "../../canvas/thumbnail.js";
import { h } from "../../dom/view.js";
import { fetchExamples } from "../../io/api.js";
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
    const all = (await fetchExamples()).map(({ network }) => network);
    return {
      lessons: all
        .filter(({ task }) => task)
        .map((network) => textButton(titleOf(network), () => openNetwork(store, network))),
      cards: all
        .filter(({ task }) => !task)
        .map((network) =>
          h(
            "li",
            {},
            drawThumbnail(network),
            cardLink(titleOf(network), () => openNetwork(store, network)),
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
