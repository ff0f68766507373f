// A layer's weights as a matrix: a row for each neuron, a column for each source, then the bias.
// The delayed sources come after the others.

import { delayOf, isDelay, sourceOf } from "../../document/delays.js";
import { changeNeurons, connect, withBias } from "../../document/edits.js";
import { memo } from "../../document/memo.js";
import {
  Refusal,
  asList,
  biasOf,
  lookUp,
  nameOf,
  neuronOf,
  weightOf,
} from "../../document/network.js";
import { parseNumber } from "../../document/numbers.js";
import { parseCells } from "../../document/spreadsheet.js";
import { termName } from "../../document/trace.js";
import { downstreamOf, wiringOf } from "../../document/wiring.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Wiring } from "../../document/wiring.js" */

/** @typedef {{from: string, index: number} | null} MatrixColumn Null is the bias. */
/** @typedef {{name: string, rows: string[], columns: MatrixColumn[]}} Matrix */
/** @typedef {{to: string, column: MatrixColumn, value: number | null}} Entry Null is no wire. */

/** The whole layer before is offered, wired or not, and so is a layer that feeds itself. */
export const matrixOf = memo(
  /** @type {(wiring: Wiring, layer: number) => Matrix} */
  (wiring, layer) => {
    const { name, ids: rows } = wiring.layers[layer];
    const sources = new Set(wiring.layers[layer - 1].ids);
    for (const id of rows) for (const from of lookUp(wiring.sourcesOf, id)) sources.add(from);
    const own = rows.map(delayOf);
    if (own.some((from) => sources.has(from))) for (const from of own) sources.add(from);
    /** @type {(from: string) => number} */
    const rank = (from) =>
      lookUp(wiring.order, sourceOf(from)) + (isDelay(from) ? wiring.order.size : 0);
    const columns = [...sources]
      .sort((a, b) => rank(a) - rank(b))
      .flatMap((from) => {
        const length = (wiring.shapes.get(sourceOf(from)) ?? []).reduce((a, b) => a * b, 1);
        return Array.from({ length }, (_, index) => ({ from, index }));
      });
    return { name, rows, columns: [...columns, null] };
  },
);

/** @param {Network} network @param {MatrixColumn} column */
export function columnName(network, column) {
  return column ? termName(network, column) : "bias";
}

/** @param {MatrixColumn} column */
export function isDelayed(column) {
  return column !== null && isDelay(column.from);
}

/** @param {Network} network @param {string} to @param {MatrixColumn} column */
export function entryAt(network, to, column) {
  if (!column) return biasOf(neuronOf(network, to));
  const weight = weightOf(network, { from: column.from, to });
  return weight === undefined ? null : asList(weight)[column.index];
}

/** A number where there was no wire makes one; no number removes it. @param {Network} network @param {Entry[]} entries */
export function setEntries(network, entries) {
  let changed = network;
  for (const [to, row] of Map.groupBy(entries, (entry) => entry.to)) {
    const given = row.flatMap(({ column, value }) =>
      column && value !== null ? [column.from] : [],
    );
    const { weights: old } = neuronOf(changed, to);
    const added = [...new Set(given)].filter((from) => !old.has(from));
    if (added.length > 0) changed = connectAsNamed(changed, added, to);
    changed = changeNeurons(changed, [to], (neuron) => {
      const weights = new Map(neuron.weights);
      let bias = biasOf(neuron);
      for (const { column, value } of row) {
        const weight = column && weights.get(column.from);
        if (!column) {
          bias = value ?? 0;
        } else if (Array.isArray(weight)) {
          const shared = weight === neuron.weights.get(column.from);
          const own = shared ? weight.map((w) => (old.has(column.from) ? w : 0)) : weight;
          own[column.index] = value ?? 0;
          weights.set(column.from, own);
        } else if (value === null) {
          weights.delete(column.from);
        } else {
          weights.set(column.from, value);
        }
      }
      return { ...(bias === biasOf(neuron) ? neuron : withBias(neuron, bias)), weights };
    });
  }
  return changed;
}

/**
 * A column says whether its wires are delayed, so one that would close a loop cannot become so.
 * @param {Network} network @param {string[]} sources @param {string} to
 */
function connectAsNamed(network, sources, to) {
  const downstream = downstreamOf(wiringOf(network), [to]);
  const closing = sources.find((from) => downstream.has(from));
  if (closing === undefined) return connect(network, sources, [to]);
  throw new Refusal(
    `A wire from ${nameOf(network, closing)} would close a loop, so it must be delayed. Draw it on the canvas.`,
  );
}

/**
 * Cells from a spreadsheet, placed from a row and column on. If they have headings, those say
 * where they go instead.
 * @param {Network} network @param {Matrix} matrix @param {string} text
 * @param {{row: number, column: number}} start
 * @returns {Entry[]}
 */
export function pastedEntries(network, matrix, text, start) {
  const grid = parseCells(text);
  const rowNames = matrix.rows.map((id) => plain(nameOf(network, id)));
  const columnNames = matrix.columns.map((column) => plain(columnName(network, column)));
  /** @type {(cell: string) => boolean} */
  const isWord = (cell) => /\p{L}/u.test(cell) && !/^[\d.,+−-]+e[+−-]?\d+$/i.test(cell);

  /** Empty rows above a title or headings are no part of the table. */
  function skipToWords() {
    const first = grid.findIndex((cells) => cells.some(Boolean));
    if (grid[first]?.some(isWord)) grid.splice(0, first);
  }

  skipToWords();
  // A title stands alone on its line, above the table.
  if (grid.length > 1 && grid[0].filter(Boolean).length === 1 && isWord(grid[0][0])) {
    if (![...rowNames, ...columnNames].includes(plain(grid[0][0]))) grid.shift();
    skipToWords();
  }
  const heads =
    grid[0]?.slice(1).some(isWord) || columnNames.includes(plain(grid[0]?.[0] ?? ""))
      ? grid.shift()
      : null;
  const filled = grid.filter((cells) => cells.some(Boolean));
  const named = filled.length > 0 && filled.every(([first]) => isWord(first));
  if (named && heads?.length === filled[0].length) heads.shift();

  return (named ? filled : grid).flatMap((cells, down) => {
    const row = named ? placeOf(cells[0], rowNames) : start.row + down;
    return cells.slice(named ? 1 : 0).flatMap((cell, across) => {
      if (heads && !heads[across] && !cell) return [];
      const column = heads ? placeOf(heads[across] ?? "", columnNames) : start.column + across;
      if (row >= matrix.rows.length || column >= matrix.columns.length) {
        if (!cell) return [];
        const room = `${matrix.rows.length - start.row} × ${matrix.columns.length - start.column}`;
        throw new Refusal(
          `That is ${grid.length} × ${cells.length} cells, and from here there is room for ${room}.`,
        );
      }
      try {
        return {
          to: matrix.rows[row],
          column: matrix.columns[column],
          value: cell ? parseNumber(cell) : null,
        };
      } catch (error) {
        throw new Refusal(
          `Row ${down + 1}, column ${across + 1}: ${/** @type {Error} */ (error).message}`,
        );
      }
    });
  });
}

/** @param {string} name */
function plain(name) {
  return name.normalize("NFKC").trim().toLowerCase();
}

/** @param {string} heading @param {string[]} names */
function placeOf(heading, names) {
  const place = names.indexOf(plain(heading));
  if (place >= 0 && place === names.lastIndexOf(plain(heading))) return place;
  throw new Refusal(`The heading “${heading}” does not name one row or column of this matrix.`);
}
