// The bar under the network while the Train tab is open.

import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icon.js";
import { adviceOf } from "./advice.js";
import { drawMore, lossField, penaltyField, rateField } from "./settings.js";

/** @import { App } from "../../app.js" */
/** @import { Child } from "../../ui/dom.js" */

/** @type {Intl.NumberFormatOptions} */
const MILLIONS = { notation: "compact", minimumFractionDigits: 2, maximumFractionDigits: 2 };
const PHONE_WIDTH = 480;
const RESET_ICON = h(
  "svg",
  { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true },
  h("path", { d: "M4 3.5V8h4.5M4.3 8A6.2 6.2 0 1 1 4.4 12.6" }),
);

/**
 * While a pass is played, its controls stand above the training buttons, which keep their places.
 * @param {App} app @param {() => Child[]} drawPass @returns {Child[] | null}
 */
export function drawTrainingBar(app, drawPass) {
  const { shell, tracer, trainer, trainingScreen } = app;
  if (!shell.showsTab("train") || tracer.frame.hidesAnswers) return null;
  const playing = trainingScreen.state.pass !== null;
  const epoch = trainer.state.progress?.epoch ?? 0;
  function leave() {
    leavePass(app);
    app.browser.focus.request(".player .run");
  }
  const settings = h(
    "div",
    { class: "settings" },
    captioned(
      "Epoch",
      h("strong", { class: "epoch" }, epoch.toLocaleString("en", epoch < 1e6 ? {} : MILLIONS)),
    ),
    captioned(
      shell.state.sizes.editor.width < PHONE_WIDTH ? "Rate" : "Learning rate",
      rateField(app),
    ),
    playing
      ? textButton("Back to training", leave, { class: "leave" })
      : [captioned("L2", penaltyField(app)), captioned("Loss", lossField(app)), drawMore(app)],
  );
  const group = { key: "training", role: "group", "aria-label": "Training" };
  return [
    playing
      ? h(
          "div",
          { key: "pass", class: ["training-pass", tracer.frame.sequenceStep && "of-sequence"] },
          drawPass(),
        )
      : drawAdvice(app),
    h("div", { ...group, class: ["training-bar", playing && "playing"] }, drawRuns(app), settings),
  ];
}

/** @param {App} app */
export function drawRuns(app) {
  const disabled = isBlocked(app);
  return h(
    "div",
    { class: "runs" },
    drawReset(app),
    drawRun(app),
    textButton("One epoch", () => run(app, 1), { class: "one-epoch", disabled }),
    textButton("One example", () => app.trainer.trainOneSample(), { disabled }),
  );
}

/** @param {App} app */
export function drawRun(app) {
  const { trainer, trainingScreen } = app;
  const playing = trainingScreen.state.pass !== null;
  const running = trainer.state.activity === "running" && !playing;
  return h(
    "button",
    {
      key: "run",
      type: "button",
      class: ["run", !playing && !isBlocked(app) && "primary"],
      "aria-label": running ? "Pause training" : "Run",
      disabled: !running && isBlocked(app),
      onclick: () => (running ? trainer.pause() : run(app)),
    },
    icon(running ? "pause" : "play"),
    running ? "Pause" : "Run",
  );
}

/** @param {App} app */
function drawReset(app) {
  const label = "Back to the starting weights";
  function onclick() {
    leavePass(app);
    app.trainer.backToStart();
  }
  const disabled = !app.trainer.startingWeights.of(app.doc.network);
  const names = { "aria-label": label, title: label };
  return h("button", { type: "button", class: "square", ...names, disabled, onclick }, RESET_ICON);
}

/** @param {App} app */
function drawAdvice(app) {
  const { text, remedy, isHint } = adviceOf(app);
  const { validating } = app.trainer.state;
  function playPass() {
    app.trainer.pause();
    app.player.replay();
    app.browser.focus.request(".player .play");
  }
  return h(
    "div",
    { key: "advice", class: "training-advice" },
    h("p", { role: "status", class: isHint && "hint", tabindex: isHint ? undefined : 0 }, text),
    validating !== null && h("progress", { value: validating, "aria-label": text }),
    remedy && textButton(remedy.label, remedy.act),
    textButton("Forward pass", playPass, {
      class: "plain forward-pass",
      title: "Step through what the network makes of its inputs",
    }),
  );
}

/** @param {string} caption @param {Child} control */
function captioned(caption, control) {
  return h("div", { key: caption, class: "captioned" }, h("span", {}, caption), control);
}

/** @param {App} app */
function isBlocked({ trainer }) {
  return !trainer.report && trainer.evaluation.state.error !== null;
}

/** @param {App} app @param {number} [epochs] */
function run(app, epochs) {
  leavePass(app);
  return app.trainer.run(epochs);
}

/** @param {App} app */
function leavePass({ player, trainingScreen }) {
  player.jumpTo(Infinity);
  player.dropTrainingStep();
  trainingScreen.set({ pass: null });
}
