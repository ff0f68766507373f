// A user's table: a preview, and the choice of its input and target columns.

import { post } from "../../backend/http.js";
import { Query, eachShowing } from "../../backend/queries.js";
import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown } from "../../ui/fields.js";
import { pageOf } from "../../ui/pager.js";
import { note, pending, row, scroller } from "../../ui/parts.js";
import { makeNetworkFor } from "./data.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

/**
 * @typedef {object} Preview
 * @property {number} rows
 * @property {string[]} notes
 * @property {{name: string, categories: number, missing: number, first: string[]}[]} columns
 * @property {string[]} inputs
 * @property {string} target
 * @property {boolean} classes
 * @property {string | null} faults
 * @property {number} incomplete
 */

const PAGE = 14;

/** @type {Query<Preview>} */
const query = new Query(eachShowing);
/** @type {{showing: number, choice: Partial<Data>, first: number}} */
let draft = { showing: -1, choice: {}, first: 0 };

/** @type {Dialog} */
export function table({ store }) {
  const { upload, showings, network } = store.state;
  const title = shorten(upload?.name ?? "", 60);
  if (!upload?.stored)
    return {
      title,
      body: [
        h("progress", { "aria-label": "Reading", value: upload?.progress ?? 0 }),
        note("Reading…"),
      ],
    };

  const { stored, name } = upload;
  if (draft.showing !== showings)
    draft = {
      showing: showings,
      choice: network.data?.stored === stored ? network.data : {},
      first: 0,
    };
  const { choice } = draft;
  const preview = query.get(store, [stored, choice], () =>
    post("tables/preview", JSON.stringify({ data: { ...choice, source: "table", stored } })),
  );
  if (!preview) return { title, body: pending(query) };

  const { columns, faults, incomplete } = preview;
  const target = choice.target ?? preview.target;
  const inputs = new Set((choice.inputs ?? preview.inputs).filter((one) => one !== target));
  const numeric = !columns.find((column) => column.name === target)?.categories;
  const predict = numeric ? (choice.predict ?? (preview.classes ? "class" : "number")) : undefined;
  /** @type {Data} */
  const data = { ...choice, source: "table", stored, name, target, inputs: [...inputs], predict };
  /** @param {Partial<typeof draft>} changes */
  const redraft = (changes) => {
    draft = { ...draft, ...changes };
    store.set({});
  };
  /** @param {Partial<Data>} changes */
  const choose = (changes) => redraft({ choice: { ...choice, target, ...changes } });

  const page = pageOf(
    "column",
    { first: draft.first, size: PAGE, count: columns.length },
    (first) => redraft({ first }),
  );
  const shown = columns.slice(page.first, page.end);
  const heads = shown.map((column) => {
    const toggle = (/** @type {boolean} */ on) =>
      choose({
        inputs: on ? [...inputs, column.name] : [...inputs].filter((one) => one !== column.name),
      });
    const label = shorten(column.name, 24);
    return h(
      "th",
      { key: column.name, scope: "col", class: column.name === target && "current" },
      column.name === target
        ? h("strong", {}, label)
        : checkbox(label, inputs.has(column.name), toggle),
      column.categories ? countOf(column.categories, "kind") : "numbers",
      column.missing > 0 && `, ${column.missing.toLocaleString("en")} missing`,
    );
  });
  const blocked = inputs.size === 0 || (faults !== null && !choice.skip);
  function useHere() {
    store.edit((old) => ({ ...old, data }));
    store.set({ dialog: null, tab: "train" });
  }
  return {
    title,
    wide: true,
    body: [
      note(
        `${countOf(preview.rows, "row")}. Ticked columns are the inputs; a column of text becomes a switch for each kind. ${preview.notes.join(" ")}`,
      ),
      scroller(
        "Preview",
        h(
          "table",
          { class: "grid preview" },
          h("thead", {}, h("tr", {}, heads)),
          h(
            "tbody",
            {},
            shown[0].first.map((_, at) =>
              h(
                "tr",
                {},
                shown.map(({ first }) => h("td", {}, first[at])),
              ),
            ),
          ),
        ),
      ),
      page.controls,
      row(
        "Predict",
        dropdown(
          "Target column",
          target,
          columns.map((column) => [column.name, shorten(column.name, 60)]),
          (chosen) =>
            choose({
              target: chosen,
              predict: undefined,
              inputs: choice.inputs && [...inputs, target],
            }),
        ),
        predict &&
          dropdown(
            "Kind of target",
            predict,
            [
              ["class", "as classes"],
              ["number", "as a number"],
            ],
            (kind) => choose({ predict: kind }),
          ),
      ),
      faults && h("p", { key: "faults", role: "alert" }, faults),
      faults &&
        checkbox(
          `Leave out the ${countOf(incomplete, "incomplete row")}`,
          choice.skip === true,
          (skip) => choose({ skip }),
        ),
      h(
        "div",
        { key: "buttons", class: "buttons end" },
        network.neurons.length > 0 &&
          textButton("Use with this network", useHere, { disabled: blocked }),
        textButton(
          "Make a network for this data",
          () => store.attemptLater(() => makeNetworkFor(store, data)),
          { class: "primary", disabled: blocked },
        ),
      ),
    ],
  };
}
