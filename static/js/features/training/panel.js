// The Train tab.

import { ACTIVATIONS } from "../../document/activations.js";
import { setActivation } from "../../document/edits.js";
import { asList, neuronOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { hiddenAnswers } from "../../ui/hidden-answers.js";
import { fold, note } from "../../ui/parts.js";
import { randomiseAll } from "./commands.js";
import { drawData, drawDataStatus } from "./data.js";
import { drawDataMap } from "./map.js";
import { canPaint } from "./own-samples.js";
import { drawPrediction, readsColumns } from "./prediction.js";
import { drawFigures, drawLearningCurve, drawLoss, drawMistakes } from "./results.js";
import { drawSettings } from "./settings.js";
import { drawUpdates } from "./updates.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Report } from "./requests.js" */

/** @param {App} app */
export function drawTrain(app) {
  const { trainer, training } = app;
  if (app.tracer.frame.hidesAnswers) return h("section", { key: "hidden" }, hiddenAnswers(app));
  const { open } = training.state;
  const evaluation = training.evaluation.state;
  const report = trainer.state.report ?? evaluation.value;
  /** @type {(title: string, draw: () => Child[]) => Child} */
  const folded = (title, draw) =>
    fold(title, open[title] === true, draw, (now) =>
      training.set({ open: { ...open, [title]: now } }),
    );
  const error = report ? null : evaluation.error;
  const data = h("section", { key: "data", class: "data-choice" }, drawData(app, report, error));
  const plots = drawDataMap(app);
  const map = plots && h("section", { key: "map" }, plots);
  const run = [
    report &&
      h(
        "section",
        { key: "run", "aria-label": "Training" },
        drawControls(app, report),
        drawFigures(trainer.state, report),
        trainer.state.losses.length > 1 && drawLoss(trainer.state, report),
        drawAdvice(app, report),
      ),
    drawUpdates(app),
    readsColumns(app.doc.network) && folded("Predict", () => drawPrediction(app)),
  ];
  const more = [
    report &&
      (report.test ?? report.training).misclassified &&
      folded("Mistakes", () => drawMistakes(app, report)),
    report?.test && folded("Does more data help?", () => drawLearningCurve(app, report)),
    report && folded("Settings", () => drawSettings(app, report)),
  ];
  if (!canPaint(app)) return [data, ...run, map, ...more];

  // Painting changes the size of all the rest, so that goes below, and the map keeps still.
  const status = h("section", { key: "status" }, drawDataStatus(app, report, error));
  return [data, map, h("div", { key: "below", class: "below-painting" }, ...run, status, ...more)];
}

/** @param {App} app @param {Report} report */
function drawControls(app, report) {
  const { trainer } = app;
  const { activity, message, validating } = trainer.state;
  const running = activity === "running";
  const restart = async () => (await randomiseAll(app, report)) && trainer.run();
  const choosing = "Choosing how long to train, on validation rows…";
  return [
    h(
      "div",
      { key: "controls", class: "buttons" },
      textButton(
        running ? "Pause training" : "Run",
        () => (running ? trainer.pause() : trainer.run()),
        { key: "run", class: "primary run" },
      ),
      textButton("One epoch", () => trainer.run(1)),
      textButton("One example", () => trainer.trainOneSample()),
    ),
    h(
      "div",
      { key: "resets", class: "buttons" },
      textButton("Back to the starting weights", () => trainer.backToStart(), {
        disabled: !trainer.startingWeights.of(app.doc.network),
      }),
      report.loss !== "mistakes" && textButton("Random weights", () => randomiseAll(app, report)),
    ),
    h(
      "p",
      { key: "message", role: "status" },
      validating === null ? (message ?? report.stuck) : choosing,
    ),
    validating !== null &&
      h("progress", { key: "validating", value: validating, "aria-label": choosing }),
    report.stuck &&
      h(
        "div",
        { key: "restart", class: "buttons" },
        textButton("Start again from random weights", restart),
      ),
  ];
}

/** @param {App} app @param {Report} report */
function drawAdvice(app, report) {
  const { network } = app.doc;
  const outputs = new Set(wiringOf(network).outputs);
  const steps = network.neurons
    .filter((neuron) => ACTIVATIONS[neuron.activation].stepRule && !neuron.locked)
    .map(({ id }) => id);
  const rule =
    report.loss === "mistakes" ? "The perceptron rule changes only the output’s own weights. " : "";
  if (report.loss !== "mistakes" && hasTwins(network)) {
    return [
      note(
        "The hidden neurons all have the same weights, so they will learn the same thing. Random weights tells them apart.",
      ),
    ];
  }
  if (steps.every((id) => outputs.has(id)))
    return [
      rule &&
        note(
          "It learns by the perceptron rule: after each mistake, weight + rate × error × signal.",
        ),
    ];
  return [
    note(
      `${rule}A hidden step neuron cannot learn: its output is flat on both sides of its threshold, so there is no gradient to say which way a weight should go.`,
    ),
    h(
      "div",
      { key: "smooth", class: "buttons" },
      textButton("Make them sigmoids", () =>
        app.doc.edit((old) => setActivation(old, steps, "sigmoid")),
      ),
    ),
  ];
}

/** Whether the first hidden layer is all one neuron over again. @param {Network} network */
function hasTwins(network) {
  const [, first] = wiringOf(network).layers;
  if (first?.kind !== "hidden" || first.ids.length < 2) return false;
  const [one, ...others] = first.ids.map((id) => neuronOf(network, id).weights);
  return others.every((weights) =>
    [...one].every(([from, weight]) => {
      const twin = asList(weights.get(from) ?? []);
      return asList(weight).every((value, index) => value === twin[index]);
    }),
  );
}
