// A network's large shapes: its layers, the columns that show them, and the bundles between.

import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { bodyOf, boundsOf, columnsOf, grow, unite } from "./geometry.js";

/** @import { Wiring } from "../document/wiring.js" */
/** @import { Box, Positions } from "./geometry.js" */

/** @typedef {{name: string, layer: number, ids: string[], box: Box, lettering: number}} Column */

const HEADING_HEIGHT = 44;
// A drawing wider than this is seen from far off, so its headings grow with it.
const USUAL_WIDTH = 1300;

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

/** Around the bodies of each layer, if it has any. */
export const layerBoxes = memo(
  /** @type {(wiring: Wiring, positions: Positions) => (Box | null)[]} */
  (wiring, positions) =>
    wiring.layers.map(({ ids }) =>
      ids.length > 0 ? ids.map((id) => bodyOf(wiring, positions, id)).reduce(unite) : null,
    ),
);

export const outlineOf = memo(
  /** @type {(wiring: Wiring, positions: Positions) => {columns: Column[], bounds: Box | null}} */
  (wiring, positions) => {
    const all = boundsOf(wiring, positions, [...positions.keys()]);
    if (!all) return { columns: [], bounds: null };
    const lettering =
      wiring.cells.size > 0 ? Math.min(Math.max(1, (all.right - all.left) / USUAL_WIDTH), 4) : 1;
    const bounds = {
      ...grow(all, 6),
      top: all.top - HEADING_HEIGHT * lettering,
      right: all.right + 6 + 50 * (lettering - 1),
    };

    /** @type {Column[]} */
    const columns = [];
    for (const ids of columnsOf(positions, positions.keys())) {
      const layer = layerShownBy(wiring, ids);
      const own = boundsOf(wiring, positions, ids);
      if (layer === null || !own) continue;
      const box = { ...bounds, left: own.left, right: own.right };
      const previous = columns.at(-1);
      if (previous && (previous.layer === layer || previous.box.right > box.left)) {
        if (previous.layer !== layer) continue;
        previous.box = unite(previous.box, box);
        previous.ids = previous.ids.concat(ids);
      } else {
        const { name, ids: all } = wiring.layers[layer];
        const count = wiring.cells.has(layer) ? ` · ${all.length.toLocaleString("en")}` : "";
        columns.push({ name: name + count, layer, ids, box, lettering });
      }
    }
    return { columns, bounds };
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
