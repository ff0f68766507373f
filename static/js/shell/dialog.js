// One modal dialog, showing whichever the state names.

import { exercise } from "../features/exercises/exercise-dialog.js";
import { anatomy } from "../features/inspect/anatomy.js";
import { find } from "../features/inspect/find.js";
import { examples } from "../features/library/gallery.js";
import { library } from "../features/library/my-networks.js";
import { revisions } from "../features/library/revisions.js";
import { exporting, weights } from "../features/library/weights-dialog.js";
import { share } from "../features/sharing/share-dialog.js";
import { table } from "../features/training/table-dialog.js";
import { byId, h, render } from "../ui/dom.js";
import { icon } from "../ui/icon.js";
import { layer, layered, picture } from "./builders.js";
import { help } from "./help.js";
import { drawNotice } from "./overlays.js";

/** @import { App } from "../actions.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {(app: App) => {title: string, body: Child | Child[], wide?: boolean}} Dialog */

/** @type {Record<string, Dialog>} */
const DIALOGS = {
  anatomy,
  table,
  examples,
  exercise,
  export: exporting,
  find,
  picture,
  weights,
  help,
  layer,
  layered,
  library,
  revisions,
  share,
};

/** @param {App} app */
export function mountDialog(app) {
  const { store } = app;
  const element = byId("dialog", HTMLDialogElement);
  const close = () => store.set({ dialog: null, notice: null });
  element.addEventListener("cancel", close);
  element.addEventListener("pointerdown", ({ target }) => target === element && close());
  store.subscribe(({ dialog }, before) => {
    if (dialog && dialog !== before.dialog)
      store.set({ notice: null, showings: store.state.showings + 1 });
  });

  return function draw() {
    const { dialog: name, notice } = store.state;
    if (!name) {
      if (element.open) element.close();
      return render(element);
    }
    const { title, body, wide } = DIALOGS[name](app);
    element.classList.toggle("wide", wide === true);
    render(
      element,
      h(
        "div",
        { key: name, class: "dialog-content" },
        h(
          "div",
          { class: "dialog-head" },
          h("h2", { id: "dialog-title" }, title),
          h(
            "button",
            { type: "button", class: "plain square", "aria-label": "Close", onclick: close },
            icon("close"),
          ),
        ),
        notice && drawNotice(store, notice),
        body,
      ),
    );
    element.querySelector("input[data-takes-focus]:not(:focus)")?.closest("input")?.focus();
    if (!element.open) {
      element.showModal();
      element.querySelector("input[autofocus]")?.closest("input")?.select();
    }
  };
}
