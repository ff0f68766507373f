// The Explore tab. A section costs nothing until it is opened.

import { h } from "../../ui/dom.js";
import { fold } from "../../ui/parts.js";
import { drawFormulas } from "./formulas.js";
import { drawMap } from "./map.js";
import { drawMatrices } from "./matrix-table.js";
import { drawNudge } from "./nudge.js";
import { showsSection } from "./sections.js";
import { drawSilence } from "./silence.js";
import { drawTruthTable } from "./truth-table.js";

/** @import { App } from "../../app.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Section } from "./sections.js" */

/** @type {[Section, (app: App) => Child[]][]} */
const SECTIONS = [
  ["Truth table", drawTruthTable],
  ["Decision map", drawMap],
  ["Nudge", drawNudge],
  ["Silence", drawSilence],
  ["Formulas", drawFormulas],
  ["Weight matrices", drawMatrices],
];

/** @param {App} app */
export function drawExplore(app) {
  const { doc, explore, silence } = app;
  if (doc.network.neurons.length === 0)
    return h(
      "section",
      {},
      h("p", { class: "quiet" }, "Add a neuron, and see here all that it decides."),
    );
  return SECTIONS.map(([title, draw]) =>
    fold(
      title,
      showsSection(app, title),
      () => draw(app),
      (open) => {
        explore.set({ open: { ...explore.state.open, [title]: open } });
        if (title === "Silence") silence.end();
      },
    ),
  );
}
