// How training is going.

import { pictureUrl } from "../../canvas/bitmap.js";
import { showSample, showSequence } from "../../document/data.js";
import { isRecurrent } from "../../document/delays.js";
import { formatBrief, shorten } from "../../document/numbers.js";
import { roundingOf } from "../../document/rounding.js";
import { isDrawable } from "../../layout/sketch.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note, scroller } from "../../ui/parts.js";
import { Plot, resizable } from "../../ui/plot.js";
import { percent } from "./percent.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { Report, Score } from "./requests.js" */

/**
 * It has all its rows before there is a report, so that nothing moves.
 * @param {Network} network @param {Report | null} report
 */
export function drawFigures(network, report) {
  const lossText = network.display?.digits ? roundingOf(network).text : formatBrief;
  const scores = report ? [report.training, report.test].filter((score) => score !== null) : [null];
  const classifies = report?.training.accuracy !== null;
  /** @type {(name: string, text: (score: Score) => string) => VNode} */
  const line = (name, text) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      scores.map((score) => h("td", {}, score ? text(score) : "–")),
    );
  const heads = ["training", "test"].slice(0, scores.length);
  return h(
    "table",
    { key: "figures", class: "figures", "aria-label": "Figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td", {}),
        heads.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      classifies
        ? line("Accuracy", (score) => percent(score.accuracy ?? 0))
        : line("RMSE", (score) => formatBrief(score.rmse ?? 0)),
      line(classifies ? "always the commonest class" : "always the mean", ({ baseline }) =>
        classifies ? percent(baseline) : formatBrief(baseline),
      ),
      line(report?.sequences ? "Loss per tick" : "Loss", (score) => lossText(score.loss)),
    ),
  );
}

/** @param {App} app @param {Report} report */
export function drawMistakes(app, { training, test, classes, sequences }) {
  const { confusion, misclassified, count, accuracy } = test ?? training;
  const [picture] = app.doc.network.inputs.filter(
    (input, _, all) => all.length === 1 && isDrawable(input),
  );
  // Outputs that are no classes come as a digit each, which would read as one number.
  /** @type {(answer: string) => string} */
  const textOf = (answer) =>
    classes || answer.length === 1
      ? shorten(answer, 15)
      : `(${shorten([...answer].join(", "), 24)})`;
  const recurrent = isRecurrent(app.doc.network);
  const playable = !recurrent || sequences?.counts !== null;
  const buttons = (misclassified ?? []).map(({ name, row, ticks, actual, predicted }) => {
    const verdict = `${textOf(predicted)}, not ${textOf(actual)}`;
    if (!playable) return h("span", { class: "unplayable" }, `${name}: ${verdict}`);
    function onclick() {
      app.doc.edit((network) => (ticks ? showSequence(network, ticks) : showSample(network, row)));
      app.player.replay();
    }
    const image = picture?.shape && h("img", { src: pictureUrl(row, picture.shape), alt: "" });
    return h(
      "button",
      { type: "button", title: `Play ${name}`, onclick },
      image || `${shorten(name, ticks ? 40 : 22)}:`,
      h("span", {}, verdict),
    );
  });
  const missed = Math.round(count * (1 - (accuracy ?? 0)));
  const what = `${test ? "test" : "training"} ${sequences ? "ticks" : "examples"}`;
  const offer = playable
    ? " Click one to play it."
    : " None can be played alone, because each depends on all the rows before it.";
  return [
    note(`${missed} of ${count.toLocaleString("en")} ${what} are wrong.${missed ? offer : ""}`),
    h("div", { key: "wrong", class: "buttons wrong" }, buttons),
    confusion &&
      classes &&
      scroller(
        "Confusion matrix",
        h(
          "table",
          { class: "grid confusion" },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              h("th", { scope: "col" }, "actual\u00a0↓ predicted\u00a0→"),
              classes.map((name) => h("th", { scope: "col" }, shorten(name, 12))),
            ),
          ),
          h(
            "tbody",
            {},
            confusion.map((counts, actual) =>
              h(
                "tr",
                {},
                h("th", { scope: "row" }, shorten(classes[actual], 12)),
                counts.map((n, predicted) =>
                  h(
                    "td",
                    { class: predicted === actual ? "current" : n > 0 && "lit" },
                    n > 0 ? String(n) : "·",
                  ),
                ),
              ),
            ),
          ),
        ),
      ),
  ];
}

/** @param {App} app @param {Report} report */
export function drawLearningCurve({ shell, trainer }, { rows: [count], training, sequences }) {
  const classifies = training.accuracy !== null;
  const [sizes, results] = [0, 1].map((place) =>
    trainer.state.learningCurve.map((point) => point[place] * (place && classifies ? 100 : 1)),
  );
  const up = classifies
    ? { label: "test accuracy, %", min: 0, max: 100 }
    : { label: "test RMSE", min: 0, max: Math.max(...results) || 1 };
  const across = { label: `training ${sequences ? "ticks" : "examples"}`, min: 0, max: count };

  const measure = () => trainer.measureLearningCurve(count);
  const measuring = trainer.state.activity === "measuring";
  return [
    note(
      "Trains this wiring from random weights on more and more of the examples. Your network stays as it is.",
    ),
    h(
      "div",
      { key: "buttons", class: "buttons" },
      textButton(
        measuring ? "Stop measuring" : "Measure",
        measuring ? () => trainer.pause() : measure,
        { key: "measure" },
      ),
    ),
    sizes.length > 0 &&
      resizable({ width: shell.state.sizes.panel.width - 40, height: 180 }, ({ width, height }) => {
        const plot = new Plot(across, up, width, Math.min(height, 0.6 * width));
        return plot.draw(
          `${up.label} by the number of ${across.label}`,
          { key: "learning-curve" },
          plot.line(sizes, results),
          sizes.map((size, at) => plot.dot(size, results[at], { class: "closed", r: 3 })),
        );
      }),
  ];
}
