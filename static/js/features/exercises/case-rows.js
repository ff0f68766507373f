// One case in the table: a row, or for a sequence a heading and a row for each tick.

import { caseName, changeTicks, isCurrent, replaceCase, withEntry } from "../../document/cases.js";
import { withValues } from "../../document/categories.js";
import { applyCase } from "../../document/edits.js";
import { labelOf, nameOf } from "../../document/network.js";
import { countOf, formatExact, parseNumber, shorten } from "../../document/numbers.js";
import { roundingOf } from "../../document/rounding.js";
import { shownOutput } from "../../document/trace.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { icon } from "../../ui/icon.js";
import { pageOf } from "../../ui/pager.js";
import { tick as verdict } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */
/** @import { Case, Input, Tick } from "../../document/network.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Outcome, Outputs } from "./state.js" */

/** @typedef {{one: Case, index: number, outcome?: Outcome}} Entry */
/** @typedef {{inputs: Input[], ids: string[]}} Columns */

const PAGE = 16;

/** @param {App} app @param {Entry} entry @param {Columns} columns */
export function drawCase(app, entry, columns) {
  const { one, index, outcome } = entry;
  if (one.ticks) return drawSequence(app, entry, one.ticks, columns);
  const [outputs] = outputsOf(outcome);
  const row = h(
    "tr",
    { class: isCurrent(app.doc.network, one) && "current" },
    drawName(app, entry, () => app.doc.edit((old) => applyCase(old, one))),
    drawCells(app, { index, tick: 0, name: caseName(one, index), outputs }, one, columns),
    drawRemove(app, entry),
  );
  return [row];
}

/** For each tick. @param {Outcome} [outcome] @returns {(Outputs | undefined)[]} */
function outputsOf(outcome) {
  return [outcome?.outputs].flat();
}

/** @param {App} app @param {Entry} entry @param {Tick[]} ticks @param {Columns} columns */
function drawSequence(app, entry, ticks, columns) {
  const { doc, exercises, player } = app;
  const { one, index, outcome } = entry;
  const name = caseName(one, index);
  const current = isCurrent(doc.network, one);
  const failing = outcome?.ticks?.indexOf(false) ?? -1;
  const first = exercises.firstTickOf(index);
  const outputs = outputsOf(outcome);
  const width = 2 * columns.ids.length + columns.inputs.length;

  /** @param {number} tick */
  function tryAt(tick) {
    if (!current) doc.edit((old) => applyCase(old, one));
    player.goToTick(tick);
  }
  const unfold = () => exercises.showTicks(index, Math.max(0, failing - (failing % PAGE)));
  function tryWhole() {
    tryAt(failing < 0 ? ticks.length - 1 : failing);
    if (failing >= 0) unfold();
  }
  const fold = h(
    "button",
    {
      type: "button",
      class: "cell ticks",
      "aria-expanded": first !== null,
      onclick: () => (first === null ? unfold() : exercises.showTicks(index, null)),
    },
    icon("down"),
    failing < 0 ? countOf(ticks.length, "tick") : `fails at tick ${failing + 1}`,
  );
  const heading = h(
    "tr",
    { class: ["sequence", current && first === null && "current"] },
    drawName(app, entry, tryWhole),
    h("td", { colspan: Math.max(1, width) }, fold),
    drawRemove(app, entry),
  );
  if (first === null) return [heading];

  const page = pageOf("tick", { first, size: PAGE, count: ticks.length }, (tick) =>
    exercises.showTicks(index, tick),
  );
  const rows = ticks.slice(page.first, page.end).map((each, at) => {
    const tick = page.first + at;
    const place = { index, tick, name: `${name}, tick ${tick + 1}`, outputs: outputs[tick] };
    const go = h(
      "button",
      {
        type: "button",
        class: "cell",
        "aria-label": `Try ${place.name}`,
        onclick: () => tryAt(tick),
      },
      `tick ${tick + 1}`,
    );
    return h(
      "tr",
      { class: ["of-sequence", current && tick === (doc.network.tick ?? 0) && "current"] },
      h("th", { scope: "row" }, h("div", {}, verdict(outcome?.ticks?.[tick] ?? null), go)),
      drawCells(app, place, each, columns),
      isEditable(app) && h("td", { key: "remove" }),
    );
  });
  const pager = page.controls && h("tr", {}, h("td", { colspan: width + 1 }, page.controls));
  return [heading, ...rows, pager];
}

