// The data, on the decision map or along the curve. The user's own points are painted here.

import { slotOf } from "../../document/cases.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/parts.js";
import { axisChoices, curvePlot, mapWith } from "../explore/map.js";
import { axisInputs, shownNeuron } from "../explore/plane.js";
import { canPaint, drawBrushes, painting } from "./own-samples.js";
import { showsDataMap } from "./state.js";

/** @import { App } from "../../app.js" */
/** @import { Plot } from "../../ui/plot.js" */

/** @param {App} app */
export function drawDataMap(app) {
  if (!showsDataMap(app)) return null;
  const { network } = app.doc;
  const axes = axisInputs(app);
  const points = app.training.points.state.value;
  const paints = canPaint(app);
  if (!points && !paints) return null;

  const slots = axes.map(({ id }) => slotOf(network, id));
  const column = Math.max(0, points?.outputs.indexOf(shownNeuron(app)) ?? 0);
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
    axisChoices(app, axes),
    axes.length > 1
      ? mapWith(app, axes, (plot) => (paints ? painting(app, plot, axes) : {}), marks)
      : curvePlot(app, axes[0], levels, marks),
    paints && drawBrushes(app),
    note(
      `${axes.length < 2 ? "" : graded ? "Dark points are the higher half. " : "Dark points should be on yellow. "}${points?.test.rows.length ? "Diamonds are held back as the test. " : ""}${network.inputs.length > 2 ? "The map holds the other inputs as they are now." : ""}`,
    ),
  ];
}
