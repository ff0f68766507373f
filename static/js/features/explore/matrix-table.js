// A layer's weights as a spreadsheet.

import { signOf } from "../../canvas/wires.js";
import { nameOf } from "../../document/network.js";
import { formatBrief, formatExact, parseNumber, shorten } from "../../document/numbers.js";
import { parseCells } from "../../document/spreadsheet.js";
import { wiringOf } from "../../document/wiring.js";
import { copyButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown, textField } from "../../ui/fields.js";
import { pageOf } from "../../ui/pager.js";
import { note, scroller } from "../../ui/parts.js";
import { matrixLatex } from "./formula-tokens.js";
import { columnName, entryAt, matrixOf, pastedEntries, setEntries } from "./matrices.js";
import { explore } from "./state.js";

/** @import { App } from "../../actions.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Matrix } from "./matrices.js" */

const PAGE = 10;
const MAX_LAYERS = 200;

/** @param {App} app */
export function drawMatrices({ store }) {
  const { network } = store.state;
  const wiring = wiringOf(network);
  const settings = explore.of(store);
  const layer = Math.min(settings.layer, wiring.layers.length - 1);
  const matrix = matrixOf(wiring, layer);
  const rows = pageOf(
    "row",
    { first: settings.matrixRow, size: PAGE, count: matrix.rows.length },
    (matrixRow) => explore.set(store, { matrixRow }),
  );
  const columns = pageOf(
    "column",
    { first: settings.matrixColumn, size: PAGE, count: matrix.columns.length },
    (matrixColumn) => explore.set(store, { matrixColumn }),
  );

  const shown = matrix.columns.slice(columns.first, columns.end);
  const heads = shown.map((column) => columnName(network, column));
  const body = matrix.rows.slice(rows.first, rows.end).map((to, down) =>
    h(
      "tr",
      { key: to },
      h("th", { scope: "row" }, shorten(nameOf(network, to), 12)),
      shown.map((column, across) =>
        h(
          "td",
          { key: JSON.stringify(column), class: !column && "divided" },
          drawCell(store, matrix, { row: rows.first + down, column: columns.first + across }),
        ),
      ),
    ),
  );
  /** @type {[string, string][]} */
  const layers = wiring.layers
    .slice(1, MAX_LAYERS)
    .map(({ name }, index) => [
      String(index + 1),
      `Into the ${name.toLowerCase()}`.replace(/the (.*\d)/, "$1"),
    ]);
  return [
    dropdown("Layer", String(layer), layers, (chosen) =>
      explore.set(store, { layer: Number(chosen), matrixRow: 0, matrixColumn: 0 }),
    ),
    scroller(
      "Weights",
      h(
        "table",
        { class: "grid cells" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("th", { scope: "col" }, "to"),
            heads.map((name) => h("th", { scope: "col", title: name }, shorten(name, 18))),
          ),
        ),
        h("tbody", {}, body),
      ),
    ),
    rows.controls,
    columns.controls,
    note(
      "An empty cell is no wire. Paste cells from a spreadsheet into the first one that they should fill.",
    ),
    h(
      "div",
      { key: "buttons", class: "buttons" },
      copyButton(store, "Copy as LaTeX", () => matrixLatex(network, layer)),
    ),
  ];
}

/** @param {Store} store @param {Matrix} matrix @param {{row: number, column: number}} place */
function drawCell(store, matrix, place) {
  const { network } = store.state;
  const [to, column] = [matrix.rows[place.row], matrix.columns[place.column]];
  const value = entryAt(network, to, column);

  /** @param {ClipboardEvent & {currentTarget: HTMLInputElement}} event */
  function onpaste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (parseCells(text).flat().length < 2) return;
    event.preventDefault();
    delete event.currentTarget.dataset.typed;
    store.edit((old) => setEntries(old, pastedEntries(old, matrix, text, place)));
  }
  return textField(
    store,
    {
      label: `${columnName(network, column)} to ${nameOf(network, to)}`,
      text: value === null ? "" : formatBrief(value),
      fullText: value === null ? "" : formatExact(value),
      commit(text) {
        const entry = { to, column, value: text.trim() ? parseNumber(text) : null };
        store.edit((old) => setEntries(old, [entry]));
      },
    },
    { class: ["number", column && value !== null && signOf(value)], onpaste },
  );
}
