// The Train tab. The data, its map, the figures and the loss fill the panel, and the rest is below.

import { dataOf, learnsFromTicks } from "../../document/data.js";
import { clamp } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { hiddenAnswers } from "../../ui/hidden-answers.js";
import { fold, pending } from "../../ui/parts.js";
import { axisInputs } from "../explore/plane.js";
import { chainsOf } from "./chains.js";
import { awaitsFile, dataChoice, designButton, drawDataStatus, drawFile } from "./data.js";
import { drawGradientBars } from "./gradient-bars.js";
import { hiddenPair } from "./hidden-space.js";
import { drawHiddenView, hiddenChoices } from "./hidden-view.js";
import { drawLoss } from "./loss-curve.js";
import { drawDataMap, mapChoices } from "./map.js";
import { canPaint, drawBrushes, drawSampleButtons } from "./own-samples.js";
import { drawPrediction, readsColumns } from "./prediction.js";
import { drawFigures, drawLearningCurve, drawMistakes } from "./results.js";
import { drawPlayedSequence, drawSequencePlot } from "./sequence-plot.js";
import { showsDataMap } from "./state.js";
import { drawTickBars } from "./tick-bars.js";
import { drawUpdates } from "./updates.js";

/** @import { App } from "../../app.js" */
/** @import { Size } from "../../state/shell.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Report } from "./requests.js" */

// In pixels, as training.css lays them out.
const PADDING = 32;
const MIN_WIDTH = 240;
const AROUND_MAP = 184;
const ROW = 36;
const LOSS_HEIGHT = 100;
const LONE_LOSS_HEIGHT = 190;
const MIN_MAP_HEIGHT = 280;
const MAX_SEQUENCES_HEIGHT = 440;
// A narrower panel has no room for a button beside the name of the data.
const ROOMY_WIDTH = 430;
const EXAMPLE_MAP_HEIGHT = 260;
const PLAYED_HEIGHT = 180;
// A square plot is, with one line of its key.
const TALLER_THAN_WIDE = 20;

/** @param {App} app */
export function drawTrain(app) {
  const { doc, trainer, trainingScreen } = app;
  if (app.tracer.frame.hidesAnswers) return h("section", { key: "hidden" }, hiddenAnswers(app));
  const { report } = trainer;
  const data = dataOf(doc.network);
  const paints = canPaint(app);
  const error = report ? null : trainer.evaluation.state.error;
  // Painting mends its own lack of points, and the map must keep still meanwhile.
  const blocked = error !== null && !paints;
  const mapped = showsDataMap(app) && !blocked;
  const { width, height } = app.shell.state.sizes.panel;
  const inner = Math.max(width - PADDING, MIN_WIDTH);
  const plotted = learnsFromTicks(doc.network) && !blocked;
  const lossRoom = { width: inner, height: mapped || plotted ? LOSS_HEIGHT : LONE_LOSS_HEIGHT };
  const example = trainingScreen.state.pass === "example";
  const roomy = width >= ROOMY_WIDTH;
  const brushes = data.source === "own" && !paints;

  const byLayer = drawGradientBars(app);
  const gradients = byLayer ?? drawTickBars(app, inner);
  // Chains that stand side by side are there to be compared, so their bars take the map's place.
  const compares = byLayer !== null && !example && chainsOf(wiringOf(doc.network)).length > 1;

  const screen = h(
    "section",
    { key: "screen", class: "training-screen" },
    h(
      "div",
      { class: "data-row" },
      dataChoice(app),
      (blocked || roomy) && designButton(app, blocked),
      mapped && !compares && drawViews(app),
    ),
    brushes && [drawBrushes(app), ...drawSampleButtons(app)],
    blocked && !awaitsFile(data) && h("p", { key: "error", role: "status" }, error),
    blocked && drawFile(app),
    mapped &&
      !example &&
      !compares &&
      drawViewWithControls(app, { width: inner, height: height - AROUND_MAP - LOSS_HEIGHT }),
    plotted &&
      !example &&
      drawSequences(report, { width: inner, height: height - AROUND_MAP - LOSS_HEIGHT }),
    compares && gradients,
    !blocked && [
      drawFigures(doc.network, report),
      drawLoss(trainer.state.losses, report, lossRoom),
    ],
  );
  const lowerView = () =>
    mapped &&
    h(
      "section",
      { key: "map", class: "training-screen" },
      h("div", { class: "data-row" }, drawViews(app)),
      drawViewWithControls(app, { width: inner, height: MIN_MAP_HEIGHT }),
    );
  const rest = [
    !blocked && drawAboutData(app, error, !roomy && designButton(app, false)),
    ...drawFolds(app),
  ];
  if (!example) return [screen, compares ? lowerView() : gradients, ...rest];

  const view = mapped && drawView(app, { width: inner, height: EXAMPLE_MAP_HEIGHT });
  const working = h(
    "div",
    { key: "example", class: "one-example" },
    gradients,
    drawUpdates(app),
    view || drawPlayedSequence(app.tracer.frame, { width: inner, height: PLAYED_HEIGHT }),
  );
  return [working, screen, ...rest];
}

