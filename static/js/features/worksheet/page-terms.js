// What a teacher sets for a page: its points, whether training is allowed, and its questions.

import { changePage } from "../../document/deck.js";
import { Refusal, labelOf } from "../../document/network.js";
import { parseNumber } from "../../document/numbers.js";
import { pointsOf, questionName } from "../../document/worksheet.js";
import { h } from "../../ui/dom.js";
import { form, labelled } from "../../ui/forms.js";
import { note } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */
/** @import { Page, Question } from "../../document/deck.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

const MAX_POINTS = 1000;
const MAX_NEURONS = 40;

/** @param {Page} page */
export function pointsField(page) {
  const box = { type: "text", inputmode: "decimal", name: "points", defaultValue: pointsOf(page) };
  return labelled("Points", h("input", box));
}

/** @param {Page} page */
export function trainingField(page) {
  const box = { type: "checkbox", name: "by hand", defaultChecked: page.training === false };
  return h("label", { key: "training", class: "check" }, h("input", box), "Forbid training");
}

/** @param {FormData} answers @returns {Partial<Page>} */
export function readPageTerms(answers) {
  const points = parseNumber(String(answers.get("points")));
  if (points < 0 || points > MAX_POINTS) {
    throw new Refusal(`A page is worth from 0 to ${MAX_POINTS} points.`);
  }
  return { points, training: answers.has("by hand") ? false : undefined };
}

/** Changing a page's terms makes the deck its author's. @param {App} app @param {Partial<Page>} fields */
export function setPageTerms({ doc, shell }, fields) {
  const id = doc.page?.id ?? "";
  const done = doc.editDeck((deck) => ({ ...changePage(deck, id, fields), role: "author" }));
  if (done) shell.closeDialog();
  return done;
}

/** @type {Dialog} */
export function questions(app) {
  const { network, page } = app.doc;
  const title = "Ask for numbers";
  if (!page) return { title, body: note("Only a page of a deck can ask for numbers.") };
  const asked = page.questions ?? [];
  const { nodes } = app.selection.parts;
  // Of a large network, those that are asked about or selected.
  const offered = network.neurons.filter(
    ({ id }) =>
      network.neurons.length <= MAX_NEURONS ||
      nodes.slice(0, MAX_NEURONS).includes(id) ||
      asked.some(({ neuron }) => neuron === id),
  );
  /** @type {Question[]} */
  const choices = offered.flatMap(({ id }) => [
    { neuron: id, ask: "sum" },
    { neuron: id, ask: "output" },
  ]);

  /** @param {FormData} answers */
  function save(answers) {
    const chosen = answers.getAll("question").map((index) => choices[Number(index)]);
    if (chosen.length === 0) throw new Refusal("Choose at least one number to ask for.");
    const { points } = readPageTerms(answers);
    setPageTerms(app, { points, questions: chosen, answers: undefined, view: { tab: "check" } });
  }
  /** @param {number} index */
  function drawChoice(index) {
    const { neuron, ask } = choices[index];
    const box = h("input", {
      type: "checkbox",
      name: "question",
      value: index,
      "aria-label": questionName(network, choices[index]),
      defaultChecked: asked.some((one) => one.neuron === neuron && one.ask === ask),
    });
    return h("label", { class: "check" }, box, ask);
  }
  const lines = offered.map((neuron, place) =>
    h("div", {}, h("span", {}, labelOf(neuron)), drawChoice(2 * place), drawChoice(2 * place + 1)),
  );
  return {
    title,
    body: form(
      app,
      "Ask these",
      save,
      h(
        "fieldset",
        { class: "askable" },
        h("legend", {}, "With the inputs as they are set, ask for"),
        lines,
        offered.length < network.neurons.length &&
          h("p", { class: "quiet" }, "Select a neuron on the canvas to have it listed here."),
      ),
      pointsField(page),
      note(
        "Students get the inputs and the weights, fixed, and no result. The network’s notes and cases stay with you.",
      ),
    ),
  };
}
