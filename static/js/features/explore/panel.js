// The Explore tab. A section costs nothing until it is opened.

import { h } from "../../ui/dom.js";
import { hiddenAnswers } from "../../ui/hidden-answers.js";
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

// These only restate the weights. Every other section shows what the network answers.
const WITHOUT_ANSWERS = ["Formulas", "Weight matrices"];

/** @param {App} app */
export function drawExplore(app) {
  const { doc, explore, silence } = app;
  if (doc.network.neurons.length === 0)
    return h(
      "section",
      {},
      h("p", { class: "quiet" }, "Add a neuron, and see here all that it decides."),
    );
  const { hidesAnswers } = app.tracer.frame;
  const shown = SECTIONS.filter(([title]) => !hidesAnswers || WITHOUT_ANSWERS.includes(title));
  const folds = shown.map(([title, draw]) =>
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
  return [hidesAnswers && h("section", { key: "hidden" }, hiddenAnswers(app)), ...folds];
}
