// The examples.

import { isLesson, openExample } from "../../backend/examples.js";
import { drawOutline, drawThumbnail } from "../../canvas/thumbnail.js";
import { memo } from "../../document/memo.js";
import { titleOf } from "../../document/network.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { pending, section } from "../../ui/parts.js";

/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {Dialog} */
export function examples(app) {
  const all = app.library.examples.state.value;
  if (!all) return { title: "Examples", wide: true, body: pending(app.library.examples) };
  const lessons = all
    .filter(isLesson)
    .map(({ id, network }) => textButton(titleOf(network), () => openExample(app, id)));
  const cards = all
    .filter((example) => !isLesson(example))
    .map(({ id, network, layers }) =>
      h(
        "li",
        {},
        network.neurons.length > 0 ? thumbnailOf(network) : drawOutline(layers),
        cardLink(titleOf(network), () => openExample(app, id)),
        h("p", {}, network.notes),
      ),
    );
  return {
    title: "Examples",
    wide: true,
    body: [
      section("New to neurons? A first course", h("div", { class: "chips" }, lessons)),
      section("Networks to try", h("ul", { class: "gallery" }, cards)),
    ],
  };
}

export const thumbnailOf = memo(drawThumbnail);

/** @param {string} title @param {() => void} onclick */
export function cardLink(title, onclick) {
  return h("button", { type: "button", class: "card-link", onclick }, title);
}
