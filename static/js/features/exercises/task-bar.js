// An exercise's task, which stays in sight above everything else.

import { openExample } from "../../backend/examples.js";
import { indexOfPage } from "../../document/deck.js";
import { isHandIn } from "../../document/start.js";
import { hasWork, isStudentsCopy } from "../../document/worksheet.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { markup } from "../../ui/markup.js";

/** @import { App, Viewer } from "../../app.js" */
/** @import { Child } from "../../ui/dom.js" */

/** @param {Viewer} app @param {Child} [progress] */
export function drawTask(app, progress) {
  const { network } = app.doc;
  const { task, budget, role } = network;
  if (task === undefined) return null;
  const whose =
    role === "author" ? "Your exercise" : isHandIn(network) ? "Work on the task" : "Your task";
  return h(
    "section",
    { key: "task", class: "task", "aria-label": "Task" },
    h(
      "div",
      { class: "prose", tabindex: 0 },
      h("strong", {}, `${whose}: `),
      markup(app, task),
      budget !== undefined &&
        h("span", { class: "quiet" }, ` Neurons: ${network.neurons.length} of at most ${budget}.`),
    ),
    progress,
  );
}

/** How far the work has got, and what comes next. @param {App} app */
export function drawProgress(app) {
  const { exercises, doc, progress, shell, tracer } = app;
  const score = tracer.frame.hidesAnswers ? null : exercises.score;
  const passesAll = score !== null && exercises.solved;
  // A page earns nothing as it was handed out, whatever it passes.
  const untouched = isStudentsCopy(doc.deck) && doc.page !== null && !hasWork(doc.page);
  const solved = passesAll && !untouched;
  const lessons = exercises.lessons.state.value ?? [];
  const place = lessons.findIndex((lesson) => lesson.network.task === doc.network.task);
  const isAuthor = (doc.deck ?? doc.network).role === "author";
  const inCourse = place >= 0 && !isAuthor;
  const next = inCourse && !doc.deck && lessons[place + 1];
  const nextPage = isStudentsCopy(doc.deck) && pageAfter(app);
  const finished = doc.deck ? progress.doneCount === lessons.length : !next;
  // A worksheet's teacher may have cases that the student has not.
  const certain = !isStudentsCopy(doc.deck) || inCourse;
  const verdict = inCourse && finished ? "Solved, and that is the whole course." : "Solved.";
  const passes = score && `Passes ${score.passed} of ${score.total}`;
  return h(
    "div",
    { class: ["progress", solved && "solved"] },
    h(
      "p",
      { role: "status" },
      solved ? h("strong", {}, certain ? verdict : passes) : passes,
      passesAll && untouched && ", but not begun",
    ),
    solved &&
      next &&
      textButton("Next lesson", () => openExample(app, next.id), { class: "primary" }),
    solved &&
      nextPage &&
      textButton("Next page", () => doc.goToPage(nextPage.id), { class: "primary" }),
    isAuthor &&
      textButton("Edit…", () => shell.openDialog("revise"), { "aria-label": "Edit the task" }),
  );
}

/** @param {App} app */
function pageAfter({ doc: { deck, page } }) {
  return deck && page && deck.pages.at(indexOfPage(deck, page.id) + 1);
}
