// The Check tab: the task, the cases, and marking.

import { openExample } from "../../backend/examples.js";
import { countOf } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, section } from "../../ui/parts.js";
import { drawCaseTable } from "./case-table.js";
import { drawMarking } from "./marking.js";

/** @import { App } from "../../app.js" */

/** @param {App} app */
export function drawCheck(app) {
  const { network } = app.doc;
  const { predicting } = app.player.state;
  const isExercise = network.task !== undefined;
  const markable = network.cases?.some((one) => one.expect?.size);
  const release = () => app.doc.edit((old) => ({ ...old, task: undefined, budget: undefined }));
  return [
    isExercise && drawTask(app),
    section("Cases", drawCaseTable(app)),
    section(
      "Practise",
      checkbox("Predict first: ask me before each step", predicting, (on) =>
        app.player.setPredicting(on),
      ),
    ),
    section(
      "For teachers",
      h(
        "div",
        { class: "buttons" },
        isExercise
          ? textButton("Remove the task and its limits", release)
          : textButton("Make an exercise…", () => app.shell.openDialog("exercise"), {
              disabled: !markable,
            }),
      ),
      markable ? drawMarking(app) : note("An exercise needs a case with a target output."),
    ),
  ];
}

/** @param {App} app */
function drawTask(app) {
  const { network } = app.doc;
  const { task, budget, neurons } = network;
  const marks = app.exercises.outcomes?.filter(({ passes }) => passes !== null) ?? [];
  const solved =
    marks.length > 0 &&
    marks.every(({ passes }) => passes) &&
    neurons.length <= (budget ?? Infinity);

  const lessons = app.exercises.lessons.state.value ?? [];
  const place = lessons.findIndex((lesson) => lesson.network.task === task);
  const next = place >= 0 ? lessons[place + 1] : undefined;
  return h(
    "section",
    { key: "task" },
    h("h2", {}, "Your task"),
    h("p", { class: "prose" }, task),
    budget !== undefined && note(`${neurons.length} of at most ${countOf(budget, "neuron")}.`),
    h(
      "div",
      { key: "verdict", role: "status", class: solved && "solved" },
      solved &&
        h("strong", {}, place >= 0 && !next ? "Solved, and that is the whole course." : "Solved."),
      solved &&
        next &&
        textButton("Next lesson", () => openExample(app, next.id), { class: "primary" }),
    ),
  );
}
