// What a network is trained on.

import { setRow } from "./edits.js";
import { Refusal, rowOf } from "./network.js";

/** @import { Network } from "./network.js" */

/**
 * @typedef {object} Data
 * @property {keyof typeof SOURCES} source
 * @property {number} [size]
 * @property {number} [noise]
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
  iris: "Iris flowers",
  digits: "Digits, 8 × 8",
};

/** @type {Data} */
const CASES = { source: "cases" };

/**
 * The data in use. The user's own is kept while they try another source, but is no part of that.
 * @param {Network} network @returns {Data}
 */
export function dataOf({ data = CASES }) {
  const { source, size, noise, seed, test, rows, ...table } = data;
  if (source === "table") return { source, seed, test, ...table };
  return source === "own" ? { source, seed, test, rows } : { source, size, noise, seed, test };
}

/** @param {Data} data */
export function isGenerated({ source }) {
  return ["blobs", "circle", "xor", "spirals", "curve"].includes(source);
}

/** Whether it holds data that leaves with it only if the user asks. @param {Network} network */
export function hasOwnData({ data, values_from_data }) {
  return Boolean(data?.stored || data?.file || data?.rows?.length || values_from_data);
}

/** @param {Network} network @returns {Network} */
export function withoutOwnData(network) {
  const typical = network.inputs.flatMap(({ id, shape, offset }) =>
    shape || offset === undefined ? [] : [/** @type {const} */ ([id, offset])],
  );
  const data = dataOf(network);
  return {
    ...network,
    data: !network.data || data.source === "table" || data.source === "own" ? undefined : data,
    values: network.values_from_data ? new Map(typical) : network.values,
    values_from_data: undefined,
  };
}

/**
 * Sets the inputs to one of the samples.
 * @param {Network} network @param {number[]} row
 * @returns {Network}
 */
export function showSample(network, row) {
  const own = ["table", "own"].includes(dataOf(network).source);
  return { ...setRow(network, row), values_from_data: own || undefined };
}

/** @param {Network} network @param {Partial<Data>} changes @returns {Network} */
export function changeData(network, changes) {
  return { ...network, data: { ...(network.data ?? CASES), ...changes } };
}

/** @param {Network} network @param {number} label @param {number[]} row */
export function addSample(network, label, row = rowOf(network)) {
  const rows = network.data?.rows ?? [];
  if ((rows.length + 1) * row.length > 1_000_000)
    throw new Refusal("That is as many examples as a network can hold.");
  return changeData(network, { rows: [...rows, [...row, label]] });
}
