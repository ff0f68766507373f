// The page without its editing controls: for presenting, and for the page that plays by itself.

import { labelOf, titleOf } from "../document/network.js";
import { caseChips } from "../features/inspect/cases.js";
import { drawWorking, followedNeuron, stateBadge } from "../features/inspect/working.js";
import { frameOf } from "../playback/frame.js";
import { zoomBy } from "../state/commands.js";
import { byId, h, render } from "../ui/dom.js";
import { icon } from "../ui/icon.js";

/** @import { Store } from "../state/store.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {Store} store @param {Child} [exit] */
export function drawReader(store, exit) {
  const { network, sheetOpen } = store.state;
  /** @type {(label: string, name: "plus" | "minus", factor: number) => Child} */
  const zoom = (label, name, factor) =>
    h(
      "button",
      {
        type: "button",
        class: "plain square",
        "aria-label": label,
        onclick: () => zoomBy(store, factor),
      },
      icon(name),
    );
  render(
    byId("top-bar", HTMLElement),
    h("h1", { key: "reader" }, titleOf(network)),
    h(
      "nav",
      { key: "reader", "aria-label": "View" },
      zoom("Zoom out", "minus", 1 / 1.25),
      zoom("Zoom in", "plus", 1.25),
      h("button", { type: "button", onclick: () => store.set({ camera: null }) }, "Fit"),
      h(
        "button",
        {
          type: "button",
          "aria-expanded": sheetOpen,
          onclick: () => store.set({ sheetOpen: !sheetOpen }),
        },
        "Arithmetic",
      ),
      exit,
    ),
  );
  render(byId("tools", HTMLElement), caseChips(store));

  const panel = byId("side-panel", HTMLElement);
  const neuron = followedNeuron(store.state);
  panel.classList.toggle("open", sheetOpen);
  render(
    panel,
    sheetOpen &&
      h(
        "div",
        { key: "reader", class: "panel-body", tabindex: 0 },
        neuron &&
          h(
            "section",
            { class: "lead" },
            h("h2", {}, labelOf(neuron), stateBadge(frameOf(store.state), neuron.id)),
          ),
        neuron && drawWorking(store, neuron),
        network.notes && h("section", { key: "notes" }, h("p", { class: "prose" }, network.notes)),
      ),
  );
}
