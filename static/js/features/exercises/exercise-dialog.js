// Making an exercise from a solved network, and changing it afterwards.

import { caseName } from "../../document/cases.js";
import {
  hideCases,
  makeExercise,
  makeExerciseInPlace,
  reviseExercise,
} from "../../document/exercise.js";
import { Refusal, labelOf } from "../../document/network.js";
import { backToStart } from "../../document/start.js";
import { openNetwork } from "../../state/commands.js";
import { h } from "../../ui/dom.js";
import { form, labelled } from "../../ui/forms.js";
import { note } from "../../ui/parts.js";
import {
  pointsField,
  readPageTerms,
  setPageTerms,
  trainingField,
} from "../worksheet/page-terms.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

const MAX_LOCKS = 60;

/**
 * A page of a deck becomes the exercise. A lone network's opens as a new document, without the
 * solution.
 * @type {Dialog}
 */
export function exercise(app) {
  const { network, page } = app.doc;
  const failing = app.exercises.outcomes?.filter(({ passes }) => passes === false).length;

  /** @param {FormData} answers */
  function make(answers) {
    const locked = new Set(
      answers.getAll("locked").map((index) => network.neurons[Number(index)].id),
    );
    const wired = answers.get("start") === "wired";
    const terms = { ...readTerms(answers), locked, wired };
    const solution = hideCases(network, readHidden(answers));
    if (!page) return openAsAuthor(app, makeExercise(solution, terms));
    const made = { network: makeExerciseInPlace(solution, terms), ...readPageTerms(answers) };
    // The step and the selection that the page had would name the solution's neurons.
    if (setPageTerms(app, { ...made, view: { tab: "check" } })) {
      app.notices.tell("Your solution stays on your copy. Students get the page without it.");
    }
  }
  const locks = network.neurons.slice(0, MAX_LOCKS).map((neuron, index) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "checkbox",
        name: "locked",
        value: index,
        defaultChecked: neuron.locked,
      }),
      labelOf(neuron),
    ),
  );
  return {
    title: "Make an exercise",
    body: form(
      app,
      "Make exercise",
      make,
      taskField(""),
      labelled(
        "Start with",
        h(
          "select",
          { name: "start" },
          h("option", { value: "wired", selected: true }, "The wiring, with every weight 0"),
          h("option", { value: "bare" }, "Only the inputs and outputs"),
        ),
      ),
      budgetField(undefined),
      h(
        "fieldset",
        { class: "buttons" },
        h("legend", {}, "Give these solved, and lock them"),
        locks,
      ),
      hiddenField(network),
      page && [pointsField(page), trainingField(page)],
      note(
        "Students get the task, the name and the cases that are not hidden. Your notes, and the weights and names of hidden neurons that are not locked, stay with you.",
      ),
      Boolean(failing) &&
        h(
          "p",
          { key: "failing", role: "status" },
          `Your own network fails ${failing} of its cases, so the exercise may have no solution.`,
        ),
    ),
  };
}

/**
 * Anyone but its author gets a copy, so that a student's own work is still what they hand in.
 * @type {Dialog}
 */
export function revise(app) {
  const { network, page } = app.doc;
  const { task = "", budget, start } = network;
  const role = page ? "author" : network.role;

  /** @param {FormData} answers */
  function save(answers) {
    const startsHere = answers.get("start") === "now";
    if (startsHere && app.exercises.solved)
      throw new Refusal("The network as it is now is solved, which would leave nothing to do.");
    const terms = { ...readTerms(answers), startsHere };
    const revised = reviseExercise(hideCases(network, readHidden(answers)), terms);
    if (page) return void setPageTerms(app, { network: revised, ...readPageTerms(answers) });
    if (role !== "author") return openAsAuthor(app, backToStart(revised));
    app.doc.edit(() => revised);
    app.shell.closeDialog();
  }
  return {
    title: "Edit the exercise",
    body: form(
      app,
      role === "author" ? "Save" : "Make my own copy",
      save,
      taskField(task),
      start &&
        labelled(
          "Start with",
          h(
            "select",
            { name: "start" },
            h("option", { value: "kept", selected: true }, "The same start as before"),
            h("option", { value: "now" }, "The network and notes as they are now"),
          ),
        ),
      budgetField(budget),
      hiddenField(network),
      page && [pointsField(page), trainingField(page)],
      note(
        role === "author"
          ? "Links and files that you have sent already stay as they are."
          : "You get a copy to hand out, and this one stays as it is.",
      ),
    ),
  };
}

/** @param {App} app @param {Network} made */
function openAsAuthor(app, made) {
  openNetwork(app, made);
  app.notices.tell("Students get this start, however you try it out here. Share sends it.");
}

/** @param {string} task */
function taskField(task) {
  const box = { name: "task", rows: 4, autofocus: true, defaultValue: task };
  return labelled("Task", h("textarea", box));
}

/** @param {number | undefined} budget */
function budgetField(budget) {
  const box = { name: "budget", placeholder: "Any number of neurons", defaultValue: budget ?? "" };
  return labelled("Budget", h("input", { type: "text", inputmode: "numeric", ...box }));
}

/** @param {Network} network */
function hiddenField({ cases = [] }) {
  const boxes = cases.map((one, index) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", name: "hidden", value: index, defaultChecked: one.hidden }),
      caseName(one, index),
    ),
  );
  const legend = h("legend", {}, "Hide these cases from students, but mark them");
  return h("fieldset", { key: "hidden", class: "buttons" }, legend, boxes);
}

/** @param {FormData} answers */
function readHidden(answers) {
  return new Set(answers.getAll("hidden").map(Number));
}

/** @param {FormData} answers */
function readTerms(answers) {
  const [task, typed] = ["task", "budget"].map((name) => String(answers.get(name)).trim());
  const budget = typed ? Number(typed) : undefined;
  if (!task) throw new Refusal("Write the task: what should the student make the network do?");
  if (budget !== undefined && !(Number.isInteger(budget) && budget <= 20_000))
    throw new Refusal("The budget must be a whole number of neurons.");
  return { task, budget };
}
