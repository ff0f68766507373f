// What can stand beside the network in Present, drawn for the back of the room.

import { drawMap } from "../features/explore/map.js";
import { drawNudge } from "../features/explore/nudge.js";
import { drawTruthTable } from "../features/explore/truth-table.js";
import { adviceOf } from "../features/training/advice.js";
import { drawRuns } from "../features/training/bar.js";
import { drawLoss } from "../features/training/loss-curve.js";
import { drawDataMap } from "../features/training/map.js";
import { percent } from "../features/training/percent.js";
import { showsDataMap } from "../features/training/state.js";
import { drawUpdates } from "../features/training/updates.js";
import { forbidsTraining } from "../state/selectors.js";
import { textButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { hiddenAnswers } from "../ui/hidden-answers.js";
import { popover } from "../ui/menus.js";
import { note } from "../ui/parts.js";
import { redrawn, sizeOfPlot } from "../ui/plot.js";

/** @import { App } from "../app.js" */
/** @import { Tool } from "../document/deck.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {[Tool, string][]} */
const TITLES = [
  ["arithmetic", "Arithmetic"],
  ["truth-table", "Truth table"],
  ["map", "Decision map"],
  ["nudge", "Nudge"],
  ["training", "Training"],
  ["anatomy", "Inside a neuron"],
];

/** @type {Partial<Record<Tool, (app: App) => Child[]>>} */
const DRAWINGS = {
  "truth-table": drawTruthTable,
  map: (app) => drawMap(app).map((child) => magnified(app, child, AROUND_MAP)),
  nudge: drawNudge,
  training: drawTraining,
};

// In pixels, before they are magnified.
const PADDING = 27;
const AROUND_MAP = 50;
const AROUND_LOSS = 130;
const AROUND_DATA_MAP = 170;
const PAGE_TURNER_HEIGHT = 36;
const LOSS_HEIGHT = 110;
const MIN_WIDTH = 240;
const MIN_HEIGHT = 130;

/** @param {App} app */
export function drawToolMenu(app) {
  const { shell } = app;
  const offered = TITLES.filter(([tool]) => tool !== "training" || !forbidsTraining(app));
  const items = offered.map(([tool, title]) => {
    const shown = shell.shownTool === tool;
    /** @param {{currentTarget: Element}} event */
    function onclick({ currentTarget }) {
      /** @type {HTMLElement} */ (currentTarget.closest("[popover]")).hidePopover();
      shell.showTool(shown ? null : tool);
    }
    return h("button", { type: "button", "aria-pressed": shown, onclick }, title);
  });
  const face = { title: "Tools", picture: /** @type {const} */ ("down") };
  return popover(app, face, {}, h("div", { class: "items" }, items));
}

/** @param {Tool} tool */
export function titleOfTool(tool) {
  return TITLES.find(([one]) => one === tool)?.[1] ?? tool;
}

/** Null if the tool on show is none of the editor's own. @param {App} app */
export function drawTool(app) {
  const tool = app.shell.shownTool;
  const draw = tool && DRAWINGS[tool];
  if (!draw) return null;
  function contents() {
    if (app.doc.network.neurons.length === 0) return note("It needs a neuron.");
    return app.tracer.frame.hidesAnswers ? hiddenAnswers(app) : draw?.(app);
  }
  return h(
    "div",
    { key: tool, class: "panel-body", tabindex: 0 },
    h("h2", { class: "unseen" }, titleOfTool(tool)),
    h("section", { "aria-label": titleOfTool(tool) }, contents()),
  );
}

/** @param {App} app @returns {Child[]} */
function drawTraining(app) {
  const { trainer, trainingScreen } = app;
  const { report } = trainer;
  const error = report ? null : trainer.evaluation.state.error;
  if (error) return [note(error)];
  const accuracy = (report?.test ?? report?.training)?.accuracy ?? null;
  const runs = h(
    "div",
    { key: "runs", class: "run-row" },
    drawRuns(app),
    accuracy !== null && h("p", {}, `${percent(accuracy)} ${report?.test ? "on test" : "right"}`),
  );
  if (trainingScreen.state.pass === "example") return [runs, drawUpdates(app)];

  const { text, remedy, isHint } = adviceOf(app);
  const mapped = showsDataMap(app);
  const room = roomOf(app, AROUND_LOSS);
  const loss = drawLoss(trainer.state.losses, report, room);
  return [
    runs,
    mapped && magnified(app, drawDataMap(app, room), AROUND_DATA_MAP),
    magnified(app, loss, AROUND_LOSS, mapped ? LOSS_HEIGHT : undefined),
    h("p", { key: "advice", role: "status" }, !isHint && text),
    remedy && textButton(remedy.label, remedy.act),
  ];
}

/** @param {App} app @param {number} around The height that the rest of the tool takes. */
function roomOf({ doc, shell, camera }, around) {
  const { width, height } = shell.state.sizes.panel;
  const size = camera.viewport.presentedSize;
  const taken = around + (doc.deck ? PAGE_TURNER_HEIGHT : 0);
  return {
    width: Math.max(width / size - PADDING, MIN_WIDTH),
    height: Math.max(height / size - taken, MIN_HEIGHT),
  };
}

/**
 * A plot is drawn for a smaller room and then scaled up, so that its text grows as the canvas's does.
 * @param {App} app @param {Child} child @param {number} around @param {number} [height]
 */
function magnified(app, child, around, height) {
  if (!child || typeof child !== "object" || child.tag !== "svg") return child;
  const room = roomOf(app, around);
  const plot = redrawn(child, { ...room, height: height ?? room.height });
  const width = `${sizeOfPlot(plot).width * app.camera.viewport.presentedSize}px`;
  return { ...plot, props: { ...plot.props, style: { width } } };
}
