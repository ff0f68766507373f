// What a view shows in place of answers that the student has yet to predict.

import { textButton } from "./buttons.js";
import { h } from "./dom.js";

/** @import { Services } from "../playback/services.js" */

/** @param {Services} app */
export function hiddenAnswers({ player }) {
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