/** @param {App} app @param {Entry} entry @param {() => void} tryIt */
function drawName(app, { one, index, outcome }, tryIt) {
  const name = caseName(one, index);
  /** @param {string} text */
  const commit = (text) =>
    changeCase(app, index, (old) => ({ ...old, name: text.trim() || undefined }));
  return h(
    "th",
    { scope: "row" },
    h(
      "div",
      {},
      verdict(outcome?.passes ?? null),
      cellButton("Try", name, "play", tryIt),
      isEditable(app)
        ? textField(app, { label: `Name of case ${index + 1}`, text: name, commit })
        : shorten(name, 24),
      one.hidden && h("span", { class: "badge" }, "hidden"),
    ),
  );
}

/** @param {App} app @param {Entry} entry */
function drawRemove(app, { one, index }) {
  const remove = () => app.doc.edit((old) => replaceCase(old, index, null));
  return (
    isEditable(app) &&
    h("td", { key: "remove" }, cellButton("Remove", caseName(one, index), "close", remove))
  );
}

/**
 * The targets, outputs and inputs of one tick.
 * @param {App} app @param {{index: number, tick: number, name: string, outputs?: Outputs}} place
 * @param {Tick} shown @param {Columns} columns
 */
function drawCells(app, { index, tick, name, outputs = {} }, shown, { inputs, ids }) {
  const { network } = app.doc;
  const { hidesAnswers } = app.tracer.frame;
  const rounding = roundingOf(network);

  /** @type {(label: string, value: number | undefined, changesFor: (old: Tick, value: number | null) => Tick) => Child} */
  function cell(label, value, changesFor) {
    const [text, fullText] =
      value === undefined ? ["", ""] : [rounding.label(value), formatExact(value)];
    if (!isEditable(app)) return text;
    /** @param {string} typed */
    function commit(typed) {
      const number = typed.trim() ? parseNumber(typed) : null;
      changeCase(app, index, (one) =>
        changeTicks(one, (old, at) => (at === tick ? { ...old, ...changesFor(old, number) } : old)),
      );
    }
    const field = { label: `${label} in ${name}`, text, fullText, commit };
    return textField(app, field, { class: "number" });
  }
  const results = ids.flatMap((id) => {
    const target = cell(`Target ${nameOf(network, id)}`, shown.expect?.get(id), (old, value) => ({
      expect: withEntry(old.expect, id, value),
    }));
    const output =
      Object.hasOwn(outputs, id) && rounding.text(shownOutput(network, id, outputs[id]));
    return [
      // A network that works gives its targets, so they are answers too.
      h("td", { key: `target ${id}`, class: "divided" }, hidesAnswers ? "?" : target),
      h("td", { key: `output ${id}` }, hidesAnswers ? "?" : output),
    ];
  });
  const values = inputs.map((input, place) =>
    h(
      "td",
      { key: `input ${input.id}`, class: place === 0 && "divided" },
      cell(labelOf(input), Number(shown.inputs?.get(input.id) ?? 0), (old, value) => ({
        inputs: withValues(network, old.inputs ?? new Map(), [[input.id, value ?? 0]]),
      })),
    ),
  );
  return [...results, ...values];
}

/** @param {string} label @param {string} name @param {"play" | "close"} picture @param {() => void} onclick */
function cellButton(label, name, picture, onclick) {
  const names = { "aria-label": `${label} ${name}`, title: label };
  return h(
    "button",
    { key: label, type: "button", class: "cell", ...names, onclick },
    icon(picture),
  );
}

/** @param {App} app */
function isEditable({ doc }) {
  return doc.network.task === undefined;
}

/** @param {App} app @param {number} index @param {(one: Case) => Case} change */
function changeCase({ doc }, index, change) {
  doc.edit((old) => replaceCase(old, index, change(old.cases?.[index] ?? {})));
}
