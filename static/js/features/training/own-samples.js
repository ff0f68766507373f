// The user's own samples: painted on the map, or drawn and added one by one.

import { slotOf } from "../../document/cases.js";
import { planeOf, valuesAt } from "../../document/categories.js";
import { addCurrentSample, addSample, changeData, dataOf } from "../../document/data.js";
import { nameOf, rowOf } from "../../document/network.js";
import { clean, shorten, sliderStep } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { distance } from "../../layout/geometry.js";
import { isDrawable } from "../../layout/sketch.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/parts.js";
import { axisInputs } from "../explore/plane.js";
import { showsDataMap } from "./state.js";

/** @import { App } from "../../app.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { Props } from "../../ui/dom.js" */
/** @import { Plot, Scale } from "../../ui/plot.js" */

const MAX_CLASSES_SHOWN = 30;
const PAINT_SPACING = 14;
const ERASER_RADIUS = 12;

/** @param {App} app */
export function canPaint(app) {
  const own = dataOf(app.doc.network).source === "own";
  return own && showsDataMap(app) && axisInputs(app).length > 1;
}

/** Their names. @param {Network} network */
export function ownClasses(network) {
  const { outputs } = wiringOf(network);
  return outputs.length === 1
    ? ["no", "yes"]
    : outputs.slice(0, MAX_CLASSES_SHOWN).map((id) => nameOf(network, id));
}

/** @param {App} app */
export function paintingHint({ training }) {
  return training.state.erasing
    ? "Drag over points on the map to remove them."
    : "Choose a class, and paint its points on the map.";
}

/** @param {App} app */
export function drawBrushes(app) {
  const { network } = app.doc;
  const { rows = [] } = dataOf(network);
  const { brush } = app.training.state;
  const paints = canPaint(app);
  const erasing = paints && app.training.state.erasing;
  const chips = ownClasses(network).map((name, index) =>
    textButton(
      `${shorten(name, 16)} (${rows.filter((one) => one.at(-1) === index).length})`,
      () => app.training.set({ brush: index, erasing: false }),
      { key: index, "aria-pressed": index === brush && !erasing },
    ),
  );
  const eraser = textButton("Eraser", () => app.training.set({ erasing: !erasing }), {
    key: "eraser",
    "aria-pressed": erasing,
  });
  return h(
    "div",
    {
      key: "brushes",
      class: ["chips", "brushes", paints && "one-line"],
      role: "group",
      "aria-label": "Class",
    },
    chips,
    paints && eraser,
  );
}

/** @param {App} app */
export function drawSampleButtons(app) {
  const { network } = app.doc;
  const { rows = [] } = dataOf(network);
  const { brush, erasing } = app.training.state;
  const paints = canPaint(app);
  const drawn = network.inputs.some(isDrawable);
  const how = drawn ? "draw one of its kind, and add it" : "set the inputs, and add them";
  return [
    !paints && note(`Choose a class, ${how}.`),
    h(
      "div",
      { key: "samples", class: "buttons" },
      textButton(
        drawn ? "Add this drawing" : "Add the current inputs",
        () => app.doc.edit((old) => addCurrentSample(old, brush)),
        { disabled: !ownClasses(network)[brush] || (paints && erasing) },
      ),
      textButton("Remove all", () => app.doc.edit((old) => changeData(old, { rows: undefined })), {
        disabled: rows.length === 0,
      }),
    ),
  ];
}

/**
 * One stroke is one undo.
 * @param {App} app @param {Plot} plot @param {Input[]} axes @returns {Props}
 */
export function painting(app, plot, axes) {
  const [across, up] = axes.map(({ id }) => slotOf(app.doc.network, id));

  /** @param {PointerEvent} event */
  function paint(event) {
    const point = plot.pointAt(event);
    if (!plot.holds(point.x, point.y)) return;
    app.training.set({ lastPainted: point });
    const { x, y } = plot.valuesAt(event);
    app.doc.adjust((network) => {
      const place = [roundedFor(plot.across, x), roundedFor(plot.up, y)];
      const values = valuesAt(planeOf(network, axes), place);
      return addSample(network, app.training.state.brush, rowOf({ ...network, values }));
    });
  }

  /** @param {PointerEvent} event */
  function paintOn(event) {
    if (distance(app.training.state.lastPainted, plot.pointAt(event)) > PAINT_SPACING) paint(event);
  }

  /** @param {PointerEvent} event */
  function erase(event) {
    const point = plot.pointAt(event);
    app.doc.adjust((network) => {
      const { rows = [] } = dataOf(network);
      const kept = rows.filter(
        (row) => distance({ x: plot.x(row[across]), y: plot.y(row[up]) }, point) > ERASER_RADIUS,
      );
      return kept.length === rows.length ? network : changeData(network, { rows: kept });
    });
  }

  return app.training.state.erasing
    ? plot.dragged(app, erase, erase)
    : plot.dragged(app, paint, paintOn);
}

/** To well under a pixel, however far from 0 the axis lies. @param {Scale} scale @param {number} value */
function roundedFor({ min, max }, value) {
  const step = sliderStep(min, max) / 100;
  return clean(Math.round(value / step) * step);
}
