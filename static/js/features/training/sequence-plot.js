// The target and the output, tick by tick, for data that is a sequence.

import { lookUp, nameOf } from "../../document/network.js";
import { formatBrief, shorten } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { Plot, resizable, ticksOf } from "../../ui/plot.js";

/** @import { Frame } from "../../playback/frame.js" */
/** @import { Size } from "../../state/shell.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Excerpt } from "./requests.js" */

// In pixels.
const KEY_HEIGHT = 20;
const TITLE_HEIGHT = 22;
const AXIS_HEIGHT = 20;
const LEFT = 45;
const INSET = 6;
const LINE_HEIGHT = 15;
const MIN_DOT_SPACING = 9;
const CHARACTER_WIDTH = 7;
const MAX_CLASS_LENGTH = 11;

/** One excerpt's part of the drawing. */
class Band extends Plot {
  /** @param {Excerpt} excerpt @param {number} top @param {Size} size */
  constructor(excerpt, top, { width, height }) {
    const { ticks } = excerpt;
    const across = { label: "tick", min: ticks[0] - 0.5, max: ticks[ticks.length - 1] + 0.5 };
    super(across, scaleOf(excerpt), width, height);
    this.excerpt = excerpt;
    const longest = Math.max(0, ...(excerpt.classes ?? []).map(({ length }) => length));
    const left = Math.max(LEFT, CHARACTER_WIDTH * (Math.min(longest, MAX_CLASS_LENGTH) + 1));
    this.box = {
      x: left,
      y: top + TITLE_HEIGHT + INSET,
      width: width - left - 5,
      height: height - TITLE_HEIGHT - AXIS_HEIGHT - 2 * INSET,
    };
  }

  /** @param {number} [now] A tick to mark. */
  drawBand(now) {
    const { box, across, excerpt, size } = this;
    const frame = { ...box, y: box.y - INSET, height: box.height + 2 * INSET };
    const below = { y: frame.y + frame.height + 14, "text-anchor": "middle" };
    const title = shorten(excerpt.name, size.width / CHARACTER_WIDTH - 8);
    return h(
      "g",
      { class: "excerpt" },
      h("text", { x: box.x, y: frame.y - 5 }, title),
      now !== undefined &&
        h("rect", { class: "now", ...frame, x: this.x(now - 0.5), width: this.x(1) - this.x(0) }),
      h("rect", { class: "frame", ...frame }),
      ticksOf(across)
        .filter(Number.isInteger)
        .map((tick) => h("text", { ...below, x: this.x(tick) }, tick.toLocaleString("en"))),
      this.#levels().map(([value, name]) =>
        h("text", { x: box.x - 5, y: this.y(value) + 4, "text-anchor": "end" }, name),
      ),
      this.#marks(),
    );
  }

  /** The labels up the side, as many as have room. @returns {[number, string][]} */
  #levels() {
    const { classes } = this.excerpt;
    /** @type {[number, string][]} */
    const all = classes
      ? classes.map((name, place) => [place, shorten(name, MAX_CLASS_LENGTH)])
      : ticksOf(this.up).map((tick) => [tick, formatBrief(tick)]);
    const gap = all.length > 1 ? this.y(all[0][0]) - this.y(all[1][0]) : Infinity;
    const stride = Math.max(1, Math.ceil(LINE_HEIGHT / gap));
    return all.filter((_, at) => at % stride === 0);
  }

  #marks() {
    const { ticks, inputs, targets, outputs } = this.excerpt;
    const spacing = this.box.width / (this.across.max - this.across.min);
    const roomy = spacing >= MIN_DOT_SPACING;
    const width = Math.min(0.6 * spacing, 18);
    /** @type {(value: number, at: number) => Child} */
    const bar = (value, at) => {
      const [y, base] = [this.y(value), this.y(0)];
      const box = { x: this.x(ticks[at]) - width / 2, y: Math.min(y, base), width };
      return h("rect", { class: "input", ...box, height: Math.abs(base - y) });
    };
    const ring = { class: "target", r: roomy ? Math.min(5.5, spacing / 2 - 1) : 1.8 };
    return [
      ...(inputs ?? []).map(bar),
      ...targets.map((target, at) => target !== null && this.dot(ticks[at], target, ring)),
      this.line(ticks, outputs),
      ...outputs.map(
        (output, at) => roomy && this.dot(ticks[at], output, { class: "closed", r: 2 }),
      ),
    ];
  }
}

/**
 * The sequence that is being learnt from, as its first output had it. Null if there is none.
 * @param {Frame} frame @param {Size} room
 */
export function drawPlayedSequence({ network, sequenceStep, tick, finished }, room) {
  const ticks = sequenceStep?.ticks;
  if (!ticks || finished) return null;
  const [id] = sequenceStep.predictions.keys();
  const excerpt = {
    name: `${sequenceStep.name}: ${nameOf(network, id)}`,
    ticks: ticks.map((_, at) => at + 1),
    inputs: null,
    targets: ticks.map(({ targets }) => targets.get(id) ?? null),
    outputs: ticks.map(({ predictions }) => lookUp(predictions, id)),
    classes: null,
  };
  return h("div", { key: "view", class: "data-view" }, drawSequencePlot([excerpt], room, tick + 1));
}

/** @param {Excerpt[]} excerpts @param {Size} room @param {number} [now] A tick to mark. */
export function drawSequencePlot(excerpts, room, now) {
  return resizable(room, ({ width, height }) => {
    const each = Math.floor((height - KEY_HEIGHT) / excerpts.length);
    const bands = excerpts.map(
      (excerpt, at) => new Band(excerpt, KEY_HEIGHT + at * each, { width, height: each }),
    );
    return h(
      "svg",
      {
        key: "sequences",
        class: ["plot", "sequence-plot"],
        viewBox: `0 0 ${width} ${KEY_HEIGHT + each * bands.length}`,
        role: "img",
        "aria-label": "The target and the output, tick by tick",
      },
      drawKey(excerpts[0].inputs !== null),
      bands.map((band) => band.drawBand(now)),
    );
  });
}

/** @param {boolean} hasInputs */
function drawKey(hasInputs) {
  const label = (/** @type {number} */ x, /** @type {string} */ text) =>
    h("text", { x, y: 14 }, text);
  return h(
    "g",
    { transform: `translate(${LEFT} 0)` },
    h("circle", { class: "target", cx: 6, cy: 10, r: 5 }),
    label(16, "target"),
    h("path", { class: "curve", d: "M68 10h20" }),
    label(93, "output"),
    hasInputs && [
      h("rect", { class: "input", x: 148, y: 3, width: 10, height: 14 }),
      label(163, "input"),
    ],
  );
}

/** Bars stand on 0, and an output from 0 to 1 keeps that scale as it learns. @param {Excerpt} excerpt */
function scaleOf({ inputs, targets, outputs, classes }) {
  if (classes) return { label: "", min: 0, max: classes.length - 1 };
  const values = [...(inputs ? [0, ...inputs] : []), ...targets, ...outputs].filter(
    (value) => value !== null,
  );
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const binary = targets.every((target) => !target || target === 1);
  if (binary && min >= 0 && max <= 1) return { label: "", min: 0, max: 1, ticks: [0, 1] };
  return min < max ? { label: "", min, max } : { label: "", min: min - 1, max: max + 1 };
}
