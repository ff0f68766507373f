// The gradebook: where a class's files go in, and their marks come out.

import { titleOfWhole } from "../../document/deck.js";
import { countOf, formatNumber } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { fileInput } from "../../ui/parts.js";
import { fileNameOf } from "../sharing/downloads.js";
import { drawMarks, pageName } from "./gradebook-table.js";

/** @import { App } from "../../app.js" */
/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Book, Skipped } from "./gradebook-state.js" */

/** @type {[keyof Book["csv"], string, string][]} */
const DOWNLOADS = [
  ["table", "Download CSV", "marks"],
  ["moodle", "CSV for Moodle", "marks for Moodle"],
  ["canvas", "CSV for Canvas", "marks for Canvas"],
];
const MAX_MOST_FAILED = 8;

/** @type {Dialog} */
export function gradebook(app) {
  const { book, files, marked, state } = app.gradebook;
  const empty = files.sources.length === 0 && state.reading === 0;
  const skipped = [...files.unsent, ...(book?.skipped ?? [])];
  const waiting = h("p", { role: "status" }, marked.state.error ?? "Marking…");
  return {
    title: "Gradebook",
    wide: true,
    body: [
      h(
        "div",
        { key: "tools", class: ["gradebook-tools", empty && "no-files"] },
        empty
          ? h("p", {}, "Drop students’ files, a folder, or the zip from Moodle or Canvas here.")
          : book
            ? drawSummary(book)
            : waiting,
        drawPickers(app),
        book && book.rows.length > 0 && drawDownloads(app, book),
        !empty && textButton("Clear", () => app.gradebook.clear(), { class: "plain" }),
      ),
      book && book.rows.length > 0
        ? h(
            "div",
            { key: "book", class: "gradebook" },
            drawMarks(app, book),
            h(
              "div",
              { class: "findings", role: "group", "aria-label": "Summary", tabindex: 0 },
              drawRemarks(book.notices, skipped),
              drawMostFailed(app, book),
            ),
          )
        : drawRemarks(book?.notices ?? [], skipped),
    ],
  };
}

/** @param {Book} book */
function drawSummary({ rows, out_of }) {
  const scores = rows.filter(({ problem }) => !problem).map(({ score }) => score);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const remarked = rows.filter(({ problem, notices }) => problem || notices.length > 0).length;
  return h(
    "p",
    { role: "status" },
    h("strong", {}, countOf(rows.length, "student")),
    scores.length > 0 && `, mean ${Number(mean.toFixed(1))} of ${formatNumber(out_of)}`,
    remarked > 0 && `, ${remarked} with a remark`,
  );
}

/** @param {App} app */
function drawPickers({ gradebook: state }) {
  /** @param {File[]} files */
  const add = (files) => void state.add(files);
  return [
    h("label", { class: "file-drop" }, "Add files or a zip", fileInput(".json,.html,.zip", add)),
    h("label", { class: "file-drop" }, "Add a folder", fileInput("", add, { webkitdirectory: "" })),
  ];
}

/** A platform's is on offer only if the files came from it. @param {App} app @param {Book} book */
function drawDownloads({ browser, doc, gradebook: state }, { csv }) {
  return DOWNLOADS.map(([kind, label, suffix]) => {
    const text = csv[kind];
    function save() {
      // Excel needs the mark to read UTF-8. A platform's file is left exactly as it was written.
      const parts = [kind === "table" ? "\ufeff" : "", text ?? ""];
      const name = fileNameOf({ name: `${titleOfWhole(doc.whole)} ${suffix}` }, "csv");
      browser.download(new Blob(parts, { type: "text/csv" }), name);
      state.noteDownload();
    }
    return text !== null && textButton(label, save);
  });
}

/** @param {string[]} notices @param {Skipped[]} skipped */
function drawRemarks(notices, skipped) {
  const lines = [
    ...notices.map((text) => h("li", {}, text)),
    ...skipped.map(({ file, reason }) =>
      h("li", {}, h("strong", {}, file), ` is left out. ${reason}`),
    ),
  ];
  if (lines.length === 0) return null;
  return h("section", { key: "remarks" }, h("h3", {}, "Take note"), h("ul", {}, lines));
}

/** @param {App} app @param {Book} book */
function drawMostFailed(app, book) {
  const worst = book.most_failed.filter(({ failed }) => failed > 0).slice(0, MAX_MOST_FAILED);
  const lines = worst.map(({ page, name, hidden, failed, of }) =>
    h(
      "li",
      { style: { "--share": `${(100 * failed) / of}%` } },
      h("span", {}, h("strong", {}, name), hidden && " (hidden)"),
      h("span", { class: "count" }, `${failed} of ${of}`),
      h("span", { class: "quiet" }, pageName(app, book, page)),
    ),
  );
  return h(
    "section",
    { key: "most failed", "aria-label": "Failed most" },
    h("h3", {}, "Failed most"),
    lines.length > 0
      ? h("ol", { class: "most-failed" }, lines)
      : h("p", { class: "quiet" }, "Nobody failed a case that they attempted."),
  );
}
