// The marks of a class's files.

import { countOf } from "../../document/numbers.js";
import { toCsv } from "../../document/spreadsheet.js";
import { isHandIn } from "../../document/start.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { fileDrop, note, scroller } from "../../ui/parts.js";
import { NOT_AN_EXERCISE } from "./marking-state.js";

/** @import { App } from "../../app.js" */
/** @import { Result } from "./marking-state.js" */

/** @typedef {Result & {label: string}} Row */

/** @param {App} app */
export function drawMarking({ doc, marking, browser }) {
  if (isHandIn(doc.file)) return [note(NOT_AN_EXERCISE)];
  const { rows } = marking;
  const left = rows.filter(({ mark, failure }) => !mark && !failure).length;
  function save() {
    browser.download(new Blob(["\ufeff", marksCsv(rows)], { type: "text/csv" }), "marks.csv");
    marking.noteDownload();
  }
  return [
    fileDrop(
      "Drop students’ files here to mark them, or choose files",
      ".json,.html",
      (files) => void marking.add(files),
    ),
    rows.length > 0 && scroller("Marks", drawMarks(rows)),
    left > 0 &&
      h(
        "p",
        { key: "left", class: "quiet" },
        marking.state.delay
          ? `${marking.state.delay} ${countOf(left, "file")} will be marked as soon as it can be done.`
          : `${left} to go…`,
      ),
    rows.length > 0 &&
      h(
        "div",
        { key: "save", class: "buttons" },
        textButton("Download marks as CSV", save, { disabled: left > 0 && !marking.state.delay }),
        textButton("Clear the marks", () => marking.clear()),
      ),
  ];
}

/** A file without a mark has empty cells, which no spreadsheet takes for 0. @param {Row[]} rows */
export function marksCsv(rows) {
  return toCsv([
    ["file", "passed", "total", "remark"],
    ...rows.map((row) => [row.label, row.mark?.passed ?? "", row.mark?.total ?? "", remarkOn(row)]),
  ]);
}

/** @param {Row[]} rows */
function drawMarks(rows) {
  const heads = ["file", "passed", "remark"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "table",
    { class: "grid marks" },
    h("thead", {}, h("tr", {}, heads)),
    h(
      "tbody",
      {},
      rows.map((row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, row.label),
          h("td", {}, row.mark ? `${row.mark.passed} of ${row.mark.total}` : "–"),
          h("td", {}, remarkOn(row)),
        ),
      ),
    ),
  );
}

/** @param {Result} result */
function remarkOn({ mark, failure }) {
  if (!mark) return failure ? `Not marked. ${failure}` : "Not marked yet";
  return mark.problem ?? (mark.failed.length > 0 ? `Fails: ${mark.failed.join(", ")}` : "");
}
