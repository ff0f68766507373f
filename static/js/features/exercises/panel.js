// The Check tab: the cases, predicting, and marking.

import { hasTargets } from "../../document/cases.js";
import { backToStart, withoutTask } from "../../document/start.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, section } from "../../ui/parts.js";
import { drawCaseTable } from "./case-table.js";
import { drawMarking } from "./marking.js";

/** @import { App } from "../../app.js" */

/** @param {App} app */
export function drawCheck(app) {
  const { doc, player, shell } = app;
  const { task, start } = doc.network;
  const isExercise = task !== undefined;
  const markable = hasTargets(doc.network);
  const teacherButtons = isExercise
    ? [
        textButton("Edit the exercise…", () => shell.openDialog("revise")),
        textButton("Remove the task and its limits", () => doc.edit(withoutTask)),
      ]
    : textButton("Make an exercise…", () => shell.openDialog("exercise"), { disabled: !markable });
  return [
    section(
      "Cases",
      drawCaseTable(app),
      isExercise &&
        h(
          "div",
          { key: "again", class: "buttons" },
          textButton("Start again", () => doc.edit(backToStart), { disabled: !start }),
        ),
    ),
    section(
      "Practise",
      checkbox("Predict first: ask me before each step", player.state.predicting, (on) =>
        player.setPredicting(on),
      ),
    ),
    section(
      "For teachers",
      h("div", { class: "buttons" }, teacherButtons),
      markable ? drawMarking(app) : note("An exercise needs a case with a target output."),
    ),
  ];
}
