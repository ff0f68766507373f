// Every setting of the switches.

import { Query } from "../../backend/queries.js";
import { MAX_SWITCHES, isNear, rowOfCase, truthRows } from "../../document/cases.js";
import { setValues } from "../../document/edits.js";
import { labelOf, lookUp, nameOf, rowOf } from "../../document/network.js";
import { formatBrief, shorten } from "../../document/numbers.js";
import { toCsv, toLatex, toMarkdown } from "../../document/spreadsheet.js";
import { wiringOf } from "../../document/wiring.js";
import { liveNetwork } from "../../state/selectors.js";
import { copyButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { pageOf } from "../../ui/pager.js";
import { note, pending, scroller, tick } from "../../ui/parts.js";
import { probe } from "./requests.js";
import { explore } from "./state.js";

/** @import { App } from "../../actions.js" */
/** @import { Input, Network } from "../../document/network.js" */

/**
 * @typedef {object} Row
 * @property {[string, number][]} setting
 * @property {{output: number, fires: boolean}[]} answers
 * @property {(number | undefined)[]} targets
 * @property {boolean | null} passes
 */
/** @typedef {{inputs: string[], neurons: string[], targets: string[], rows: Row[]}} TruthTable Names, and rows. */

const PAGE = 32;
const MAX_COLUMNS = 24;

/** @type {Query<TruthTable>} */
const query = new Query();

/** @param {App} app */
export function drawTruthTable({ store, player }) {
  const network = liveNetwork(store.state);
  const { showHidden, firstRow } = explore.of(store);
  const switches = network.inputs.filter((input) => input.switch);
  if (switches.length === 0)
    return [
      note(
        "It needs inputs that are switches. Select an input, and change its kind under Inspect.",
      ),
    ];
  if (switches.length > MAX_SWITCHES)
    return [
      note(`It takes up to ${MAX_SWITCHES} switches, and this network has ${switches.length}.`),
    ];

  const held = network.inputs.filter((input) => !input.switch);
  const heldValues = held.map(({ id }) => network.values.get(id));
  const depends = [
    network.inputs,
    network.neurons,
    network.outputs,
    network.cases,
    network.tolerance,
    showHidden,
    ...heldValues,
  ];
  const table = query.get(store, depends, () => fetchTable(network, switches, showHidden));
  if (!table) return [pending(query)];

  const page = pageOf("row", { first: firstRow, size: PAGE, count: table.rows.length }, (first) =>
    explore.set(store, { firstRow: first }),
  );
  /** @param {Row} row */
  function drawRow({ setting, answers, targets, passes }) {
    const current = setting.every(([id, value]) => (network.values.get(id) ?? 0) === value);
    function onclick() {
      if (!current) store.edit((old) => setValues(old, setting));
      player.jumpTo(0);
      player.play();
    }
    const label = `Play ${setting.map(([, value]) => value).join(" ")}`;
    const [first, ...rest] = setting.map(([, value]) => String(value));
    return h(
      "tr",
      { class: current && "current", "aria-current": current, onclick },
      h("td", {}, h("button", { type: "button", class: "cell", "aria-label": label }, first)),
      rest.map((value) => h("td", {}, value)),
      answers.map(({ output, fires }, at) =>
        h("td", { class: [fires && "lit", at === 0 && "divided"] }, formatBrief(output)),
      ),
      targets.map((value, at) =>
        h("td", { class: at === 0 && "divided" }, value !== undefined && formatBrief(value)),
      ),
      targets.length > 0 && h("td", {}, tick(passes)),
    );
  }
  const heads = [
    ...table.inputs,
    ...table.neurons,
    ...table.targets,
    ...(table.targets.length ? ["right"] : []),
  ];
  const formats = { CSV: toCsv, Markdown: toMarkdown, LaTeX: toLatex };
  return [
    scroller(
      "Truth table",
      h(
        "table",
        { class: "grid truth" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            heads.map((name) => h("th", { scope: "col", title: name }, shorten(name, 18))),
          ),
        ),
        h("tbody", {}, table.rows.slice(page.first, page.end).map(drawRow)),
      ),
    ),
    page.controls,
    held.length > 0 && note("The other inputs are held as they are."),
    h(
      "div",
      { key: "buttons", class: "buttons spread" },
      network.neurons.length > wiringOf(network).outputs.length &&
        checkbox("Hidden", showHidden, (checked) => explore.set(store, { showHidden: checked })),
      h("span", { class: "quiet" }, "Copy"),
      Object.entries(formats).map(([name, format]) =>
        copyButton(store, name, () => format(cellsOf(table))),
      ),
    ),
  ];
}

/** @param {TruthTable} table */
function cellsOf({ inputs, neurons, targets, rows }) {
  return [
    [...inputs, ...neurons, ...targets],
    ...rows.map((row) => [
      ...row.setting.map(([, value]) => value),
      ...row.answers.map(({ output }) => output),
      ...row.targets.map((value) => value ?? ""),
    ]),
  ];
}

/** @param {Network} network @param {Input[]} switches @param {boolean} showHidden @returns {Promise<TruthTable>} */
async function fetchTable(network, switches, showHidden) {
  const wiring = wiringOf(network);
  const outputs = wiring.outputs.slice(0, MAX_COLUMNS);
  const hidden = wiring.layers
    .slice(1)
    .flatMap(({ ids }) => ids)
    .filter((id) => showHidden && !outputs.includes(id));
  const ids = [...hidden.slice(0, MAX_COLUMNS - outputs.length), ...outputs];
  const settings = truthRows(network, switches);
  const rows = settings.map((values) => rowOf({ ...network, values }));
  const columns = await probe(network, rows, ids);

  const marked = network.cases?.filter((one) => one.expect?.size) ?? [];
  const expected = new Map(marked.map((one) => [rowOfCase(network, one).join(), one.expect]));
  const targetIds = outputs.filter((id) => marked.some((one) => one.expect?.has(id)));
  return {
    inputs: switches.map(labelOf),
    neurons: ids.map((id) => nameOf(network, id)),
    targets: targetIds.map((id) =>
      targetIds.length > 1 ? `target ${nameOf(network, id)}` : "target",
    ),
    rows: settings.map((values, at) => {
      const targets = targetIds.map((id) => expected.get(rows[at].join())?.get(id));
      const near = targetIds.flatMap((id, place) => {
        const value = targets[place];
        return value === undefined
          ? []
          : [isNear(network, id, lookUp(columns, id).outputs[at], value)];
      });
      return {
        setting: switches.map(({ id }) => [id, Number(values.get(id))]),
        answers: [...columns.values()].map(({ outputs: all, fires }) => ({
          output: all[at],
          fires: fires[at],
        })),
        targets,
        passes: near.length > 0 ? near.every(Boolean) : null,
      };
    }),
  };
}
