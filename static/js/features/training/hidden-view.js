// The plot of the data as two hidden neurons see it.

import { labelOf, neuronOf } from "../../document/network.js";
import { formatBrief, shorten } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { distance } from "../../layout/geometry.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { resizable } from "../../ui/plot.js";
import { drawDots } from "../explore/classes.js";
import { linesInto } from "../explore/dividing-line.js";
import { SquarePlot } from "../explore/square-plot.js";
import { hiddenNeurons, hiddenPair } from "./hidden-space.js";

/** @import { App } from "../../app.js" */
/** @import { Size } from "../../state/shell.js" */
/** @import { Plot } from "../../ui/plot.js" */
/** @import { HiddenSpace } from "./hidden-space.js" */

const MAX_CHOICES = 200;
const MAX_NAMED_POINTS = 8;
const MAX_NAMED_VALUES = 3;
// Points that are nearer than this, in pixels, share a label.
const TOGETHER = 40;
const NAME_WIDTH = 70;
const LINE = 15;

/** Null if there are only two. @param {App} app */
export function hiddenChoices({ doc: { network }, trainingScreen }) {
  const hidden = hiddenNeurons(network).slice(0, MAX_CHOICES);
  if (hidden.length <= 2) return null;
  const [across, up] = hiddenPair(network, trainingScreen.state).map(({ id }) => id);
  /** @type {[string, string][]} */
  const choices = hidden.map((neuron) => [neuron.id, labelOf(neuron)]);
  const others = choices.filter(([id]) => id !== across);
  return [
    "As seen by",
    dropdown("Across", across, choices, (id) => trainingScreen.set({ across: id, up })),
    "and",
    dropdown("Up", up, others, (id) => trainingScreen.set({ across, up: id })),
  ];
}

/** @param {HiddenSpace} space @param {Size} room */
export function drawHiddenView(space, room) {
  const { scales, dots, key, rest, map, divided } = space;
  const [across, up] = scales;
  return resizable(room, (size) => {
    const plot = new SquarePlot(across, up, size, key, captionOf(space));
    const lines = rest && map && divided && linesInto(rest, map.ids[0], plot, rest.inputs);
    const description = `The data by the ${across.label} and the ${up.label}`;
    return plot.drawMap(description, { key: "hidden-view" }, map, [
      h("g", {}, lines || []),
      h("g", {}, drawDots(plot, dots)),
      h("g", { class: "point-names" }, drawNames(plot, dots)),
    ]);
  });
}

/** @param {HiddenSpace} space */
function captionOf({ rest, map, divided }) {
  if (!rest || !map) return "The output reads more than these two, so it has no boundary here.";
  if (map.ids.length > 1) return "The colours are what the rest of the network answers.";
  const output = neuronOf(rest, map.ids[0]);
  const name = shorten(labelOf(output), 12);
  if (!divided || wiringOf(rest).layers.length > 2) return `The colours are what ${name} answers.`;
  const tie = output.activation === "step" ? ", and fires on it" : "";
  return `${name} draws one straight line${tie}. The hidden neurons must move the classes apart.`;
}

/** A few points are named by their inputs. @param {Plot} plot @param {HiddenSpace["dots"]} dots */
function drawNames(plot, dots) {
  if (dots.length > MAX_NAMED_POINTS || dots[0].row.length > MAX_NAMED_VALUES) return [];
  /** @type {{x: number, y: number, names: string[]}[]} */
  const groups = [];
  for (const dot of dots) {
    const place = { x: plot.x(dot.x), y: plot.y(dot.y) };
    const name = `(${dot.row.map((value) => formatBrief(value)).join(", ")})`;
    const near = groups.find((group) => distance(group, place) < TOGETHER);
    if (near) near.names.push(name);
    else groups.push({ ...place, names: [name] });
  }
  const { box } = plot;
  return groups.flatMap(({ x, y, names }) => {
    const toLeft = x > box.x + box.width - NAME_WIDTH;
    const top = Math.max(y - 8 - LINE * (names.length - 1), box.y + LINE);
    const side = { x: x + (toLeft ? -11 : 11), "text-anchor": toLeft ? "end" : "start" };
    return names.map((name, at) => h("text", { ...side, y: top + LINE * at }, name));
  });
}
