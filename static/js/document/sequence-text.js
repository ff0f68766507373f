// A sequence as text: the rows, columns, tables and lists that people copy.

import { withValues } from "./categories.js";
import { setSequence } from "./edits.js";
import { Refusal, labelOf, plainInputsOf, reasonOf, sizeOf } from "./network.js";
import { countOf, listOf, parseNumber, shorten } from "./numbers.js";
import { refuseIfTooLong } from "./sequence-edits.js";
import { rowsOf, sequenceOf } from "./sequence.js";
import { parseCells } from "./spreadsheet.js";

/** @import { Input, Network, Node, Numbers } from "./network.js" */

/** @typedef {{id?: string, tick: number}} Place Where the first pasted value goes. */
/** @typedef {{input: Input, values: Numbers[]}} Series An input's value at each tick. */

const TRUTH = new Map(Object.entries({ true: 1, on: 1, false: 0, off: 0 }));
const TIME_HEADING = /^(|t|ticks?|time|steps?|index|#)$/i;
const NAMED_LINE = /^([^\t]+?)\s*[:=]\s*([^:=]*)$/;
// As in `a = np.array([0, 1])` and `"a": [0, 1]`. Of nested lists it finds the inner ones.
const LIST = /(?:([\p{L}\p{N}_]+)["']?\s*[:=]\s*(?:[\w.]+\()?)?\[([^[\]]*)\]/gu;
const MAX_NAMED = 4;

/** A line for each input; with a picture, a line for each tick. @param {Network} network */
export function writeSequence(network) {
  const [inputs, rows] = [plainInputsOf(network), rowsOf(network)];
  if (inputs.some(({ shape }) => shape)) return rows.map((row) => row.join(" ")).join("\n");
  return inputs
    .map((input, slot) => {
      const clear = named(inputs, labelOf(input)) === input && !/[\n\t[]/.test(labelOf(input));
      return `${clear ? labelOf(input) : input.id}: ${rows.map((row) => row[slot]).join(" ")}`;
    })
    .join("\n");
}

/**
 * Values for every input, from the first tick on, are the whole sequence. Any others are written
 * over what is there.
 * @param {Network} network @param {string} text @param {Place} [place]
 * @returns {{network: Network, summary: string}}
 */
export function pasteSequence(network, text, place) {
  const series = readSeries(network, text, place);
  const start = place?.tick ?? 0;
  const length = Math.max(...series.map(({ values }) => values.length));
  refuseIfTooLong(start + length);
  const everyInput = series.length === plainInputsOf(network).length;
  const whole = everyInput && start === 0 && (length > 1 || !place);
  const old = whole ? [] : sequenceOf(network);
  const sequence = Array.from({ length: Math.max(old.length, start + length) }, (_, tick) => {
    const given = series.filter(({ values }) => values[tick - start] !== undefined);
    const was = old[tick] ?? new Map();
    if (given.length === 0) return was;
    return withValues(
      network,
      was,
      new Map(given.map(({ input, values }) => [input.id, values[tick - start]])),
    );
  });
  const labels = series.map(({ input }) => labelOf(input));
  const names = labels.length > MAX_NAMED ? countOf(labels.length, "input") : listOf(labels);
  const from = start > 0 ? `, from tick ${start + 1}` : "";
  return {
    network: setSequence(network, sequence),
    summary: `Pasted ${countOf(length, "tick")} of ${names}${from}.`,
  };
}

/** Whether it could be pasted. @param {Network} network @param {string} text */
export function isSequenceFor(network, text) {
  try {
    return readSeries(network, text).length > 0;
  } catch (error) {
    reasonOf(error);
    return false;
  }
}

/** @param {Network} network @param {string} text @param {Place} [place] @returns {Series[]} */
function readSeries(network, text, place) {
  const inputs = plainInputsOf(network);
  if (inputs.length === 0) throw new Refusal("This network has no inputs to take the values.");
  const chosen = inputs.filter(({ id }) => id === place?.id);
  const binary = (chosen.length > 0 ? chosen : inputs).every((input) => input.switch);
  // "1,5" is two values under a heading such as "a,b", and wherever a decimal would not fit.
  const paired = inputs.length === 2 && !place?.id;
  const listed =
    !/[\t;]|\d +[-−\d]/.test(text) && (binary || paired || /[\p{L}"],|,[\p{L}"]/u.test(text));
  const cells = rowsIn(listed ? text.replace(/,(?=\S)/g, ", ") : text);
  const rows = binary ? cells.map(splitBits) : cells;
  if (!rows.flat().some(isValue)) throw new Refusal("There are no numbers here. Try 0 1 1 0.");

  const columns = transposed(rows);
  const headed = [rows, columns].find((lines) => haveHeadings(inputs, lines));
  if (headed) return headedSeries(network, headed, place);

  const width = inputs.reduce((sum, input) => sum + sizeOf(input), 0);
  const lone = Math.min(rows.length, columns.length) === 1;
  if (lone && (place?.id || width === 1 || !inputs.some(({ shape }) => shape))) {
    return inOrder(inputs, [rows.flat()], place);
  }
  // Where either way fits, it is laid out as the strip is if it goes there, and else as a file is.
  const asStrip =
    columns.length === width
      ? rows.length === width && place?.id
      : rows.length === width || rows.length < columns.length;
  return inOrder(inputs, asStrip ? rows : columns, place);
}

/** @param {string} text @returns {string[][]} */
function rowsIn(text) {
  if (!text.includes("\t") && /(\[|^\s*c?\()[\s(]*([-+−.\d]|true|false)/i.test(text)) {
    const tuples = !text.includes("[") || /\[\s*\(/.test(text);
    const lists = tuples ? text.replaceAll("(", "[").replaceAll(")", "]") : text;
    return [...lists.matchAll(LIST)].map(([, name, items]) =>
      [name, ...items.split(/[\s,;]+/)].filter(Boolean),
    );
  }
  const lines = text
    .replace(/^```.*$/gm, "")
    .replace(/^\s*[\r\n]|[\r\n]\s*$/g, "")
    .split(/\r\n?|\n/);
  const labelled = lines.filter((line) => line.trim()).map((line) => NAMED_LINE.exec(line));
  if (labelled.every((match) => match !== null)) {
    return labelled.map(([, name, values]) => [name.trim(), ...parseCells(values).flat()]);
  }
  const unruled = lines
    .filter((line) => !/^[\s|:]*--[\s|:-]*$/.test(line))
    .map((line) => line.replace(/^\s*\||\|\s*$/g, "").replaceAll("|", "\t"));
  const [first = [], ...rest] = parseCells(unruled.join("\n")).map((cells) =>
    cells.map((cell) => cell.replace(/^"(.*)"$/, "$1")),
  );
  // The heading of a single column may be several words.
  const lone =
    isWord(first[0] ?? "") && rest.length > 0 && rest.every(({ length }) => length === 1);
  return [lone ? [first.join(" ")] : first, ...rest];
}

/** @param {Input[]} inputs @param {string[][]} lines */
function haveHeadings(inputs, lines) {
  const firsts = lines.map(([first]) => first);
  if (!firsts.some(isWord) || firsts.some((cell) => isValue(cell) && !named(inputs, cell)))
    return false;
  return (
    firsts.some((cell) => named(inputs, cell)) || !lines.some((line) => line.slice(1).some(isWord))
  );
}

/** For switches, 0110 is four values. @param {string[]} cells */
function splitBits(cells) {
  return cells.flatMap((cell) =>
    /^[01]+$/.test(cell) && cells.filter(isValue).length === 1 ? [...cell] : cell,
  );
}

/** @param {string[][]} rows */
function transposed(rows) {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  return Array.from({ length: width }, (_, column) => rows.map((cells) => cells[column] ?? ""));
}

/** Whether it is meant as one, even if it is mistyped. @param {string} cell */
function isValue(cell) {
  return /^[-+−–]?[.,]?\d/.test(cell) || TRUTH.has(cell.toLowerCase());
}

/** @param {string} cell */
function isWord(cell) {
  return cell !== "" && !isValue(cell);
}

/** @template {Node} Kind @param {Kind[]} nodes @param {string} name */
function named(nodes, name) {
  return (
    nodes.find(({ id }) => id === name) ??
    nodes.find(({ label }) => label === name) ??
    nodes.find((node) => labelOf(node).toLowerCase() === name.toLowerCase())
  );
}

/**
 * The ticks' numbers and neurons' outputs are passed over. So is any other heading, unless it may
 * be a slip for an input that is missing.
 * @param {Network} network @param {string[][]} lines Each begins with its heading.
 * @param {Place} [place]
 */
function headedSeries(network, lines, place) {
  const inputs = plainInputsOf(network);
  const given = new Set(lines.map(([name]) => named(inputs, name)));
  const complete = inputs.every((input) => given.has(input));
  /** @type {(name: string) => boolean} */
  const isSpare = (name) =>
    complete ||
    TIME_HEADING.test(name) ||
    named([...network.inputs, ...network.neurons], name) !== undefined;
  const wanted = lines.filter(([name]) => named(inputs, name) ?? !isSpare(name));
  if (wanted.length === 0) throw new Refusal("None of these headings is an input’s name.");
  const targets = wanted.map(([name]) => named(inputs, name));
  if (targets.every((input) => !input))
    return inOrder(
      inputs,
      wanted.map((line) => line.slice(1)),
      place,
    );
  return wanted.map(([name, ...cells], index) => {
    const input = targets[index];
    if (!input || input.shape)
      throw new Refusal(`No single input is called “${shorten(name, 30)}”.`);
    if (targets.indexOf(input) < index) throw new Refusal(`${labelOf(input)} is given twice.`);
    return seriesOf(input, [cells]);
  });
}

/**
 * @param {Input[]} inputs @param {string[][]} lines One for each input value, in the inputs' order.
 * @param {Place} [place] Too few lines for all the inputs go to those from here on.
 */
function inOrder(inputs, lines, place) {
  const width = inputs.reduce((sum, input) => sum + sizeOf(input), 0);
  const first =
    lines.length === width
      ? 0
      : Math.max(
          0,
          inputs.findIndex(({ id }) => id === place?.id),
        );
  const series = [];
  let used = 0;
  for (const input of inputs.slice(first)) {
    if (used + sizeOf(input) > lines.length) break;
    series.push(seriesOf(input, lines.slice(used, (used += sizeOf(input)))));
  }
  if (used < lines.length) {
    throw new Refusal(
      `That is ${countOf(lines.length, "value")} a tick, but the network takes ${width.toLocaleString("en")}.`,
    );
  }
  return series;
}

/** @param {Input} input @param {string[][]} lines One for each of its values. @returns {Series} */
function seriesOf(input, lines) {
  const length = lines.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  if (length === 0) throw new Refusal(`There are no values for ${labelOf(input)}.`);
  refuseIfTooLong(length);
  const values = Array.from({ length }, (_, tick) => {
    const numbers = lines.map(({ [tick]: cell = "" }) => {
      const where = `${labelOf(input)}, value ${tick + 1}`;
      if (!cell) throw new Refusal(`${where}: the cell is empty.`);
      try {
        return TRUTH.get(cell.toLowerCase()) ?? parseNumber(cell);
      } catch (error) {
        throw new Refusal(`${where}: ${reasonOf(error)}`);
      }
    });
    return input.shape ? numbers : numbers[0];
  });
  return { input, values };
}
