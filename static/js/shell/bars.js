// The bar along the top, and the tools that float over the canvas.

import { titleOf } from "../document/network.js";
import { hiddenLayerCount, wiringOf } from "../document/wiring.js";
import { cameraOf } from "../state/selectors.js";
import { actionButton, iconButton, menu } from "../ui/buttons.js";
import { byId, h, render } from "../ui/dom.js";
import { textField } from "../ui/fields.js";

/** @import { ActionName, App } from "../actions.js" */

const SAVE_STATUS = { untouched: "", saving: "Saving…", saved: "Saved" };

/** @param {App} app */
export function drawBars(app) {
  const { store } = app;
  const { network, saving } = store.state;
  const title = `${titleOf(network)} · Neuronpad`;
  if (document.title !== title) document.title = title;

  /** @param {string} name */
  const rename = (name) => store.edit((old) => ({ ...old, name: name.trim() || undefined }));
  render(
    byId("top-bar", HTMLElement),
    h("h1", {}, "Neuronpad"),
    textField(
      store,
      { label: "Network name", text: network.name ?? "", commit: rename },
      { class: "title", placeholder: "Untitled network" },
    ),
    h(
      "span",
      { class: ["save-status", saving.trouble && "trouble"] },
      saving.trouble ? "Not saved" : SAVE_STATUS[saving.status],
    ),
    h(
      "nav",
      { "aria-label": "Main" },
      iconButton(app, "undo"),
      iconButton(app, "redo"),
      actionButton(app, "examples"),
      actionButton(app, "library"),
      menu(app, "File", [
        ["newEmpty", "open", "library", "download", "export"],
        ["present", "help"],
      ]),
      menu(app, "Edit", [
        ["cut", "copy", "paste", "duplicate", "delete", "selectAll", "find"],
        ["wire", "connect", "randomise"],
        ["alignColumn", "alignRow", "tidy"],
      ]),
      iconButton(app, "help"),
      actionButton(app, "present"),
      actionButton(app, "share", { class: "primary" }),
    ),
  );
  drawTools(app);
}

/** @param {App} app */
function drawTools(app) {
  const { state } = app.store;
  const hidden = hiddenLayerCount(wiringOf(state.network));
  const zoom = cameraOf(state).zoom * 100;
  const percent = `${zoom < 10 ? zoom.toPrecision(1) : Math.round(zoom)}%`;
  /** @type {ActionName[]} */
  const palette = ["addInput", "addNeuron", "addLayer", "addPicture", "newLayered"];
  render(
    byId("tools", HTMLElement),
    h(
      "div",
      { key: "palette", class: "floating palette", role: "group", "aria-label": "Add" },
      palette.map((name) => actionButton(app, name, { class: "plain" })),
    ),
    hidden > 1 &&
      h("p", { class: "deep" }, h("strong", {}, "Deep network"), `: ${hidden} hidden layers`),
    h(
      "div",
      { key: "view", class: "floating view-tools", role: "group", "aria-label": "View" },
      actionButton(app, "tidy", { class: "plain" }),
      actionButton(app, "fit", { class: "plain" }),
      iconButton(app, "zoomOut"),
      actionButton(app, "actualSize", { class: "plain zoom" }, percent),
      iconButton(app, "zoomIn"),
    ),
  );
}

/** Stays up for as long as saving fails. @param {App} app */
export function saveWarning(app) {
  const { trouble } = app.store.state.saving;
  if (!trouble) return null;
  return h(
    "div",
    { key: "saving", class: "notice error", role: "alert" },
    h("p", {}, `${trouble} Your edits are kept here, and will be stored as soon as they can be.`),
    actionButton(app, "download"),
  );
}
