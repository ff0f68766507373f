// Choosing what to train on.

import { DEFAULT_DELAY, SOURCES, changeData, dataOf } from "../../document/data.js";
import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { fileDrop } from "../../ui/parts.js";
import { makeNetworkFor } from "./commands.js";

/** @import { App } from "../../app.js" */
/** @import { Data } from "../../document/data.js" */
/** @import { Report } from "./requests.js" */

/** @type {Record<string, string | undefined>} */
const DESCRIPTIONS = {
  parity: "The target is 1 while the number of 1s so far is odd.",
  wave: "The target is the wave’s next point. Each wave has its own height, period and phase.",
  iris: "150 flowers measured for R. A. Fisher’s paper of 1936.",
  digits: "1,797 digits by E. Alpaydin and C. Kaynak, from the UCI Machine Learning Repository.",
};

/** @param {App} app */
export function dataChoice({ doc }) {
  const sources = /** @type {[Data["source"], string][]} */ (Object.entries(SOURCES));
  return dropdown("Data", dataOf(doc.network).source, sources, (source) =>
    doc.edit((old) => changeData(old, { source })),
  );
}

/** @param {Data} data */
export function awaitsFile({ source, stored, file }) {
  return source === "table" && !stored && !file;
}

/** @param {App} app @param {boolean} needed Whether the network that is open does not suit. */
export function designButton(app, needed) {
  const data = dataOf(app.doc.network);
  if (data.source === "cases" || data.source === "own" || awaitsFile(data)) return null;
  const label = "Make a network for this data";
  const names = { "aria-label": label, title: label };
  return textButton("Make a network", () => makeNetworkFor(app, data), {
    ...names,
    class: needed && "primary",
  });
}

/** A table's file, and the way to its columns. @param {App} app */
export function drawFile(app) {
  const data = dataOf(app.doc.network);
  if (data.source !== "table") return [];
  const unloaded = awaitsFile(data);
  return [
    fileDrop(
      unloaded
        ? "Drop or paste a CSV, TSV or xlsx file, or choose one"
        : `${shorten(data.name ?? "A table", 40)}: predicting ${data.target}. Choose another`,
      ".csv,.tsv,.txt,.tab,.data,.dat,.xlsx,.xlsm",
      ([file]) => void app.tableImport.load(file, file.name),
    ),
    !unloaded &&
      h(
        "div",
        { key: "columns", class: "buttons" },
        textButton("Columns…", () => void app.tableImport.reopen(data)),
      ),
  ];
}

/** @param {App} app @param {Report} report */
export function drawDataStatus(app, report) {
  const sentences = [describeData(dataOf(app.doc.network)), describeSplit(report), ...report.notes];
  return h("p", { key: "counts", class: "quiet" }, sentences.filter(Boolean).join(" "));
}

/** @param {Data} data */
function describeData({ source, delay = DEFAULT_DELAY }) {
  return source === "echo"
    ? `The target is the input of ${countOf(delay, "tick")} before.`
    : DESCRIPTIONS[source];
}

/** @param {Report} report */
function describeSplit({ rows, sequences }) {
  const [training, test] = sequences?.counts ?? rows;
  const count = test.toLocaleString("en");
  if (sequences && !sequences.counts) {
    const held = test ? `, and the last ${count} held back as a test` : "";
    return `${countOf(training, "row")} to train on, in time order${held}.`;
  }
  const held = test ? `, and ${count} held back as a test` : "";
  return `${countOf(training, sequences ? "sequence" : "example")} to train on${held}.`;
}
