// The settings of training: three in the bar, and the rest under More.

import { DEFAULT_DELAY, changeData, dataOf, isGenerated, isTask } from "../../document/data.js";
import { Refusal } from "../../document/network.js";
import { formatExact, formatNumber, parseNumber } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown, numberField, textField } from "../../ui/fields.js";
import { icon } from "../../ui/icon.js";
import { row } from "../../ui/parts.js";
import { randomiseAll, setTestShare } from "./commands.js";

/** @import { App } from "../../app.js" */
/** @import { Data } from "../../document/data.js" */
/** @import { Props } from "../../ui/dom.js" */
/** @import { Report } from "./requests.js" */

/** @typedef {{min: number, max: number, whole?: boolean}} Limits */

const SETTINGS = {
  rate: { label: "Rate", min: 1e-9, max: 1e9, hint: "the size of a step" },
  l2: { label: "L2", min: 0, max: 1000, hint: "a penalty that keeps weights small" },
  l1: { label: "L1", min: 0, max: 1000, hint: "drives weights to 0" },
  clip: { label: "Clip", min: 0, max: 1e9, hint: "caps the gradient" },
  batch: { label: "Batch", min: 1, max: 4096, whole: true, hint: "examples a step" },
  epochs: { label: "Stop after", min: 1, max: 1e6, whole: true, hint: "epochs" },
  seed: { label: "Seed", min: 0, max: 2 ** 32, whole: true, hint: "for the order of examples" },
};

const LOSSES = { cross_entropy: "Cross-entropy", squared_error: "Squared error" };

/** @param {App} app */
export function rateField(app) {
  return settingField(app, "rate", { title: SETTINGS.rate.hint });
}

/** @param {App} app */
export function penaltyField(app) {
  const unused = isByRule(app) && { disabled: true, value: "" };
  return settingField(app, "l2", { title: SETTINGS.l2.hint, ...unused });
}

/** @param {App} app */
export function lossField(app) {
  const { trainer } = app;
  const losses = trainer.report?.losses ?? [];
  if (losses.length === 0) {
    const only = isByRule(app) ? "Mistakes" : "";
    return dropdown("Loss", "", [["", only]], () => {}, { disabled: true });
  }
  const shown = losses.find((loss) => loss === trainer.settings.loss) ?? losses[0];
  /** @type {[keyof typeof LOSSES, string][]} */
  const choices = losses.map((loss) => [loss, LOSSES[loss]]);
  return dropdown("Loss", shown, choices, (loss) => trainer.configure({ loss }));
}

/** @param {App} app */
export function drawMore(app) {
  const id = app.browser.idOf("more-settings");
  const names = { role: "group", "aria-label": "More settings" };
  return h(
    "div",
    { key: "more" },
    h("button", { type: "button", popovertarget: id }, "More", icon("down")),
    h(
      "div",
      { id, ...names, class: "more-settings", popover: "auto", onbeforetoggle: placeAbove },
      h("div", {}, trainingRows(app)),
      dataOf(app.doc.network).source !== "cases" && h("div", {}, dataRows(app)),
    ),
  );
}

/** @param {Event} event */
function placeAbove({ target }) {
  const popover = /** @type {HTMLElement} */ (target);
  const { top, right } = /** @type {Element} */ (popover.previousSibling).getBoundingClientRect();
  popover.style.setProperty("--above", `${top}px`);
  popover.style.setProperty("--right", `${right}px`);
}

/** @param {App} app */
function trainingRows(app) {
  const { trainer } = app;
  const { settings, report } = trainer;
  const byGradient = !isByRule(app);
  const optimiser = dropdown(
    "Optimiser",
    settings.optimiser,
    [
      ["adam", "Adam"],
      ["sgd", "Plain gradient descent"],
    ],
    (chosen) => trainer.configure({ optimiser: chosen, rate: null }),
  );
  return [
    byGradient && row("Optimiser", optimiser),
    byGradient && settingRow(app, "batch"),
    byGradient && settingRow(app, "l1"),
    byGradient && settings.clip !== undefined && settingRow(app, "clip"),
    settingRow(app, "epochs", { placeholder: "–" }),
    dataOf(app.doc.network).source !== "cases" && settingRow(app, "seed"),
    checkbox("Fixed biases", settings.fixed_biases === true, (fixed_biases) =>
      trainer.configure({ fixed_biases }),
    ),
    byGradient && report && textButton("Random weights", () => randomiseAll(app, report)),
  ];
}

