// Choosing what to train on.

import { SOURCES, addSample, changeData, dataOf, isGenerated } from "../../document/data.js";
import { Refusal, nameOf } from "../../document/network.js";
import { countOf, shorten } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { isDrawable } from "../../layout/sketch.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown, numberField } from "../../ui/fields.js";
import { fileDrop, note, row } from "../../ui/parts.js";
import { makeNetworkFor } from "./commands.js";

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
  const split =
    report &&
    `${countOf(report.rows[0], "example")} to train on${report.rows[1] ? `, and ${report.rows[1].toLocaleString("en")} held back as a test` : ""}.`;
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
    source === "own" && drawOwn(app, data),
    source === "table" &&
      fileDrop(
        unloaded
          ? "Drop or paste a CSV, TSV or xlsx file, or choose one"
          : `${shorten(data.name ?? "A table", 40)}: predicting ${data.target}. Choose another`,
        ".csv,.tsv,.txt,.xlsx",
        ([file]) => void app.tableImport.load(file, file.name),
      ),
    (split || CREDITS[source]) && note([CREDITS[source], split].filter(Boolean).join(" ")),
    error && !unloaded && h("p", { key: "error", role: "status" }, error),
    designable &&
      h(
        "div",
        { key: "design", class: "buttons" },
        textButton("Make a network for this data", () => makeNetworkFor(app, data), {
          class: error && "primary",
        }),
        data.stored && textButton("Columns…", () => app.tableImport.reopen(data)),
      ),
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

/** @param {App} app @param {Data} data */
function drawOwn(app, { rows = [] }) {
  const { network } = app.doc;
  const { outputs } = wiringOf(network);
  const classes =
    outputs.length === 1 ? ["no", "yes"] : outputs.slice(0, 30).map((id) => nameOf(network, id));
  const label = app.training.state.brush;
  const drawn = network.inputs.some(isDrawable);
  const chips = classes.map((name, index) =>
    textButton(
      `${shorten(name, 16)} (${rows.filter((one) => one.at(-1) === index).length})`,
      () => app.training.set({ brush: index }),
      { key: index, "aria-pressed": index === label },
    ),
  );
  return h(
    "div",
    { key: "own", class: "stack" },
    h("div", { class: "chips", role: "group", "aria-label": "Class" }, chips),
    note(
      drawn
        ? "Choose a class, draw one of its kind, and add it."
        : "Choose a class, and paint its points on the map below.",
    ),
    h(
      "div",
      { key: "buttons", class: "buttons" },
      textButton(
        drawn ? "Add this drawing" : "Add the current inputs",
        () => app.doc.edit((old) => addSample(old, label)),
        { disabled: !classes[label] },
      ),
      textButton("Remove all", () => app.doc.edit((old) => changeData(old, { rows: undefined })), {
        disabled: rows.length === 0,
      }),
    ),
  );
}
