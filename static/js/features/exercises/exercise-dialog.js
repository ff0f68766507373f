// Making an exercise from a solved network. It opens as a new document, without the solution.

import { startingState } from "../../document/exercise.js";
import { Refusal, labelOf } from "../../document/network.js";
import { openNetwork } from "../../state/commands.js";
import { h } from "../../ui/dom.js";
import { form, labelled } from "../../ui/forms.js";
import { note } from "../../ui/parts.js";

/** @import { Dialog } from "../../shell/dialog.js" */

const MAX_LOCKS = 60;

/** @type {Dialog} */
export function exercise(app) {
  const { network } = app.doc;
  const failing = app.exercises.outcomes?.filter(({ passes }) => passes === false).length;

  /** @param {FormData} answers */
  function make(answers) {
    const task = String(answers.get("task")).trim();
    const budget = answers.get("budget") ? Number(answers.get("budget")) : undefined;
    if (!task) throw new Refusal("Write the task: what should the student make the network do?");
    if (budget !== undefined && !(Number.isInteger(budget) && budget <= 20_000))
      throw new Refusal("The budget must be a whole number of neurons.");
    const locked = new Set(
      answers.getAll("locked").map((index) => network.neurons[Number(index)].id),
    );
    const wired = answers.get("start") === "wired";
    openNetwork(app, startingState(network, { task, budget, locked, wired }));
    app.notices.tell("This is what students get, without your solution. Share sends it.");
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
      labelled("Task", h("textarea", { name: "task", rows: 4, autofocus: true })),
      labelled(
        "Start with",
        h(
          "select",
          { name: "start" },
          h("option", { value: "wired", selected: true }, "The wiring, with every weight 0"),
          h("option", { value: "bare" }, "Only the inputs and outputs"),
        ),
      ),
      labelled(
        "Budget",
        h("input", {
          name: "budget",
          type: "number",
          min: 1,
          placeholder: "Any number of neurons",
        }),
      ),
      h(
        "fieldset",
        { class: "buttons" },
        h("legend", {}, "Give these solved, and lock them"),
        locks,
      ),
      note(
        "Students get the task, the name and the cases. Your notes, and the weights and names of hidden neurons that are not locked, stay with you.",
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
