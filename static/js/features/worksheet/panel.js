// A deck's part of the Check tab.

import { hasTargets } from "../../document/cases.js";
import { changePage, isMarked } from "../../document/deck.js";
import { countOf, formatNumber } from "../../document/numbers.js";
import { withoutTask } from "../../document/start.js";
import {
  asksForNumbers,
  isTeachersWorksheet,
  pointsOf,
  questionName,
} from "../../document/worksheet.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note, section } from "../../ui/parts.js";
import { seeAsStudents } from "./visits.js";

/** @import { App } from "../../app.js" */
/** @import { Page } from "../../document/deck.js" */

/** With the right answers, for the teacher. @param {App} app @param {Page} page */
export function drawQuestions({ doc, tracer }, { questions = [] }) {
  const { passes, stale } = tracer.state;
  const lastPass = passes?.at((doc.network.sequence?.length ?? 1) - 1);
  const shown = !stale && !tracer.frame.hidesAnswers;
  const rows = questions.map((question) => {
    const right = lastPass?.results.get(question.neuron)?.[question.ask];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, questionName(doc.network, question)),
      h("td", {}, shown && right !== undefined ? formatNumber(right) : "?"),
    );
  });
  return section(
    "Questions",
    h("table", { class: "grid" }, h("tbody", {}, rows)),
    note("The questions follow the inputs: leave them set as students should get them."),
  );
}

/** @param {App} app @param {Page} page */
export function drawTeaching(app, page) {
  const { doc, shell } = app;
  const marks = isTeachersWorksheet(doc.deck);
  const terms = [
    countOf(pointsOf(page), "point"),
    page.training === false && "training is forbidden",
  ];
  return section(
    "For teachers",
    isMarked(page) && h("p", {}, `This page: ${terms.filter(Boolean).join(", ")}.`),
    h("div", { key: "page", class: "buttons" }, drawPageButtons(app, page)),
    !isMarked(page) &&
      !hasTargets(doc.network) &&
      note("An exercise needs a case with a target output."),
    marks &&
      h(
        "div",
        { key: "worksheet", class: "buttons" },
        textButton("See it as students will", () => seeAsStudents(app)),
        textButton("Mark students’ work…", () => shell.openDialog("gradebook")),
      ),
  );
}

/** @param {App} app @param {Page} page */
function drawPageButtons({ doc, shell }, page) {
  /** @param {Partial<Page>} fields */
  const unmark = (fields) =>
    doc.editDeck((deck) =>
      changePage(deck, page.id, { ...fields, points: undefined, training: undefined }),
    );
  if (asksForNumbers(page)) {
    return [
      textButton("Edit the questions…", () => shell.openDialog("questions")),
      textButton("Remove the questions", () =>
        unmark({ questions: undefined, answers: undefined }),
      ),
    ];
  }
  if (isMarked(page)) {
    return [
      textButton("Edit the exercise…", () => shell.openDialog("revise")),
      textButton("Remove the task", () => unmark({ network: withoutTask(doc.file) })),
    ];
  }
  return [
    textButton("Make an exercise…", () => shell.openDialog("exercise"), {
      disabled: !hasTargets(doc.network),
    }),
    textButton("Ask for numbers…", () => shell.openDialog("questions"), {
      disabled: doc.network.neurons.length === 0,
    }),
  ];
}
