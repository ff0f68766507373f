// The cases, each passing or failing as the network is edited. An exercise's cannot be changed.

import { ACTIVATIONS } from "../../document/activations.js";
import {
  DEFAULT_TOLERANCE,
  captureCase,
  caseName,
  isCurrent,
  replaceCase,
  withEntry,
} from "../../document/cases.js";
import { withValues } from "../../document/categories.js";
import { applyCase } from "../../document/edits.js";
import { Refusal, labelOf, nameOf, neuronOf, plainInputsOf } from "../../document/network.js";
import { formatExact, formatNumber, parseNumber, shorten } from "../../document/numbers.js";
import { showsOwnData } from "../../document/privacy.js";
import { roundingOf } from "../../document/rounding.js";
import { shownOutput } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { numberField, textField } from "../../ui/fields.js";
import { hiddenAnswers } from "../../ui/hidden-answers.js";
import { icon } from "../../ui/icon.js";
import { pageOf } from "../../ui/pager.js";
import { note, scroller, tick } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */
/** @import { Case, Input, Network } from "../../document/network.js" */
/** @import { Child, VNode } from "../../ui/dom.js" */
/** @import { Outcome } from "./state.js" */

const PAGE = 16;
const MAX_COLUMNS = 16;

/** @param {App} app */
export function drawCaseTable(app) {
  const { network } = app.doc;
  const { trace } = app.tracer.state;
  const cases = network.cases ?? [];
  const { results } = app.exercises;
  const { hidesAnswers } = app.tracer.frame;
  const outcomes = hidesAnswers ? null : app.exercises.outcomes;
  const editable = network.task === undefined;
  const plain = plainInputsOf(network);
  const inputs = plain.length > MAX_COLUMNS ? [] : plain.filter((input) => !input.shape);
  const expected = cases.flatMap((one) => [...(one.expect?.keys() ?? [])]);
  const ids = [...new Set([...(editable ? wiringOf(network).outputs : []), ...expected])].slice(
    0,
    MAX_COLUMNS,
  );

  const page = pageOf(
    "case",
    { first: app.exercises.state.firstCase, size: PAGE, count: cases.length },
    (firstCase) => app.exercises.set({ firstCase }),
  );
  const heads = [
    "case",
    ...ids.flatMap((id) => [
      ids.length > 1 ? `target ${nameOf(network, id)}` : "target",
      ids.length > 1 ? "output" : nameOf(network, id),
    ]),
    ...inputs.map(labelOf),
  ];
  const rows = cases.slice(page.first, page.end).map((one, at) => {
    const index = page.first + at;
    return drawCase(app, { one, index, outcome: outcomes?.[index] }, inputs, ids);
  });
  const score = outcomes && app.exercises.score;

  // What the network says now is the likeliest target.
  const capture = () =>
    app.doc.edit((old) =>
      captureCase(
        old,
        [
          new Map(
            wiringOf(old).outputs.map((id) => [
              id,
              Number((trace?.results.get(id)?.output ?? 0).toFixed(3)),
            ]),
          ),
        ],
        showsOwnData(old),
      ),
    );
  return [
    h(
      "p",
      { key: "score", role: "status" },
      results.state.error ?? (score && `${score.passed} of ${score.total} cases pass.`),
    ),
    cases.length === 0
      ? note("A case is a setting of the inputs, with the target outputs for it.")
      : scroller(
          "Table of cases",
          h(
            "table",
            { class: "grid cells" },
            h(
              "thead",
              {},
              h(
                "tr",
                {},
                heads.map((name) => h("th", { scope: "col" }, shorten(name, 24))),
              ),
            ),
            h("tbody", {}, rows),
          ),
        ),
    page.controls,
    hidesAnswers && hiddenAnswers(app),
    ids.some((id) => !ACTIVATIONS[neuronOf(network, id).activation].stepRule) && drawTolerance(app),
    editable &&
      h(
        "div",
        { key: "buttons", class: "buttons" },
        textButton("Add the current inputs", capture, { disabled: !trace || hidesAnswers }),
      ),
  ];
}

