// What a network is trained on.

import { isCurrent } from "./cases.js";
import { isRecurrent } from "./delays.js";
import { setRow, setSequence } from "./edits.js";
import { Refusal, plainInputsOf, rowOf } from "./network.js";
import { isOwnSource, showsOwnData } from "./privacy.js";

/** @import { Case, Network } from "./network.js" */

/**
 * @typedef {object} Data
 * @property {keyof typeof SOURCES} source
 * @property {number} [size]
 * @property {number} [noise]
 * @property {number} [delay] Of an echo, in ticks.
 * @property {number} [seed]
 * @property {number} [test]
 * @property {number[][]} [rows] The user's own samples: input values, and last the class.
 * @property {string} [name]
 * @property {string} [stored]
 * @property {string} [file]
 * @property {string[]} [inputs]
 * @property {string} [target]
 * @property {"class" | "number"} [predict]
 * @property {boolean} [skip]
 * @property {boolean} [ordered] The table's rows are in time order.
 * @property {Reading} [reading]
 */

/**
 * How a table's file is read. Whatever is left out is guessed.
 * @typedef {object} Reading
 * @property {string} [hash]
 * @property {string} [sheet]
 * @property {string} [encoding]
 * @property {string} [separator]
 * @property {number} [first_row]
 * @property {number} [header_rows]
 * @property {boolean} [row_names]
 * @property {string} [decimal]
 * @property {string[]} [numbers]
 * @property {string[]} [categories]
 */

export const SOURCES = {
  cases: "This network’s cases",
  own: "Examples that I paint or draw",
  table: "My own file",
  blobs: "Two blobs",
  circle: "A circle",
  xor: "XOR",
  spirals: "Two spirals",
  curve: "A curve to fit",
  echo: "Sequences: an echo",
  parity: "Sequences: running parity",
  wave: "Sequences: a wave",
  iris: "Iris flowers",
  digits: "Digits, 8 × 8",
};

export const DEFAULT_DELAY = 2;

/** @type {Data} */
const CASES = { source: "cases" };

/**
 * The data in use. The user's own is kept while they try another source, but is no part of that.
 * @param {Network} network @returns {Data}
 */
export function dataOf({ data = CASES }) {
  const { source, size, noise, delay, seed, test, rows, ...table } = data;
  if (source === "table") return { source, seed, test, ...table };
  if (source === "own") return { source, seed, test, rows };
  return { source, size, noise, seed, test, ...(source === "echo" && { delay }) };
}

/** @param {Data} data */
export function isGenerated({ source }) {
  return ["blobs", "circle", "xor", "spirals", "curve"].includes(source);
}

/** Whether it is made-up sequences. @param {Data} data */
export function isTask({ source }) {
  return ["echo", "parity", "wave"].includes(source);
}

/** Whether the samples are ticks, as far as the document says. @param {Network} network */
export function learnsFromTicks(network) {
  const data = dataOf(network);
  const ticked = data.source === "cases" && network.cases?.some(({ ticks }) => ticks);
  return isRecurrent(network) || isTask(data) || Boolean(data.ordered || ticked);
}

/**
 * Sets the inputs to one of the samples.
 * @param {Network} network @param {number[]} row
 * @returns {Network}
 */
export function showSample(network, row) {
  const shown = { ...setRow(network, row), values_from_data: undefined };
  const own = isOwnSource(dataOf(network).source) || showsOwnData(shown);
  return own ? { ...shown, values_from_data: true } : shown;
}

/**
 * Sets the ticks to those of one of the samples, and goes to the last.
 * @param {Network} network @param {number[][]} rows
 * @returns {Network}
 */
export function showSequence(network, rows) {
  const sequence = rows.map((row) => setRow(network, row).values);
  const { source } = dataOf(network);
  // Part of a private case is as private as the whole.
  const own =
    isOwnSource(source) || (source === "cases" && network.cases?.some((one) => one.from_data));
  return { ...setSequence(network, sequence), values_from_data: own || undefined };
}

/** @param {Network} network @param {Partial<Data>} changes @returns {Network} */
export function changeData(network, changes) {
  return { ...network, data: { ...(network.data ?? CASES), ...changes } };
}

/**
 * Makes an example of the inputs. They, and any case that holds them, are then as private as it is.
 * @param {Network} network @param {number} label @returns {Network}
 */
export function addCurrentSample(network, label) {
  // An exercise is marked by its cases, and a setting of switches is nobody's secret.
  const publicCases =
    network.task !== undefined || plainInputsOf(network).every((input) => input.switch);
  const holds = (/** @type {Case} */ one) => !publicCases && isCurrent(network, one);
  const cases = network.cases?.some(holds)
    ? network.cases.map((one) => (holds(one) ? { ...one, from_data: true } : one))
    : network.cases;
  return { ...addSample(network, label, rowOf(network)), cases, values_from_data: true };
}

/** @param {Network} network @param {number} label @param {number[]} row */
export function addSample(network, label, row) {
  const rows = network.data?.rows ?? [];
  if ((rows.length + 1) * row.length > 1_000_000)
    throw new Refusal("That is as many examples as a network can hold.");
  return changeData(network, { rows: [...rows, [...row, label]] });
}
