// One row for each student, with the points of each page.

import { pageOf, titleOfPage } from "../../document/deck.js";
import { formatNumber } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { openWork } from "./visits.js";

/** @import { App } from "../../app.js" */
/** @import { Book, PageMark, Row } from "./gradebook-state.js" */

const SIGNS = { passed: "", failed: "✗ ", refused: "! ", untouched: "", missing: "" };
const KEY = "✗ fails a case: click to see it.  ! breaks a rule.  – untouched.  ? page missing.";

/** @param {App} app @param {Book} book @param {string} id */
export function pageName({ doc }, { pages }, id) {
  const page = doc.deck && pageOf(doc.deck, id);
  return doc.deck && page ? titleOfPage(doc.deck, page) : pages[0].title;
}

/** @param {App} app @param {Book} book */
export function drawMarks(app, book) {
  /** @type {(name: string, points: number) => ReturnType<typeof h>} */
  const heading = (name, points) =>
    h(
      "th",
      { scope: "col", title: name },
      h("span", {}, name),
      h("small", {}, ` of ${formatNumber(points)}`),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "Student"),
    heading("Total", book.out_of),
    book.pages.map(({ id, points }) => heading(pageName(app, book, id), points)),
  );
  return h(
    "div",
    { class: "marks-frame" },
    h(
      "div",
      { class: "scroller", role: "group", "aria-label": "Marks", tabindex: 0 },
      h(
        "table",
        {},
        h("thead", {}, head),
        book.rows.map((row, index) => drawStudent(app, book, row, index)),
      ),
    ),
    h("p", { class: "quiet key" }, KEY),
  );
}

/** @param {App} app @param {Book} book @param {Row} row @param {number} index */
function drawStudent(app, book, row, index) {
  const { student, id, file, late, problem, notices, score } = row;
  const remarks = [problem, ...notices].filter(Boolean).join(" ");
  const cells = book.pages.map((_, at) =>
    problem ? h("td", {}) : drawCell(app, book, row, row.pages[at], `${index} ${at}`),
  );
  return h(
    "tbody",
    {},
    h(
      "tr",
      { class: "student" },
      h(
        "th",
        { scope: "row", title: file },
        student,
        id && h("small", {}, ` ${id}`),
        late && h("small", {}, " late"),
      ),
      h("td", { class: "total" }, formatNumber(score)),
      cells,
    ),
    remarks &&
      h("tr", { class: "remark" }, h("td", { colspan: cells.length + 2 }, h("p", {}, remarks))),
  );
}

/** @param {App} app @param {Book} book @param {Row} row @param {PageMark} mark @param {string} cell */
function drawCell(app, book, row, mark, cell) {
  const { status, points, reason } = mark;
  if (status === "missing" || status === "untouched") {
    const sign = { role: "img", "aria-label": reason, title: reason };
    return h("td", { class: status }, h("span", sign, status === "missing" ? "?" : "–"));
  }
  const page = pageName(app, book, mark.id);
  const name = `${row.student}, ${page}: ${formatNumber(points)}. ${reason ?? "Passed."}`;
  function open() {
    app.gradebook.noteOpened(cell);
    void openWork(app, row, mark, page);
  }
  const button = {
    type: "button",
    "aria-label": name,
    title: name,
    autofocus: cell === app.gradebook.state.opened,
    onclick: open,
  };
  return h("td", { class: status }, h("button", button, SIGNS[status] + formatNumber(points)));
}
