// The marks of a class's files.

import { toCsv } from "../../document/spreadsheet.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { fileDrop, scroller } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */

const HEADS = ["file", "passed", "total", "remark"];

/** @param {App} app */
export function drawMarking({ marking, browser }) {
  const { rows, left } = marking.state;
  const save = () =>
    browser.download(
      new Blob(["\ufeff", toCsv([HEADS, ...rows])], { type: "text/csv" }),
      "marks.csv",
    );
  return [
    fileDrop(
      "Drop students’ files here to mark them, or choose files",
      ".json",
      (files) => void marking.mark(files),
    ),
    rows.length > 0 &&
      scroller(
        "Marks",
        h(
          "table",
          { class: "grid marks" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              ["file", "passed", "remark"].map((name) => h("th", { scope: "col" }, name)),
            ),
          ),
          h(
            "tbody",
            {},
            rows.map(([file, passed, total, remark]) =>
              h(
                "tr",
                {},
                h("th", { scope: "row" }, String(file)),
                h("td", {}, `${passed} of ${total}`),
                h("td", {}, String(remark)),
              ),
            ),
          ),
        ),
      ),
    left > 0 && h("p", { key: "left", class: "quiet" }, `${left} to go…`),
    rows.length > 0 &&
      left <= 0 &&
      h("div", { key: "save", class: "buttons" }, textButton("Download marks as CSV", save)),
  ];
}
