// The zoom, and the settings for how the network is shown.

import { MAX_DISPLAY_DIGITS, setDisplay } from "../document/display.js";
import { h } from "../ui/dom.js";
import { checkbox, dropdown } from "../ui/fields.js";
import { icon } from "../ui/icon.js";
import { popover } from "../ui/menus.js";

/** @import { Display } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {[string, string][]} */
const DIGITS = [
  ["", "automatic"],
  ...Array.from(
    { length: MAX_DISPLAY_DIGITS },
    (_, at) => /** @type {[string, string]} */ ([`${at + 1}`, `${at + 1}`]),
  ),
];

/**
 * It stays open while it is used, so that each change can be seen.
 * @param {Workspace} app @param {Child} [more]
 */
export function drawViewMenu(app, more) {
  const { bias_wires = false, digits } = app.doc.network.display ?? {};
  /** @param {Display} changes */
  const change = (changes) => app.doc.edit((network) => setDisplay(network, changes));
  return popover(
    app,
    { title: "View", picture: "settings" },
    {},
    drawZoom(app),
    h(
      "div",
      {},
      checkbox("Biases as wires", bias_wires, (on) => change({ bias_wires: on })),
      h(
        "div",
        { class: "setting" },
        h("span", {}, "Digits shown"),
        dropdown("Digits shown", String(digits ?? ""), DIGITS, (chosen) =>
          change({ digits: chosen ? Number(chosen) : undefined }),
        ),
      ),
    ),
    more,
  );
}

/** @param {Workspace} app */
function drawZoom({ camera }) {
  const percent = camera.current.zoom * 100;
  /** @type {(label: string, look: string, factor: () => number, face: Child) => Child} */
  const button = (label, look, factor, face) =>
    h(
      "button",
      {
        type: "button",
        class: ["plain", look],
        "aria-label": label,
        title: label,
        onclick: () => camera.zoomBy(factor()),
      },
      face,
    );
  return h(
    "div",
    { class: "setting" },
    h("span", {}, "Zoom"),
    button("Zoom out", "square", () => 1 / 1.25, icon("minus")),
    button(
      "Zoom to 100%",
      "zoom",
      () => 1 / camera.current.zoom,
      `${percent < 10 ? percent.toPrecision(1) : Math.round(percent)}%`,
    ),
    button("Zoom in", "square", () => 1.25, icon("plus")),
  );
}
