// How training is going.

import { pictureUrl } from "../../canvas/bitmap.js";
import { showSample } from "../../document/data.js";
import { formatBrief, formatNumber, shorten } from "../../document/numbers.js";
import { isDrawable } from "../../layout/sketch.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note, scroller } from "../../ui/parts.js";
import { Plot } from "../../ui/plot.js";

/** @import { App } from "../../app.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { Report, Score } from "./requests.js" */
/** @import { TrainerState } from "./trainer.js" */

/** Only all is 100%, and only none is 0%. @param {number} share */
function percent(share) {
  const text = (100 * share).toFixed(1);
  const misleads = Number(text) % 100 === 0 && !Number.isInteger(share);
  return `${misleads ? formatNumber(100 * share) : text}%`;
}

/** @param {TrainerState} run @param {Report} report */
export function drawFigures({ progress }, { training, test, loss }) {
  const scores = test ? [training, test] : [training];
  const classifies = training.accuracy !== null;
  /** @type {(name: string, text: (score: Score) => string) => VNode} */
  const line = (name, text) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      scores.map((score) => h("td", {}, text(score))),
    );
  const heads = [
    `epoch ${(progress?.epoch ?? 0).toLocaleString("en")}`,
    "training",
    ...(test ? ["test"] : []),
  ];
  return h(
    "table",
    { key: "figures", class: "working figures", "aria-label": "Figures" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        heads.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      {},
      classifies
        ? line("accuracy", (score) => percent(score.accuracy ?? 0))
        : line("RMSE", (score) => formatBrief(score.rmse ?? 0)),
      line(classifies ? "always the commonest class" : "always the mean", ({ baseline }) =>
        classifies ? percent(baseline) : formatBrief(baseline),
      ),
      loss !== "mistakes" && line(`loss (${loss})`, (score) => formatBrief(score.loss)),
    ),
  );
}

/** @param {TrainerState} run @param {Report} report */
export function drawLoss({ losses }, { test, loss }) {
  const epochs = losses.map(({ epoch }) => epoch);
  const [training, tested] = [
    losses.map((point) => point.training),
    losses.map((point) => point.test ?? 0),
  ];
  const all = test ? [...training, ...tested] : training;
  const label = test ? `${loss}: training solid, test dashed` : loss;
  // Most of a long run is spent at a hundredth of the first loss, where only a log scale shows it.
  const high = Math.ceil(Math.log10(Math.max(...all, 0.01)));
  const low = Math.min(high - 1, Math.floor(Math.log10(Math.max(Math.min(...all), 1e-4))));
  const ticks = [low, Math.round((low + high) / 2), high].map((power) => Number(`1e${power}`));
  const up =
    loss === "mistakes"
      ? { label, min: 0, max: 1 }
      : { label, min: ticks[0], max: ticks[2], ticks: [...new Set(ticks)], log: true };
  const plot = new Plot({ label: "epochs", min: 0, max: Math.max(...epochs) }, up, 340, 120);
  return plot.draw(
    "The loss, epoch by epoch",
    { key: "loss" },
    plot.line(epochs, training),
    test && plot.line(epochs, tested, { class: "divide" }),
  );
}

/** @param {App} app @param {Report} report */
export function drawMistakes(app, { training, test, classes }) {
  const { confusion, misclassified, count, accuracy } = test ?? training;
  const [picture] = app.doc.network.inputs.filter(
    (input, _, all) => all.length === 1 && isDrawable(input),
  );
  const buttons = (misclassified ?? []).map(({ name, row, actual, predicted }) => {
    function onclick() {
      app.doc.edit((network) => showSample(network, row));
      app.player.replay();
    }
    const image = picture?.shape && h("img", { src: pictureUrl(row, picture.shape), alt: "" });
    return h(
      "button",
      { type: "button", title: `Play ${name}`, onclick },
      image || `${shorten(name, 22)}:`,
      h("span", {}, `${shorten(predicted, 15)}, not ${shorten(actual, 15)}`),
    );
  });
  const missed = Math.round(count * (1 - (accuracy ?? 0)));
  return [
    note(
      `${missed} of ${count.toLocaleString("en")} ${test ? "test" : "training"} examples are wrong.${missed ? " Click one to play it." : ""}`,
    ),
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
export function drawLearningCurve({ trainer }, { rows: [count], training }) {
  const classifies = training.accuracy !== null;
  const [sizes, results] = [0, 1].map((place) =>
    trainer.state.learningCurve.map((point) => point[place] * (place && classifies ? 100 : 1)),
  );
  const up = classifies
    ? { label: "test accuracy, %", min: 0, max: 100 }
    : { label: "test RMSE", min: 0, max: Math.max(...results) || 1 };
  const plot = new Plot({ label: "training examples", min: 0, max: count }, up, 340, 170);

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
      plot.draw(
        `${up.label} by the number of training examples`,
        {},
        plot.line(sizes, results),
        sizes.map((size, at) => plot.dot(size, results[at], { class: "closed", r: 3 })),
      ),
  ];
}
