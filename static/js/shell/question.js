// Predict first: the question that stands in for a step's sentence, and the verdict on the answer.

import { nameOf } from "../document/network.js";
import { formatNumber, isShort, parseNumber } from "../document/numbers.js";
import { h } from "../ui/dom.js";

/** @import { Frame } from "../playback/frame.js" */
/** @import { PlayerState } from "../playback/player.js" */
/** @import { Services } from "../playback/services.js" */

/** @param {Services} app @param {Frame} frame */
export function drawQuestion({ notices, player }, { network, step }) {
  const name = nameOf(network, step.neurons[0]);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    const answers = new FormData(event.currentTarget, event.submitter);
    notices.attempt(() =>
      player.answer({
        sum: parseNumber(String(answers.get("sum"))),
        fires: answers.get("fires") === "yes",
      }),
    );
  }
  /** Enter must not answer the second half for the student. @param {KeyboardEvent & {currentTarget: Element}} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.currentTarget.closest("form")?.querySelector("button")?.focus();
  }
  return h(
    "form",
    { key: step.key, class: "question", onsubmit },
    h(
      "label",
      {},
      h("span", {}, "What is the sum of ", h("strong", {}, name), "?"),
      h("input", {
        type: "text",
        class: "number",
        name: "sum",
        autocomplete: "off",
        "data-takes-focus": true,
        onkeydown,
      }),
    ),
    h("button", { name: "fires", value: "yes" }, "It fires"),
    h("button", { name: "fires", value: "no" }, "It stays quiet"),
  );
}

/** @param {PlayerState["quiz"]} quiz @param {Frame} frame */
export function verdictOf(quiz, { step, trace }) {
  const result = trace?.results.get(step.neurons[0]);
  if (!quiz?.answer || quiz.key !== step.key || !result) return null;
  const { sum, fires } = quiz.answer;
  // Where the page itself shows rounded numbers, a pencil cannot do better than nearly.
  const tolerance =
    isShort(result.sum) && Number(result.sum.toFixed(2)) === Number(result.sum.toFixed(9))
      ? 1e-9
      : 0.01 * Math.max(1, Math.abs(result.sum));
  const sumRight = Math.abs(sum - result.sum) <= tolerance;
  if (sumRight && fires === result.fires) return "✓ Right. ";
  return sumRight ? "✗ The sum is right, but not the firing. " : `✗ Not ${formatNumber(sum)}. `;
}
