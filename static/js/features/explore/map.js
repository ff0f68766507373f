// A neuron's output over two inputs as a map, or over one as a curve.

import { mapUrl } from "../../canvas/bitmap.js";
import { planeOf, valuesAt } from "../../document/categories.js";
import { setValues } from "../../document/edits.js";
import { labelOf, nameOf, nodesOf } from "../../document/network.js";
import { clean, formatNumber, shorten, sliderStep } from "../../document/numbers.js";
import { downstreamOf, wiringOf } from "../../document/wiring.js";
import { selectedNeurons } from "../../state/selectors.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown } from "../../ui/fields.js";
import { note, pending } from "../../ui/parts.js";
import { Plot, scaleFor } from "../../ui/plot.js";
import { dividingLine } from "./dividing-line.js";
import { axisInputs, axisOf, currentMaps, independentOf, shownNeuron } from "./plane.js";

/** @import { App } from "../../app.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { Child, Props } from "../../ui/dom.js" */

const MAX_LINES = 8;
const MAX_CHOICES = 200;

/** @param {App} app */
export function drawMap(app) {
  const axes = axisInputs(app);
  if (axes.length === 0) return [note("It needs an input that is a single number or a switch.")];

  return [
    axisChoices(app, axes),
    ...(axes.length > 1 ? mapPlot(app, axes) : [curvePlot(app, axes[0])]),
    axes.length > 1 &&
      checkbox("Show each neuron’s map on the canvas", app.explore.state.thumbnails, (thumbnails) =>
        app.explore.set({ thumbnails }),
      ),
  ];
}

/** @param {App} app @param {Input[]} axes */
export function axisChoices(app, axes) {
  const { network } = app.doc;
  /** @type {(inputs: Input[]) => [string, string][]} */
  const choicesOf = (inputs) => inputs.slice(0, MAX_CHOICES).map((one) => [one.id, labelOf(one)]);
  const choices = choicesOf(network.inputs.filter((input) => !input.shape));
  const others = choicesOf(independentOf(network, axes[0]));
  return h(
    "div",
    { key: "choices", class: "choices" },
    outputChoice(app),
    "over",
    dropdown("Across", axes[0].id, choices, (across) => app.explore.set({ across })),
    others.length > 0 && "and",
    others.length > 0 &&
      dropdown("Up", axes[1]?.id ?? "", [...others, ["", "no other"]], (up) =>
        app.explore.set({ up }),
      ),
  );
}

/** @param {App} app */
function outputChoice(app) {
  const { network } = app.doc;
  const ids = new Set([shownNeuron(app), ...wiringOf(network).outputs.slice(0, MAX_CHOICES)]);
  /** @type {[string, string][]} */
  const choices = [...nodesOf(network).keys()]
    .filter((id) => ids.has(id))
    .map((id) => [id, nameOf(network, id)]);
  return dropdown("Neuron shown", shownNeuron(app), choices, (output) => {
    if (selectedNeurons(app).length > 0) app.selection.clear();
    app.explore.set({ output });
  });
}

/**
 * Dragging anywhere on a plot sets the inputs, as one undo.
 * @param {App} app @param {Plot} plot
 * @param {Input[]} axes @returns {Props}
 */
function settingInputs(app, plot, axes) {
  /** @param {PointerEvent} event */
  function set(event) {
    const { x, y } = plot.valuesAt(event);
    /** @type {[string, number][]} */
    const values = axes.map((input, index) => {
      const { min, max } = axisOf(input);
      const [value, step] = [[x, y][index], sliderStep(min, max) / 2];
      return [
        input.id,
        input.switch ? Number(value >= 0.5) : clean(Math.round(value / step) * step),
      ];
    });
    const { network } = app.doc;
    if (values.some(([id, value]) => network.values.get(id) !== value))
      app.doc.adjust((old) => setValues(old, values));
  }
  return plot.dragged(app, set, set);
}

/**
 * The map with its frame, for other marks to go on.
 * @param {App} app @param {Input[]} axes
 * @param {(plot: Plot) => Props} propsOf @param {(plot: Plot) => Child[]} marksOf
 */
