// The data, on the decision map or along the curve. The user's own points are painted here.

import { Query } from "../../backend/queries.js";
import { slotOf } from "../../document/cases.js";
import { addSample, dataOf } from "../../document/data.js";
import { rowOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { distance } from "../../layout/geometry.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/parts.js";
import { axisChoices, curvePlot, mapWith } from "../explore/map.js";
import { axisInputs, shownNeuron } from "../explore/plane.js";
import { brush } from "./data.js";
import { askAboutData } from "./requests.js";

/** @import { Input, Point } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Props } from "../../ui/dom.js" */
/** @import { Plot } from "../../ui/plot.js" */

/** @typedef {{rows: number[][], targets: number[][]}} Points */

const MAX_INPUTS = 20;
const PAINT_SPACING = 14;

/** @type {Query<{training: Points, test: Points, outputs: string[]}>} */
const query = new Query();
/** Where the last point was painted, on screen. @type {Point} */
let painted = { x: 0, y: 0 };

/** @param {Store} store */
export function drawDataMap(store) {
  const { network } = store.state;
  const axes = axisInputs(store);
  if (axes.length === 0 || network.neurons.length === 0 || network.inputs.length > MAX_INPUTS)
    return null;
  const { inputs, data, cases } = network;
  // Switches that are off the plane would put their cases on the wrong side of it.
  if (inputs.length > 2 && inputs.every((input) => input.switch)) return null;
  const points = query.get(store, [inputs, wiringOf(network), data, cases], () =>
    askAboutData("train/points", network, {}),
  );
  const paints = dataOf(network).source === "own" && axes.length > 1;
  if (!points && !paints) return null;

  const slots = axes.map(({ id }) => slotOf(network, id));
  const column = Math.max(0, points?.outputs.indexOf(shownNeuron(store)) ?? 0);
  const levels = points?.training.targets.map((row) => row[column]) ?? [];
  const graded = new Set(levels).size > 2;
  const middle = graded ? levels.toSorted((a, b) => a - b)[levels.length >> 1] : 0.5;
  /** One path for each look, however many points. @param {Plot} plot */
  const marks = (plot) =>
    /** @type {const} */ (["training", "test"]).flatMap((part) => {
      const { rows, targets } = points?.[part] ?? { rows: [], targets: [] };
      const paths = { yes: "", no: "" };
      rows.forEach((row, at) => {
        const [x, y] = [
          plot.x(row[slots[0]]),
          plot.y(axes.length > 1 ? row[slots[1]] : targets[at][column]),
        ];
        if (!plot.holds(x, y)) return;
        const shape = part === "test" ? "m0-4l4 4-4 4-4-4z" : "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";
        paths[axes.length > 1 && targets[at][column] > middle ? "yes" : "no"] +=
          `M${x.toFixed(1)} ${y.toFixed(1)}${shape}`;
      });
      return Object.entries(paths).map(([look, d]) =>
        h("path", { key: part + look, class: `points ${look}`, d }),
      );
    });
  return [
    axisChoices(store, axes),
    axes.length > 1
      ? mapWith(store, axes, (plot) => (paints ? painting(store, plot, axes) : {}), marks)
      : curvePlot(store, axes[0], levels, marks),
    note(
      `${axes.length < 2 ? "" : graded ? "Dark points are the higher half. " : "Dark points should be on yellow. "}${points?.test.rows.length ? "Diamonds are held back as the test. " : ""}${inputs.length > 2 ? "The map holds the other inputs as they are now." : ""}`,
    ),
  ];
}

/** One stroke is one undo. @param {Store} store @param {Plot} plot @param {Input[]} axes @returns {Props} */
function painting(store, plot, axes) {
  /** @param {PointerEvent} event */
  function paint(event) {
    painted = { x: event.clientX, y: event.clientY };
    const { x, y } = plot.valuesAt(event);
    store.adjust((network) => {
      const row = rowOf(network);
      axes.forEach(
        ({ id }, axis) => (row[slotOf(network, id)] = Number([x, y][axis].toPrecision(4))),
      );
      return addSample(network, brush.of(store).label, row);
    });
  }
  return plot.dragged(
    store,
    paint,
    (event) =>
      distance(painted, { x: event.clientX, y: event.clientY }) > PAINT_SPACING && paint(event),
  );
}