/** @param {App} app */
function drawTolerance(app) {
  const { task, tolerance = DEFAULT_TOLERANCE } = app.doc.network;
  /** @type {(network: Network, value: number) => Network} */
  function set(network, value) {
    if (value < 0) throw new Refusal("A tolerance cannot be negative.");
    return { ...network, tolerance: value };
  }
  const amount =
    task === undefined
      ? numberField(app, { label: "Tolerance", value: tolerance, set })
      : `${formatNumber(tolerance)}.`;
  return h("p", { key: "tolerance", class: "quiet" }, "A smooth output passes within ", amount);
}

/**
 * @param {App} app @param {{one: Case, index: number, outcome?: Outcome}} row
 * @param {Input[]} inputs @param {string[]} ids
 */
function drawCase(app, { one, index, outcome }, inputs, ids) {
  const { network } = app.doc;
  const editable = network.task === undefined;
  const { hidesAnswers } = app.tracer.frame;
  const name = caseName(one, index);
  const rounding = roundingOf(network);
  const outputs = new Map(Object.entries(outcome?.outputs ?? {}));
  /** @param {Partial<Case>} changes */
  const change = (changes) =>
    app.doc.edit((old) => replaceCase(old, index, { ...old.cases?.[index], ...changes }));

  /** @type {(label: string, value: number | undefined, set: (value: number | null) => void) => Child} */
  function cell(label, value, set) {
    const [text, fullText] =
      value === undefined ? ["", ""] : [rounding.label(value), formatExact(value)];
    const commit = (/** @type {string} */ typed) => set(typed.trim() ? parseNumber(typed) : null);
    return editable
      ? textField(
          app,
          { label: `${label} in ${name}`, text, fullText, commit },
          { class: "number" },
        )
      : text;
  }
  /** @type {(label: string, picture: "play" | "close", onclick: () => void) => VNode} */
  const button = (label, picture, onclick) =>
    h(
      "button",
      {
        key: label,
        type: "button",
        class: "cell",
        "aria-label": `${label} ${name}`,
        title: label,
        onclick,
      },
      icon(picture),
    );
  return h(
    "tr",
    { class: isCurrent(network, one) && "current" },
    h(
      "th",
      { scope: "row" },
      h(
        "div",
        {},
        tick(outcome?.passes ?? null),
        button("Try", "play", () => app.doc.edit((old) => applyCase(old, one))),
        editable
          ? textField(app, {
              label: `Name of case ${index + 1}`,
              text: name,
              commit: (text) => change({ name: text.trim() || undefined }),
            })
          : shorten(name, 24),
      ),
    ),
    ids.flatMap((id) => {
      const output = outputs.get(id);
      return [
        h(
          "td",
          { key: `target ${id}`, class: "divided" },
          // A network that works gives its targets, so they are answers too.
          hidesAnswers
            ? "?"
            : cell(`Target ${nameOf(network, id)}`, one.expect?.get(id), (value) =>
                change({ expect: withEntry(one.expect, id, value) }),
              ),
        ),
        h(
          "td",
          { key: `output ${id}` },
          hidesAnswers
            ? "?"
            : output !== undefined && rounding.text(shownOutput(network, id, output)),
        ),
      ];
    }),
    inputs.map((input, place) =>
      h(
        "td",
        { key: input.id, class: place === 0 && "divided" },
        cell(labelOf(input), Number(one.inputs?.get(input.id) ?? 0), (value) =>
          change({
            inputs: withValues(network, one.inputs ?? new Map(), [[input.id, value ?? 0]]),
          }),
        ),
      ),
    ),
    editable &&
      h(
        "td",
        { key: "remove" },
        button("Remove", "close", () => app.doc.edit((old) => replaceCase(old, index, null))),
      ),
  );
}
