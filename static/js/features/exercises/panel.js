// The Check tab: the cases or questions, predicting, and marking.

import { hasTargets } from "../../document/cases.js";
import { backToStart, withoutTask } from "../../document/start.js";
import { asksForNumbers, isStudentsCopy } from "../../document/worksheet.js";
import { withholdsResults } from "../../state/selectors.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { hiddenAnswers } from "../../ui/hidden-answers.js";
import { note, section } from "../../ui/parts.js";
import { drawGivenAnswers } from "../worksheet/bar.js";
import { drawQuestions, drawTeaching } from "../worksheet/panel.js";
import { drawCaseTable } from "./case-table.js";
import { drawMarking } from "./marking.js";

/** @import { App } from "../../app.js" */

/** @param {App} app */
export function drawCheck(app) {
  const { doc, player, visits } = app;
  const { page } = doc;
  if (withholdsResults(app)) return [section("Questions", hiddenAnswers(app))];
  const teaches = !isStudentsCopy(doc.deck) && !visits.current;
  return [
    drawGivenAnswers(app) ??
      (page && asksForNumbers(page) ? drawQuestions(app, page) : drawCases(app)),
    section(
      "Practise",
      checkbox("Predict first: ask me before each step", player.state.predicting, (on) =>
        player.setPredicting(on),
      ),
    ),
    teaches && (page ? drawTeaching(app, page) : drawLoneTeaching(app)),
  ];
}

/** @param {App} app */
function drawCases(app) {
  const { doc } = app;
  const { task, start } = doc.network;
  return section(
    "Cases",
    drawCaseTable(app),
    task !== undefined &&
      h(
        "div",
        { key: "again", class: "buttons" },
        textButton("Start again", () => doc.edit(backToStart), { disabled: !start }),
      ),
  );
}

/** @param {App} app */
function drawLoneTeaching(app) {
  const { doc, shell } = app;
  const markable = hasTargets(doc.network);
  const buttons =
    doc.network.task !== undefined
      ? [
          textButton("Edit the exercise…", () => shell.openDialog("revise")),
          textButton("Remove the task and its limits", () => doc.edit(withoutTask)),
        ]
      : textButton("Make an exercise…", () => shell.openDialog("exercise"), {
          disabled: !markable,
        });
  return section(
    "For teachers",
    h("div", { class: "buttons" }, buttons),
    markable ? drawMarking(app) : note("An exercise needs a case with a target output."),
  );
}
