// The bar along the top, and the tools that float over the canvas.

import { hiddenLayerCount, wiringOf } from "../document/wiring.js";
import { actionButton, iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { textField } from "../ui/fields.js";
import { menu } from "../ui/menus.js";
import { drawSaveStatus } from "./save-status.js";

/** @import { ActionName } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @param {App} app */
export function drawTopBar(app) {
  const { network } = app.doc;

  /** @param {string} name */
  const rename = (name) => app.doc.edit((old) => ({ ...old, name: name.trim() || undefined }));
  return [
    h("h1", {}, "Neuronpad"),
    textField(
      app,
      { label: "Network name", text: network.name ?? "", commit: rename },
      { class: "title", placeholder: "Untitled network" },
    ),
    drawSaveStatus(app),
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
  ];
}

/** @param {App} app */
export function drawTools(app) {
  const hidden = hiddenLayerCount(wiringOf(app.doc.network));
  const zoom = app.camera.current.zoom * 100;
  const percent = `${zoom < 10 ? zoom.toPrecision(1) : Math.round(zoom)}%`;
  /** @type {ActionName[]} */
  const palette = ["addInput", "addNeuron", "addLayer", "addPicture", "newLayered"];
  return [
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
  ];
}
