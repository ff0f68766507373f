// The cases, each passing or failing as the network is edited. An exercise's cannot be changed.

import { Query } from "../../backend/queries.js";
import { ACTIVATIONS } from "../../document/activations.js";
import {
  DEFAULT_TOLERANCE,
  captureCase,
  caseName,
  isCurrent,
  replaceCase,
  withEntry,
} from "../../document/cases.js";
import { applyCase } from "../../document/edits.js";
import { Refusal, labelOf, nameOf, neuronOf } from "../../document/network.js";
import {
  formatBrief,
  formatExact,
  formatNumber,
  parseNumber,
  shorten,
} from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { perOpening } from "../../state/per-opening.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { numberField, textField } from "../../ui/fields.js";
import { icon } from "../../ui/icon.js";
import { pageOf } from "../../ui/pager.js";
import { note, scroller, tick } from "../../ui/parts.js";
import { fetchOutcomes } from "../explore/requests.js";

/** @import { Case, Input, Network } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Child, VNode } from "../../ui/dom.js" */
/** @import { Outcome } from "../explore/requests.js" */

const PAGE = 16;
const MAX_COLUMNS = 16;

/** @type {Query<{cases: Case[], outcomes: Outcome[]}>} */
const query = new Query();
const table = perOpening(() => ({ first: 0 }));

/** One for each case, if they are known yet. @param {Store} store */
export function outcomesOf(store) {
  const { network } = store.state;
  const { inputs, neurons, outputs, cases, tolerance } = network;
  if (!cases?.length) return [];
  const found = query.get(store, [inputs, neurons, outputs, cases, tolerance], async () => ({
    cases,
    outcomes: await fetchOutcomes(network),
  }));
  return found?.cases.length === cases.length ? found.outcomes : null;
}

/** @param {Store} store */
export function drawCaseTable(store) {
  const { network, trace } = store.state;
  const cases = network.cases ?? [];
  const outcomes = outcomesOf(store);
  const editable = network.task === undefined;
  const inputs =
    network.inputs.length > MAX_COLUMNS ? [] : network.inputs.filter((input) => !input.shape);
  const expected = cases.flatMap((one) => [...(one.expect?.keys() ?? [])]);
  const ids = [...new Set([...(editable ? wiringOf(network).outputs : []), ...expected])].slice(
    0,
    MAX_COLUMNS,
  );

  const page = pageOf(
    "case",
    { first: table.of(store).first, size: PAGE, count: cases.length },
    (first) => table.set(store, { first }),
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
    return drawCase(store, { one, index, outcome: outcomes?.[index] }, inputs, ids);
  });
  const marks = outcomes?.filter(({ passes }) => passes !== null) ?? [];

  // What the network says now is the likeliest target.
  const capture = () =>
    store.edit((old) =>
      captureCase(
        old,
        new Map(
          wiringOf(old).outputs.map((id) => [
            id,
            Number((trace?.results.get(id)?.output ?? 0).toFixed(3)),
          ]),
        ),
      ),
    );
  return [
    h(
      "p",
      { key: "score", role: "status" },
      query.error ??
        (marks.length > 0 &&
          `${marks.filter(({ passes }) => passes).length} of ${marks.length} cases pass.`),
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
    ids.some((id) => !ACTIVATIONS[neuronOf(network, id).activation].stepRule) &&
      drawTolerance(store),
    editable &&
      h(
        "div",
        { key: "buttons", class: "buttons" },
        textButton("Add the current inputs", capture, { disabled: !trace }),
      ),
  ];
}

/** @param {Store} store */
function drawTolerance(store) {
  const { task, tolerance = DEFAULT_TOLERANCE } = store.state.network;
  /** @type {(network: Network, value: number) => Network} */
  function set(network, value) {
    if (value < 0) throw new Refusal("A tolerance cannot be negative.");
    return { ...network, tolerance: value };
  }
  const amount =
    task === undefined
      ? numberField(store, { label: "Tolerance", value: tolerance, set })
      : `${formatNumber(tolerance)}.`;
  return h("p", { key: "tolerance", class: "quiet" }, "A smooth output passes within ", amount);
}

/**
 * @param {Store} store @param {{one: Case, index: number, outcome?: Outcome}} row
 * @param {Input[]} inputs @param {string[]} ids
 */
function drawCase(store, { one, index, outcome }, inputs, ids) {
  const { network } = store.state;
  const editable = network.task === undefined;
  const name = caseName(one, index);
  const outputs = new Map(Object.entries(outcome?.outputs ?? {}));
  /** @param {Partial<Case>} changes */
  const change = (changes) =>
    store.edit((old) => replaceCase(old, index, { ...old.cases?.[index], ...changes }));

  /** @type {(label: string, value: number | undefined, set: (value: number | null) => void) => Child} */
  function cell(label, value, set) {
    const [text, fullText] =
      value === undefined ? ["", ""] : [formatBrief(value), formatExact(value)];
    const commit = (/** @type {string} */ typed) => set(typed.trim() ? parseNumber(typed) : null);
    return editable
      ? textField(
          store,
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
        button("Try", "play", () => store.edit((old) => applyCase(old, one))),
        editable
          ? textField(store, {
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
          cell(`Target ${nameOf(network, id)}`, one.expect?.get(id), (value) =>
            change({ expect: withEntry(one.expect, id, value) }),
          ),
        ),
        h("td", { key: `output ${id}` }, output !== undefined && formatNumber(output)),
      ];
    }),
    inputs.map((input, place) =>
      h(
        "td",
        { key: input.id, class: place === 0 && "divided" },
        cell(labelOf(input), Number(one.inputs?.get(input.id) ?? 0), (value) =>
          change({ inputs: withEntry(one.inputs, input.id, value) }),
        ),
      ),
    ),
    editable &&
      h(
        "td",
        { key: "remove" },
        button("Remove", "close", () => store.edit((old) => replaceCase(old, index, null))),
      ),
  );
}
