// A user's table: a preview, and the choice of its input and target columns.

import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown } from "../../ui/fields.js";
import { pageOf } from "../../ui/pager.js";
import { note, pending, row, scroller } from "../../ui/parts.js";
import { makeNetworkFor } from "./commands.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

const PAGE = 14;

/** @type {Dialog} */
export function table(app) {
  const { tableImport } = app;
  const { network } = app.doc;
  const { name, progress, stored, choice, firstColumn } = tableImport.state;
  const title = shorten(name, 60);
  if (!stored) {
    const bar = h("progress", { "aria-label": "Reading", value: progress });
    return { title, body: [bar, note("Reading…")] };
  }
  const preview = tableImport.preview.state.value;
  if (!preview) return { title, body: pending(tableImport.preview) };

  const { columns, faults, incomplete } = preview;
  const target = choice.target ?? preview.target;
  const inputs = new Set((choice.inputs ?? preview.inputs).filter((one) => one !== target));
  const numeric = !columns.find((column) => column.name === target)?.categories;
  const predict = numeric ? (choice.predict ?? (preview.classes ? "class" : "number")) : undefined;
  /** @type {Data} */
  const data = { ...choice, source: "table", stored, name, target, inputs: [...inputs], predict };

  /** @param {Partial<Data>} changes */
  const choose = (changes) => tableImport.set({ choice: { ...choice, target, ...changes } });

  const page = pageOf(
    "column",
    { first: firstColumn, size: PAGE, count: columns.length },
    (first) => tableImport.set({ firstColumn: first }),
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
    app.doc.edit((old) => ({ ...old, data }));
    app.shell.closeDialog();
    app.shell.openTab("train");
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
        textButton("Make a network for this data", () => makeNetworkFor(app, data), {
          class: "primary",
          disabled: blocked,
        }),
      ),
    ],
  };
}
