// The questions of a page that asks for numbers. They stand in for the controls of the pass, which
// would give the answers away.

import { biasOf, neuronOf } from "../../document/network.js";
import { formatExact, parseNumber } from "../../document/numbers.js";
import { questionName, setAnswer } from "../../document/worksheet.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { drawStrip } from "../ticks/strip.js";

/** @import { Viewer } from "../../app.js" */
/** @import { Page } from "../../document/deck.js" */

/** @param {Viewer} app @param {Page} page */
export function drawAnswerFields(app, { id, questions = [], answers = [] }) {
  const { doc, shell } = app;
  // The page that plays by itself has nowhere to keep them.
  const keeps = shell.state.mode !== "read";
  const fields = questions.map((question, index) => {
    const label = questionName(doc.network, question);
    const answer = answers[index] ?? null;
    /** @param {string} typed */
    function commit(typed) {
      const number = typed.trim() ? parseNumber(typed) : null;
      doc.editDeck((deck) => setAnswer(deck, id, index, number));
    }
    const text = answer === null ? "" : formatExact(answer);
    return h(
      "label",
      { key: `${id} ${index}` },
      label,
      keeps ? textField(app, { label, text, commit }, { class: "number" }) : "?",
    );
  });
  const when = doc.network.sequence ? "At the last tick" : "With these inputs";
  const hasBias = questions.some(
    ({ neuron, ask }) => ask === "sum" && biasOf(neuronOf(doc.network, neuron)) !== 0,
  );
  const advice = [
    hasBias && " A sum leaves out the bias or threshold.",
    " Two decimals are enough. Your teacher marks them.",
  ];
  return [
    drawStrip(app),
    h(
      "div",
      { key: "answers", class: "answer-fields", role: "group", "aria-label": "Questions" },
      h(
        "p",
        {},
        h("strong", {}, `${when}, what are these numbers?`),
        h("span", { class: "quiet" }, advice),
      ),
      fields,
    ),
  ];
}