/** @param {App} app */
function dataRows(app) {
  const data = dataOf(app.doc.network);
  const { report } = app.trainer;
  return [
    ...(isGenerated(data) || isTask(data) ? shapeRows(app, data) : []),
    data.source === "echo" && delayRow(app, data),
    report && testRow(app, report),
  ];
}

/** @param {App} app @param {Data} data */
function shapeRows(app, data) {
  const { source, size = 250, noise = 0.05 } = data;
  const label = isTask(data) ? "Sequences" : "Points";
  const what = `The number of ${label.toLowerCase()}`;
  const sizes = { min: 10, max: 5000, whole: true };
  const points = numberField(app, {
    label,
    value: size,
    set: (old, value) => changeData(old, { size: within(what, Math.round(value), sizes) }),
  });
  const spread = numberField(app, {
    label: "Noise",
    value: noise,
    set: (old, value) =>
      changeData(old, { noise: within("The noise", value, { min: 0, max: 10 }) }),
  });
  const isNoisy = isGenerated(data) || source === "wave";
  return [
    row(label, points, hint("in the data")),
    isNoisy && row("Noise", spread, hint("added to each")),
  ];
}

/** @param {App} app @param {Data} data */
function delayRow(app, { delay = DEFAULT_DELAY }) {
  const limits = { min: 1, max: 20, whole: true };
  const field = numberField(app, {
    label: "Delay",
    value: delay,
    set: (old, value) => changeData(old, { delay: within("The delay", value, limits) }),
  });
  return row("Delay", field, hint("ticks until the echo"));
}

/** @param {App} app @param {Report} report */
function testRow(app, report) {
  const [training, test] = report.rows;
  /** @param {string} typed */
  const commit = (typed) =>
    setTestShare(app, report, within("Test", parseNumber(typed), { min: 0, max: 90 }) / 100);
  const text = String(Math.round((100 * test) / (training + test)));
  const field = textField(app, { label: "Test", text, commit }, { class: "number" });
  return row("Test", field, hint("% of the data, held back"));
}

/** @param {App} app @param {keyof typeof SETTINGS} name @param {Props} [props] */
function settingRow(app, name, props) {
  return row(SETTINGS[name].label, settingField(app, name, props), hint(SETTINGS[name].hint));
}

/** Emptying it brings back the default. @param {App} app @param {keyof typeof SETTINGS} name @param {Props} [props] */
function settingField(app, name, props) {
  const setting = SETTINGS[name];
  const { label } = setting;
  const value = app.trainer.settings[name];
  const [text, fullText] =
    value === undefined ? ["", ""] : [formatNumber(value), formatExact(value)];
  /** @param {string} typed */
  function commit(typed) {
    const chosen = typed.trim() ? within(label, parseNumber(typed), setting) : null;
    app.trainer.configure({ [name]: chosen });
  }
  return textField(app, { label, text, fullText, commit }, { class: "number", ...props });
}

/** @param {string} text */
function hint(text) {
  return h("span", { class: "quiet" }, text);
}

/** The perceptron rule has a rate, and little else to set. @param {App} app */
function isByRule({ trainer }) {
  return trainer.report?.loss === "mistakes";
}

/** @param {string} what @param {number} value @param {Limits} limits */
function within(what, value, { min, max, whole }) {
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  const [low, high] = [min, max].map((end) =>
    end.toLocaleString("en", { maximumFractionDigits: 9 }),
  );
  throw new Refusal(`${what} must be a ${whole ? "whole " : ""}number from ${low} to ${high}.`);
}
