// One modal dialog, showing whichever the state names.

import { icon } from "../../dom/icon.js";
import { byId, h, render } from "../../dom/view.js";
import { drawNotice } from "../overlays.js";
import { anatomy } from "./anatomy.js";
import { layer, layered, picture } from "./builders.js";
import { exercise } from "./exercise.js";
import { find } from "./find.js";
import { examples } from "./gallery.js";
import { help } from "./help.js";
import { library } from "./library.js";
import { exporting, weights } from "./models.js";
import { revisions } from "./revisions.js";
import { share } from "./share.js";
import { table } from "./table.js";

/** @import { App } from "../../actions.js" */
/** @import { Child } from "../../dom/view.js" */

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