/** In a place that is kept for it while it loads. @param {Report | null} report @param {Size} room */
function drawSequences(report, { width, height }) {
  const room = { width, height: clamp(height, MIN_MAP_HEIGHT, MAX_SEQUENCES_HEIGHT) };
  const excerpts = report?.sequences?.excerpts;
  const style = { "min-height": `${room.height}px` };
  return h(
    "div",
    { key: "sequences", class: "data-view", style },
    excerpts && drawSequencePlot(excerpts, room),
  );
}

/** @param {App} app */
function drawViews({ doc, trainingScreen }) {
  if (hiddenPair(doc.network, trainingScreen.state).length < 2) return null;
  /** @type {(view: "inputs" | "hidden", label: string, title: string) => Child} */
  const button = (view, label, title) =>
    textButton(label, () => trainingScreen.set({ view }), {
      title,
      "aria-pressed": trainingScreen.state.view === view,
    });
  return h(
    "div",
    { key: "views", class: "views", role: "group", "aria-label": "Plot the data over" },
    button("inputs", "Inputs", "The data over two inputs"),
    button("hidden", "Hidden", "The data as two hidden neurons see it"),
  );
}

/** @param {App} app @param {Size} room */
function drawViewWithControls(app, { width, height }) {
  const hidden = app.trainingScreen.showsHiddenView;
  const choices = hidden ? hiddenChoices(app) : mapChoices(app);
  const controls = [
    choices && h("div", { key: hidden ? "pair" : "axes", class: "choices" }, choices),
    !hidden && canPaint(app) && drawBrushes(app),
  ].filter(Boolean);
  const left = Math.max(height - ROW * controls.length, MIN_MAP_HEIGHT);
  return [...controls, drawView(app, { width, height: left })];
}

/** The map or the hidden view, in a place that is kept for it while it loads. @param {App} app @param {Size} room */
function drawView(app, room) {
  const { hiddenSpace } = app.trainingScreen;
  const space = hiddenSpace.state.value;
  const hiddenView = () => (space ? drawHiddenView(space, room) : pending(hiddenSpace));
  const style = { "min-height": `${Math.min(room.height, room.width + TALLER_THAN_WIDE)}px` };
  const plot = app.trainingScreen.showsHiddenView ? hiddenView() : drawDataMap(app, room);
  return h("div", { key: "view", class: "data-view", style }, plot);
}

/** @param {App} app @param {string | null} error @param {Child} design */
function drawAboutData(app, error, design) {
  const {
    trainer: { report },
    trainingScreen,
  } = app;
  return h(
    "section",
    { key: "data" },
    report ? drawDataStatus(app, report) : error && h("p", { role: "status" }, error),
    drawFile(app),
    design && h("div", { key: "design", class: "buttons" }, design),
    canPaint(app) && drawSampleButtons(app),
    showsDataMap(app) &&
      axisInputs(app).length > 1 &&
      checkbox(
        "Show each neuron’s map on the canvas",
        trainingScreen.state.thumbnails,
        (thumbnails) => trainingScreen.set({ thumbnails }),
      ),
  );
}

/** @param {App} app */
function drawFolds(app) {
  const {
    doc,
    trainer: { report },
    training,
  } = app;
  const { open } = training.state;
  /** @type {(title: string, draw: () => Child[]) => Child} */
  const folded = (title, draw) =>
    fold(title, open[title] === true, draw, (now) =>
      training.set({ open: { ...open, [title]: now } }),
    );
  return [
    readsColumns(doc.network) && folded("Predict", () => drawPrediction(app)),
    report &&
      (report.test ?? report.training).misclassified &&
      folded("Mistakes", () => drawMistakes(app, report)),
    report?.test && folded("Does more data help?", () => drawLearningCurve(app, report)),
  ];
}
