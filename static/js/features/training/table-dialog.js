// A user's table: its first rows as they were read, and what each column is for.

import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown } from "../../ui/fields.js";
import { pageOf } from "../../ui/pager.js";
import { note, pending, row, scroller } from "../../ui/parts.js";
import { makeNetworkFor } from "./commands.js";
import { drawReading } from "./table-reading.js";

/** @import { App } from "../../app.js" */
/** @import { Data } from "../../document/data.js" */
/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Column, Preview, TableImport, Use } from "./table-import.js" */

// As many as fit a laptop, so that none is out of sight with no sign of it.
const PAGE = 8;

/** @type {Dialog} */
export function table(app) {
  const { tableImport } = app;
  const { name, progress, stored } = tableImport.state;
  const title = shorten(name, 60);
  if (!stored) {
    const bar = h("progress", { "aria-label": "Reading", value: progress });
    return { title, body: [bar, note("Reading…")] };
  }
  const { value: preview, error } = tableImport.preview.state;
  if (!preview) {
    const status = error
      ? h("p", { key: "error", role: "alert" }, error)
      : pending(tableImport.preview);
    return { title, wide: true, body: [drawReading(tableImport), status] };
  }

  const data = dataFor(tableImport, preview, stored);
  return {
    title,
    wide: true,
    body: [
      drawReading(tableImport),
      ...drawColumns(tableImport, preview, data),
      drawTarget(tableImport, preview, data),
      ...drawOrder(tableImport, data),
      preview.notes.length > 0 && note(preview.notes.join(" ")),
      ...(preview.question
        ? [drawQuestion(tableImport, preview.question)]
        : drawGaps(tableImport, preview)),
      drawButtons(app, preview, data),
    ],
  };
}

/**
 * What a network saves of the table.
 * @param {TableImport} tableImport @param {Preview} preview @param {string} stored
 * @returns {Data}
 */
function dataFor({ state: { choice, name } }, preview, stored) {
  const target = choice.target ?? preview.target;
  const inputs = (choice.inputs ?? preview.inputs).filter(
    (one) => one !== target || choice.ordered,
  );
  const isText = preview.columns.some((column) => column.name === target && column.categories);
  const predict = isText ? undefined : (choice.predict ?? (preview.classes ? "class" : "number"));
  // A table from release 0.1.0 has no reading, and gains none until the user changes something.
  const reading = choice.reading && preview.reading;
  return { ...choice, source: "table", stored, name, target, inputs, predict, reading };
}

/** @param {TableImport} tableImport @param {Preview} preview @param {Data} data */
function drawColumns(tableImport, preview, { target, inputs }) {
  const { columns } = preview;
  const page = pageOf(
    "column",
    { first: tableImport.state.firstColumn, size: PAGE, count: columns.length },
    (first) => tableImport.set({ firstColumn: first }),
  );
  const shown = columns.slice(page.first, page.end);
  const used = new Set([target, ...(inputs ?? [])]);
  /** @param {Column} column */
  const classOf = ({ name }) => (name === target ? "current" : !used.has(name) && "ignored");
  const heads = shown.map((column) =>
    h(
      "th",
      { key: column.name, scope: "col", class: classOf(column) },
      h("strong", { title: column.name }, shorten(column.name, 60)),
      column.name === target
        ? h("div", { class: "role" }, "Target")
        : drawUse(tableImport, preview, column, used.has(column.name)),
      h("div", { class: "about" }, describe(column, used.has(column.name))),
    ),
  );
  const rows = shown[0].first.map((_, at) =>
    h(
      "tr",
      {},
      shown.map((column) => h("td", { class: classOf(column) }, column.first[at])),
    ),
  );
  const head = h("thead", {}, h("tr", {}, heads));
  const grid = h("table", { class: "grid preview" }, head, h("tbody", {}, rows));
  return [scroller("Preview", grid), page.controls];
}

/** @param {TableImport} tableImport @param {Preview} preview @param {Column} column @param {boolean} isUsed */
function drawUse(tableImport, preview, { name, categories, has_numbers }, isUsed) {
  /** @type {[Use, string][]} */
  const uses = [
    ["number", "Number"],
    ["category", "Category"],
    ["ignored", "Ignored"],
  ];
  const { reading } = tableImport.state.choice;
  const isCategory =
    reading?.categories?.includes(name) || (categories > 0 && !reading?.numbers?.includes(name));
  return dropdown(
    `Use of ${name}`,
    !isUsed ? "ignored" : isCategory ? "category" : "number",
    has_numbers ? uses : uses.slice(1),
    (use) => tableImport.useColumn(preview, name, use),
  );
}

