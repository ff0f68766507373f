// A saved network's earlier revisions.

import { thumbnailOf } from "../../canvas/thumbnail.js";
import { networksOf } from "../../document/deck.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { pending } from "../../ui/parts.js";
import { goBackTo } from "./requests.js";
import { when } from "./when.js";

/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {Dialog} */
export function revisions(app) {
  const { state, revisions: query } = app.library;
  const rows = query.state.value?.map(({ revision, saved, network, changes }, index) =>
    h(
      "li",
      { key: revision },
      network &&
        networksOf(network)
          .slice(0, 1)
          .map((one) => thumbnailOf(one)),
      h("div", {}, when(saved, true), h("p", { class: "quiet" }, changes)),
      index === 0
        ? h("span", { class: "quiet" }, "Latest")
        : textButton("Go back", () => goBackTo(app, state.historyOf, revision), {
            "aria-label": `Go back to revision ${revision}`,
          }),
    ),
  );
  return { title: "History", body: rows ? h("ul", { class: "lines" }, rows) : pending(query) };
}
