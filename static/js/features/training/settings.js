// The settings of training. The defaults are meant to be left alone.

import { dataOf } from "../../document/data.js";
import { formatNumber, parseNumber } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { dropdown, textField } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { setTestShare } from "./commands.js";
import { within } from "./data.js";

/** @import { App } from "../../app.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { Report } from "./requests.js" */

/** @param {App} app @param {Report} report */
export function drawSettings(app, report) {
  const { loss, rate, rows } = report;
  const { trainer } = app;
  const { settings } = trainer;
  /** @type {(label: string, value: number, range: [number, number, boolean], set: (value: number) => void, hint: string) => VNode} */
  const field = (label, value, range, set, hint) =>
    row(
      label,
      textField(
        app,
        {
          label,
          text: formatNumber(value),
          commit: (text) => set(within(label, parseNumber(text), ...range)),
        },
        { class: "number" },
      ),
      h("span", { class: "quiet" }, hint),
    );
  const held = Math.round((100 * rows[1]) / (rows[0] + rows[1]));
  const byGradient = [
    row(
      "Optimiser",
      dropdown(
        "Optimiser",
        settings.optimiser,
        [
          ["adam", "Adam"],
          ["sgd", "Plain gradient descent"],
        ],
        (optimiser) => trainer.configure({ optimiser, rate: null }),
      ),
    ),
    field(
      "Batch",
      settings.batch,
      [1, 4096, true],
      (batch) => trainer.configure({ batch }),
      "examples a step",
    ),
    field(
      "L1",
      settings.l1,
      [0, 1000, false],
      (l1) => trainer.configure({ l1 }),
      "drives weights to 0",
    ),
    field(
      "L2",
      trainer.settings.l2 ?? report.l2,
      [0, 1000, false],
      (l2) => trainer.configure({ l2 }),
      "keeps weights small",
    ),
  ];
  return [
    field(
      "Rate",
      settings.rate ?? rate,
      [1e-9, 1e9, false],
      (value) => trainer.configure({ rate: value }),
      "the size of a step",
    ),
    ...(loss === "mistakes" ? [] : byGradient),
    ...(dataOf(app.doc.network).source === "cases"
      ? []
      : [
          field(
            "Seed",
            settings.seed,
            [0, 2 ** 32, true],
            (seed) => trainer.configure({ seed }),
            "for the order of examples",
          ),
          field(
            "Test",
            held,
            [0, 90, false],
            (share) => setTestShare(app, report, share / 100),
            "% of the data, held back",
          ),
        ]),
  ];
}