/** @param {Column} column @param {boolean} isUsed */
function describe({ categories, missing, unsuited }, isUsed) {
  if (unsuited && !isUsed) return `It ${unsuited}`;
  const facts = [categories && countOf(categories, "kind"), missing && countOf(missing, "gap")];
  return facts.filter(Boolean).join(", ");
}

/** @param {TableImport} tableImport @param {Preview} preview @param {Data} data */
function drawTarget(tableImport, { columns }, { target = "", inputs = [], predict = "class" }) {
  const column = columns.find(({ name }) => name === target);
  /** @param {string} chosen */
  const chooseTarget = (chosen) =>
    tableImport.choose({
      target: chosen,
      predict: undefined,
      inputs:
        tableImport.state.choice.inputs &&
        [...new Set([...inputs, target])].filter((one) => one !== chosen),
    });
  return row(
    "Predict",
    dropdown(
      "Target column",
      target,
      columns.map(({ name }) => [name, shorten(name, 60)]),
      chooseTarget,
    ),
    column?.has_numbers &&
      dropdown(
        "Kind of target",
        tableImport.state.choice.predict ?? predict,
        [
          ["class", "as classes"],
          ["number", "as a number"],
        ],
        (kind) => tableImport.choose({ target, predict: kind }),
      ),
  );
}

/** @param {TableImport} tableImport @param {Data} data */
function drawOrder(tableImport, { ordered = false, target = "", inputs = [] }) {
  const others = inputs.filter((one) => one !== target);
  return [
    checkbox("The rows are in time order, oldest first", ordered, (on) =>
      tableImport.choose({ ordered: on || undefined }),
    ),
    ordered &&
      checkbox(`Use ${shorten(target, 40)} in earlier rows too`, inputs.includes(target), (on) =>
        tableImport.choose({ target, inputs: on ? [...others, target] : others }),
      ),
  ];
}

/** @param {TableImport} tableImport @param {NonNullable<Preview["question"]>} question */
function drawQuestion(tableImport, { text, answers }) {
  return h(
    "div",
    { key: "question", class: "table-question" },
    h("p", { role: "alert" }, `${text} Which is it?`),
    Object.entries(answers).map(([decimal, number]) =>
      textButton(number, () => tableImport.correct({ decimal }), { key: decimal }),
    ),
  );
}

/** @param {TableImport} tableImport @param {Preview} preview */
function drawGaps(tableImport, { faults, gaps, incomplete, without_target }) {
  if (!faults) return [];
  const skip = tableImport.state.choice.skip === true;
  const [filler, fate] = tableImport.state.choice.ordered
    ? ["the row before", "not be learnt from"]
    : ["the training rows", "be left out"];
  const outcomes = [
    gaps > 0 && !skip && `${countOf(gaps, "gap")} will be filled from ${filler}.`,
    gaps > 0 && skip && `${countOf(incomplete - without_target, "row")} with gaps will ${fate}.`,
    without_target > 0 && `${countOf(without_target, "row")} with no target will ${fate}.`,
  ];
  return [
    h(
      "p",
      { key: "gaps", role: "status" },
      outcomes.filter(Boolean).join(" "),
      h("span", { class: "quiet" }, ` ${faults}`),
    ),
    gaps > 0 &&
      checkbox(`Leave out the ${countOf(incomplete, "incomplete row")}`, skip, (on) =>
        tableImport.choose({ skip: on }),
      ),
  ];
}

/** @param {App} app @param {Preview} preview @param {Data} data */
function drawButtons(app, preview, data) {
  const isCurrent = preview.choice === app.tableImport.state.choice;
  const noInputs = data.inputs?.length === 0;
  const disabled = !isCurrent || noInputs || preview.question !== null;
  function useHere() {
    app.doc.edit((old) => ({ ...old, data }));
    app.shell.closeDialog();
    app.shell.openTab("train");
  }
  return h(
    "div",
    { key: "buttons", class: "buttons end" },
    noInputs && note("Use at least one column besides the target, or its earlier rows."),
    app.doc.network.neurons.length > 0 &&
      textButton("Use with this network", useHere, { key: "use", disabled }),
    textButton("Make a network for this data", () => makeNetworkFor(app, data), {
      key: "make",
      class: "primary",
      disabled,
    }),
  );
}
