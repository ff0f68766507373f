// What a view shows in place of answers that the student has yet to predict.

import { withholdsResults } from "../state/selectors.js";
import { textButton } from "./buttons.js";
import { h } from "./dom.js";

/** @import { Services } from "../playback/services.js" */

/** @param {Services} app */
export function hiddenAnswers(app) {
  const { player } = app;
  if (withholdsResults(app)) {
    const words = "This page asks you for numbers, under the network, so it shows no results.";
    return h("p", { key: "withheld", class: "quiet" }, words);
  }
  const { predicting } = player.state;
  const words = predicting
    ? "The answers are hidden until you have predicted them."
    : "This page hides the answers until you step to them.";
  return h(
    "div",
    { key: "hidden answers", class: "offer" },
    predicting && textButton("Stop predicting", () => player.setPredicting(false)),
    h("p", { class: "quiet" }, words),
  );
}