export function mapWith(app, axes, propsOf, marksOf) {
  const network = app.player.network;
  const [[id, map] = []] = currentMaps(app)?.[0] ?? [];
  if (!map || id === undefined || !nodesOf(network).has(id)) return pending(app.explore.maps);
  const plot = new Plot(
    axisOf(axes[0]),
    axisOf(axes[1]),
    340,
    app.shell.state.tab === "train" ? 270 : 310,
  );
  const description = `Where ${nameOf(network, id)} fires, over ${axes.map(labelOf).join(" and ")}`;
  return plot.draw(
    description,
    propsOf(plot),
    h("image", { ...plot.box, href: mapUrl(map), preserveAspectRatio: "none" }),
    h("g", { key: "marks", class: "on-map" }, marksOf(plot)),
  );
}

/** @param {App} app @param {Input[]} axes */
function mapPlot(app, axes) {
  const { trace } = app.tracer.state;
  const network = app.player.network;
  const id = shownNeuron(app);
  const [x, y] = axes.map((input) => Number(network.values.get(input.id) ?? 0));
  const result = trace?.results.get(id);
  const map = currentMaps(app)?.[0].get(id);
  const range = map
    ? ` Full yellow is ${formatNumber(map.high)}${map.low < 0 ? `, and full grey ${formatNumber(map.low)}` : ""}.`
    : "";
  return [
    mapWith(
      app,
      axes,
      (plot) => settingInputs(app, plot, axes),
      (plot) => [
        ...linesInto(network, id, plot, axes),
        ...caseMarks(network, id, plot, axes),
        plot.dot(x, y, { key: "here", class: ["here", result?.fires && "fires"], r: 9 }),
      ],
    ),
    note(
      `Drag the ring to set the inputs.${range}${network.inputs.length > 2 ? " The other inputs are held." : ""}`,
    ),
  ];
}

/** The neuron's own dividing line; or else those of the neurons that it combines. @param {Network} network @param {string} id @param {Plot} plot @param {Input[]} axes */
function linesInto(network, id, plot, axes) {
  const wiring = wiringOf(network);
  const first = wiring.layers[1].ids;
  const combined =
    first.length > MAX_LINES ? [] : first.filter((one) => downstreamOf(wiring, one).has(id));
  return [...new Set([id, ...combined])].flatMap((one, place) => {
    const ends = dividingLine(network, one, axes, [plot.across, plot.up]);
    if (!ends) return [];
    const [a, b] = ends;
    const share = 0.2 + ((0.15 * place) % 0.6);
    const at = { x: plot.x(a.x + (b.x - a.x) * share), y: plot.y(a.y + (b.y - a.y) * share) + 4 };
    return [
      plot.line([a.x, b.x], [a.y, b.y], { key: one, class: "divide", "data-line": one }),
      combined.length <= 4 &&
        h("text", { key: one, ...at, "text-anchor": "middle" }, shorten(nameOf(network, one), 12)),
    ];
  });
}

/**
 * The cases that lie in this plane, filled where the target is to fire.
 * @param {Network} network @param {string} id
 * @param {Plot} plot @param {Input[]} axes
 */
function caseMarks(network, id, plot, axes) {
  const plane = planeOf(network, axes);
  return (network.cases ?? []).slice(0, 200).map((one, index) => {
    const [x, y] = axes.map((input) => Number(one.inputs?.get(input.id) ?? 0));
    const values = valuesAt(plane, [x, y]);
    const inPlane = network.inputs.every(
      ({ id: other }) => String(one.inputs?.get(other) ?? 0) === String(values.get(other) ?? 0),
    );
    const shouldFire = (one.expect?.get(id) ?? 0) > 0.5;
    return inPlane && plot.dot(x, y, { key: index, class: shouldFire && "closed", r: 4 });
  });
}

/**
 * @param {App} app @param {Input} input
 * @param {number[]} more Values that it must have room for.
 * @param {(plot: Plot) => Child[]} marksOf
 */
export function curvePlot(app, input, more = [], marksOf = () => []) {
  const network = app.player.network;
  const id = shownNeuron(app);
  const axis = axisOf(input);
  const points = app.explore.curve.state.value;
  if (points?.id !== id) return pending(app.explore.curve);
  const plot = new Plot(axis, scaleFor(nameOf(network, id), [...points.ys, ...more]), 340, 200);
  const result = app.tracer.state.trace?.results.get(id);
  return plot.draw(
    `${nameOf(network, id)} as ${labelOf(input)} varies`,
    settingInputs(app, plot, [input]),
    h("g", {}, marksOf(plot)),
    plot.line(points.xs, points.ys),
    result &&
      plot.dot(Number(network.values.get(input.id) ?? 0), result.output, {
        class: result.fires && "fires",
        r: 8,
      }),
  );
}
