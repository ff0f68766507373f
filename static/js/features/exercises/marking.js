// Marking a class's files against the network on the canvas.

import { toCsv } from "../../document/spreadsheet.js";
import { perOpening } from "../../state/per-opening.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { fileDrop, scroller } from "../../ui/parts.js";
import { markFile } from "../explore/requests.js";
import { download } from "../library/files.js";

/** @import { Store } from "../../state/store.js" */

const HEADS = ["file", "passed", "total", "remark"];

const marking = perOpening(() => ({ rows: /** @type {(string | number)[][]} */ ([]), left: 0 }));

/** @param {Store} store @param {File[]} files */
export async function markFiles(store, files) {
  const { file: exercise, documentKey } = store.state;
  marking.set(store, { rows: [], left: files.length });
  store.set({ tab: "check", sheetOpen: true });
  for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name))) {
    const { passed, total, failed, problem } = await markFile(exercise, file);
    if (store.state.documentKey !== documentKey) return;
    const remark = problem ?? (failed.length > 0 ? `Fails: ${failed.join(", ")}` : "");
    const { rows, left } = marking.of(store);
    marking.set(store, { rows: [...rows, [file.name, passed, total, remark]], left: left - 1 });
  }
}

/** @param {Store} store */
export function drawMarking(store) {
  const { rows, left } = marking.of(store);
  const save = () =>
    download(new Blob(["\ufeff", toCsv([HEADS, ...rows])], { type: "text/csv" }), "marks.csv");
  return [
    fileDrop(
      "Drop students’ files here to mark them, or choose files",
      ".json",
      (files) => void markFiles(store, files),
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
