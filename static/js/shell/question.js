// Predict first: the form that stands in for a step's sentence.

import { nameOf } from "../document/network.js";
import { parseNumber, shorten } from "../document/numbers.js";
import { questionKind } from "../playback/questions.js";
import { h } from "../ui/dom.js";

/** @import { Frame } from "../playback/frame.js" */
/** @import { Services } from "../playback/services.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {Services} app @param {Frame} frame @param {Child} question */
export function drawQuestion({ notices, player }, { network, step }, question) {
  const kind = questionKind(network, step);
  const { neurons } = step;
  const names = () => neurons.map((id) => shorten(nameOf(network, id), 14));

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const answers = new FormData(event.currentTarget, event.submitter);
    notices.attempt(() =>
      player.answer({
        number: answers.has("number") ? parseNumber(String(answers.get("number"))) : undefined,
        firing: answers.getAll("firing").map((place) => neurons[Number(place)]),
      }),
    );
  }
  const answerButton = h("button", {}, "Answer");
  const firingButtons = [
    h("button", { name: "firing", value: 0 }, "It fires"),
    h("button", {}, "It stays quiet"),
  ];
  const numberField = h(
    "label",
    {},
    question,
    h("input", {
      type: "text",
      class: "number",
      name: "number",
      autocomplete: "off",
      "data-takes-focus": true,
      onkeydown: kind === "sum" ? moveOnToButtons : null,
    }),
  );
  const controls = {
    product: () => [numberField, answerButton],
    count: () => [numberField, answerButton],
    sum: () => [numberField, ...firingButtons],
    firing: () => [question, ...firingButtons],
    which: () => [question, ...names().map(drawChoice), answerButton],
    largest: () => [h("label", {}, question, drawList(names())), answerButton],
  };
  return h("form", { key: `${kind} ${step.key}`, class: "question", onsubmit }, controls[kind]());
}

/** @param {string} name @param {number} place */
function drawChoice(name, place) {
  return h("label", {}, h("input", { type: "checkbox", name: "firing", value: place }), name);
}

/** @param {string[]} names */
function drawList(names) {
  return h(
    "select",
    { name: "firing" },
    names.map((name, place) => h("option", { value: place }, name)),
  );
}

/**
 * Enter must not answer the second half for the student.
 * @param {KeyboardEvent & {currentTarget: Element}} event
 */
function moveOnToButtons(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.currentTarget.closest("form")?.querySelector("button")?.focus();
}
