// Choosing what to train on.

import { SOURCES, changeData, dataOf, isGenerated } from "../../document/data.js";
import { Refusal } from "../../document/network.js";
import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown, numberField } from "../../ui/fields.js";
import { fileDrop, row } from "../../ui/parts.js";
import { makeNetworkFor } from "./commands.js";
import { canPaint, drawBrushes } from "./own-samples.js";

/** @import { App } from "../../app.js" */
/** @import { Data } from "../../document/data.js" */
/** @import { Report } from "./requests.js" */

/** @type {Record<string, string | undefined>} */
const CREDITS = {
  iris: "150 flowers measured for R. A. Fisher’s paper of 1936.",
  digits: "1,797 digits by E. Alpaydin and C. Kaynak, from the UCI Machine Learning Repository.",
};

/** @param {App} app @param {Report | null} report @param {string | null} error */
export function drawData(app, report, error) {
  const { network } = app.doc;
  const data = dataOf(network);
  const { source } = data;
  const unloaded = source === "table" && !data.stored && !data.file;
  const designable = source !== "cases" && source !== "own" && !unloaded;

  /** @param {Data["source"]} chosen */
  const choose = (chosen) => app.doc.edit((old) => changeData(old, { source: chosen }));
  return [
    row(
      "Data",
      dropdown(
        "Data",
        source,
        /** @type {[Data["source"], string][]} */ (Object.entries(SOURCES)),
        choose,
      ),
    ),
    isGenerated(data) && drawShape(app, data),
    source === "own" && !canPaint(app) && drawBrushes(app),
    source === "table" &&
      fileDrop(
        unloaded
          ? "Drop or paste a CSV, TSV or xlsx file, or choose one"
          : `${shorten(data.name ?? "A table", 40)}: predicting ${data.target}. Choose another`,
        ".csv,.tsv,.txt,.tab,.data,.dat,.xlsx,.xlsm",
        ([file]) => void app.tableImport.load(file, file.name),
      ),
    ...(unloaded || canPaint(app) ? [] : drawDataStatus(app, report, error)),
    designable &&
      h(
        "div",
        { key: "design", class: "buttons" },
        textButton("Make a network for this data", () => makeNetworkFor(app, data), {
          class: error && "primary",
        }),
        (data.stored || data.file) &&
          source === "table" &&
          textButton("Columns…", () => void app.tableImport.reopen(data)),
      ),
  ];
}

/** @param {App} app @param {Report | null} report @param {string | null} error */
export function drawDataStatus(app, report, error) {
  const [training, test] = report?.rows ?? [];
  const held = test ? `, and ${test.toLocaleString("en")} held back as a test` : "";
  const sentences = [
    CREDITS[dataOf(app.doc.network).source],
    report && `${countOf(training, "example")} to train on${held}.`,
    ...(report?.notes ?? []),
  ].filter(Boolean);
  return [
    sentences.length > 0 && h("p", { key: "counts", class: "quiet" }, sentences.join(" ")),
    error && h("p", { key: "error", role: "status" }, error),
  ];
}

/** @param {string} what @param {number} value @param {number} min @param {number} max @param {boolean} whole */
export function within(what, value, min, max, whole) {
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new Refusal(
    `${what} must be a ${whole ? "whole " : ""}number from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}.`,
  );
}

/** @param {App} app @param {Data} data */
function drawShape(app, { size = 250, noise = 0.05 }) {
  return row(
    "Points",
    numberField(app, {
      label: "Points",
      value: size,
      set: (old, value) =>
        changeData(old, {
          size: within("The number of points", Math.round(value), 10, 5000, true),
        }),
    }),
    h("span", { class: "quiet" }, "with noise"),
    numberField(app, {
      label: "Noise",
      value: noise,
      set: (old, value) => changeData(old, { noise: within("The noise", value, 0, 10, false) }),
    }),
  );
}
