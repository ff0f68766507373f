// Choosing what to train on.

import { SOURCES, changeData, dataOf } from "../../document/data.js";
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
const CREDITS = {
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
export function drawDataStatus(app, { rows: [training, test], notes }) {
  const held = test ? `, and ${test.toLocaleString("en")} held back as a test` : "";
  const sentences = [
    CREDITS[dataOf(app.doc.network).source],
    `${countOf(training, "example")} to train on${held}.`,
    ...notes,
  ];
  return h("p", { key: "counts", class: "quiet" }, sentences.filter(Boolean).join(" "));
}
