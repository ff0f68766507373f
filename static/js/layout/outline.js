// A network's large shapes: its layers, the columns that show them, and the bundles between.

import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { bodyOf, columnsOf, unite } from "./geometry.js";

/** @import { Wiring } from "../document/wiring.js" */
/** @import { Box, Positions } from "./geometry.js" */

/** @typedef {{layer: number, ids: string[], x: number}} Column */

/** Each layer from top to bottom, which is also the order of steps and of tab stops. */
export const readingOrder = memo(
  /** @type {(wiring: Wiring, positions: Positions) => string[][]} */
  (wiring, positions) =>
    wiring.layers.map(({ ids }, layer) =>
      wiring.cells.has(layer)
        ? ids
        : ids.toSorted((a, b) => lookUp(positions, a).y - lookUp(positions, b).y),
    ),
);

/** At how many heights each layer's nodes stand. In an unrolled network many share one. */
export const rowCounts = memo(
  /** @type {(wiring: Wiring, positions: Positions) => number[]} */
  (wiring, positions) =>
    wiring.layers.map(({ ids }) => new Set(ids.map((id) => lookUp(positions, id).y)).size),
);

/** Around the bodies of each layer, if it has any. */
export const layerBoxes = memo(
  /** @type {(wiring: Wiring, positions: Positions) => (Box | null)[]} */
  (wiring, positions) =>
    wiring.layers.map(({ ids }) =>
      ids.length > 0 ? ids.map((id) => bodyOf(wiring, positions, id)).reduce(unite) : null,
    ),
);

/** Around all the bodies, if there are any. @param {Wiring} wiring @param {Positions} positions */
export function outlineOf(wiring, positions) {
  const boxes = layerBoxes(wiring, positions).filter((box) => box !== null);
  return boxes.length > 0 ? boxes.reduce(unite) : null;
}

/** The columns that each show one layer, and so can have a heading. */
export const layerColumns = memo(
  /** @type {(wiring: Wiring, positions: Positions) => Column[]} */
  (wiring, positions) => {
    /** @type {{layer: number, ids: string[]}[]} */
    const columns = [];
    for (const ids of columnsOf(positions, positions.keys())) {
      const layer = layerShownBy(wiring, ids);
      const previous = columns.at(-1);
      if (previous?.layer === layer) previous.ids = previous.ids.concat(ids);
      else if (layer !== null) columns.push({ layer, ids });
    }
    return columns.map(({ layer, ids }) => {
      const [first, last] = [ids[0], ids[ids.length - 1]].map((id) => lookUp(positions, id).x);
      return { layer, ids, x: (first + last) / 2 };
    });
  },
);

/**
 * The layer that a column of nodes shows, if it is only one. Neurons that feed nothing yet
 * go along with their neighbours, so that names do not flicker while a network is wired.
 * @param {Wiring} wiring @param {string[]} ids
 */
function layerShownBy(wiring, ids) {
  const settled = ids.filter(
    (id) => wiring.layerOf.get(id) === 0 || lookUp(wiring.targetsOf, id).length > 0,
  );
  const outputs = new Set(settled.length > 0 ? [] : wiring.outputs);
  const fed = ids.filter((id) => outputs.has(id) && lookUp(wiring.sourcesOf, id).length > 0);
  const layers = new Set((settled.length ? settled : fed).map((id) => lookUp(wiring.layerOf, id)));
  return layers.size === 1 ? [...layers][0] : null;
}

/** How many wires run from one layer to another. */
export const bundlesOf = memo(
  /** @type {(wiring: Wiring) => {from: number, to: number, count: number}[]} */
  (wiring) =>
    wiring.layers.flatMap(({ ids }, from) => {
      /** @type {Map<number, number>} */
      const counts = new Map();
      for (const id of ids) {
        const size = (wiring.shapes.get(id) ?? []).reduce((a, b) => a * b, 1);
        for (const target of lookUp(wiring.targetsOf, id)) {
          const to = lookUp(wiring.layerOf, target);
          counts.set(to, (counts.get(to) ?? 0) + size);
        }
      }
      return [...counts].map(([to, count]) => ({ from, to, count }));
    }),
);
