// The Train tab.

import { Query } from "../../backend/queries.js";
import { ACTIVATIONS } from "../../document/activations.js";
import { setActivation } from "../../document/edits.js";
import { asList, neuronOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { untrained } from "../../layout/build.js";
import { perOpening } from "../../state/per-opening.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { fold, note } from "../../ui/parts.js";
import { drawData } from "./data.js";
import { drawDataMap } from "./map.js";
import { askAboutData } from "./requests.js";
import { drawCurve, drawFigures, drawLoss, drawMistakes } from "./results.js";
import { drawSettings } from "./settings.js";
import { drawUpdates } from "./updates.js";

/** @import { App } from "../../actions.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Report } from "./requests.js" */

/** @type {Query<Report>} */
const standing = new Query();
const folds = perOpening(
  () => /** @type {Record<string, boolean | undefined>} */ ({ Mistakes: true }),
);

/** @param {App} app */
export function drawTrain(app) {
  const { store, trainer } = app;
  const { network } = store.state;
  const { inputs, neurons, outputs, data, cases } = network;
  const { optimiser, rate } = trainer.settings;
  const report =
    trainer.report ??
    standing.get(store, [inputs, neurons, outputs, data, cases, optimiser, rate], () =>
      askAboutData("train", network, { settings: trainer.settings }),
    );

  /** @type {(title: string, draw: () => Child[]) => Child} */
  const folded = (title, draw) =>
    fold(title, folds.of(store)[title] === true, draw, (open) =>
      folds.set(store, { [title]: open }),
    );
  const map = drawDataMap(store);
  return [
    h("section", { key: "data" }, drawData(store, report, report ? null : standing.error)),
    report &&
      h(
        "section",
        { key: "run", "aria-label": "Training" },
        drawControls(app, report),
        drawFigures(trainer, report),
        trainer.history.length > 1 && drawLoss(trainer, report),
        drawAdvice(app, report),
      ),
    drawUpdates(store),
    map && h("section", { key: "map" }, map),
    report &&
      (report.test ?? report.training).misclassified &&
      folded("Mistakes", () => drawMistakes(app, report)),
    report?.test && folded("Does more data help?", () => drawCurve(app, report)),
    report && folded("Settings", () => drawSettings(app, report)),
  ];
}

/** @param {App} app @param {Report} report */
function drawControls({ store, trainer }, report) {
  const running = trainer.activity === "running";
  const scramble = () => store.edit((network) => untrained(network, Math.random));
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
        disabled: !trainer.startingWeights,
      }),
      report.loss !== "mistakes" && textButton("Random weights", scramble),
    ),
    h("p", { key: "message", role: "status" }, trainer.message),
  ];
}

/** @param {App} app @param {Report} report */
function drawAdvice({ store }, report) {
  const { network } = store.state;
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
        store.edit((old) => setActivation(old, steps, "sigmoid")),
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
