// What a network is trained on.

import { Refusal, rowOf } from "./network.js";

/** @import { Network } from "./network.js" */

/**
 * @typedef {object} Data
 * @property {keyof typeof SOURCES} source
 * @property {number} [size]
 * @property {number} [noise]
 * @property {number} [seed]
 * @property {number} [test]
 * @property {number[][]} [rows] The user's own examples: input values, and last the class.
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

/** @param {Network} network */
export function dataOf({ data }) {
  return data ?? CASES;
}

/** @param {Data} data */
export function isGenerated({ source }) {
  return ["blobs", "circle", "xor", "spirals", "curve"].includes(source);
}

/** Whether it is the user's own, and so leaves with the network only if they ask. @param {Network} network */
export function hasOwnData({ data }) {
  return data?.source === "table" || data?.source === "own";
}

/** @param {Network} network @param {Partial<Data>} changes @returns {Network} */
export function changeData(network, changes) {
  return { ...network, data: { ...dataOf(network), ...changes } };
}

/** @param {Network} network @param {number} label @param {number[]} row */
export function addExample(network, label, row = rowOf(network)) {
  const rows = network.data?.rows ?? [];
  if ((rows.length + 1) * row.length > 1_000_000)
    throw new Refusal("That is as many examples as a network can hold.");
  return changeData(network, { rows: [...rows, [...row, label]] });
}
