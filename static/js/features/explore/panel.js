// The Explore tab. A section costs nothing until it is opened.

import { h } from "../../ui/dom.js";
import { fold } from "../../ui/parts.js";
import { drawFormulas } from "./formulas.js";
import { drawMap } from "./map.js";
import { drawMatrices } from "./matrix-table.js";
import { drawNudge } from "./nudge.js";
import { drawSilence } from "./silence.js";
import { explore } from "./state.js";
import { drawTruthTable } from "./truth-table.js";

/** @import { App } from "../../actions.js" */

const SECTIONS = {
  "Truth table": drawTruthTable,
  "Decision map": drawMap,
  Nudge: drawNudge,
  Silence: drawSilence,
  Formulas: drawFormulas,
  "Weight matrices": drawMatrices,
};

/** @param {App} app */
export function drawExplore(app) {
  const { store } = app;
  const { inputs, neurons } = store.state.network;
  if (neurons.length === 0)
    return h(
      "section",
      {},
      h("p", { class: "quiet" }, "Add a neuron, and see here all that it decides."),
    );

  /** @type {Record<string, boolean | undefined>} */
  const open = {
    "Truth table": inputs.some((input) => input.switch && !input.column),
    "Decision map": inputs.some((input) => !input.shape) && inputs.length <= 100,
    ...explore.of(store).open,
  };
  return Object.entries(SECTIONS).map(([title, draw]) =>
    fold(
      title,
      open[title] === true,
      () => draw(app),
      (now) => {
        explore.set(store, { open: { ...explore.of(store).open, [title]: now } });
        if (title === "Silence") store.set({ silenced: null });
      },
    ),
  );
}
