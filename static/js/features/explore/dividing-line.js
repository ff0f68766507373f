// The straight lines where neurons begin to fire.

import { isSoftmax } from "../../document/activations.js";
import { planeOf } from "../../document/categories.js";
import { isDelay } from "../../document/delays.js";
import {
  asList,
  biasOf,
  isFeature,
  isInput,
  nameOf,
  neuronOf,
  nodeOf,
  valueOf,
} from "../../document/network.js";
import { shorten } from "../../document/numbers.js";
import { downstreamOf, wiringOf } from "../../document/wiring.js";
import { distance } from "../../layout/geometry.js";
import { h } from "../../ui/dom.js";
import { NO_STATE } from "./held-state.js";

/** @import { Input, Network, Point } from "../../document/network.js" */
/** @import { Plot } from "../../ui/plot.js" */

const MAX_LINES = 8;
const MAX_NAMED_LINES = 4;

/**
 * Where sum + bias = 0 for a neuron that reads only plain inputs and the held state, in the
 * plane of two inputs.
 * @param {Network} network @param {string} id @param {Input[]} axes
 * @param {{min: number, max: number}[]} ranges
 * @returns {Point[] | null} Its two ends on the edge of the ranges, if it passes through them.
 */
export function dividingLine(network, id, axes, [across, up], state = NO_STATE) {
  const neuron = neuronOf(network, id);
  if (isSoftmax(neuron)) return null;

  const { origin, directions } = planeOf(network, axes);
  const atOrigin = { ...network, values: origin };
  // sum + bias = coefficients[0] × x + coefficients[1] × y + rest
  const coefficients = [0, 0];
  let rest = biasOf(neuron);
  for (const [from, weights] of neuron.weights) {
    const input = nodeOf(network, from);
    if (!isInput(input) || isFeature(input)) return null;
    const given = isDelay(from) ? state.get(from) : valueOf(atOrigin, input);
    if (given === undefined) return null;
    const values = asList(given);
    asList(weights).forEach((weight, index) => {
      const [offset, scale] = [input.offset ?? 0, input.scale ?? 1].map((n) =>
        Array.isArray(n) ? n[index] : n,
      );
      directions.forEach((slopes, axis) => {
        coefficients[axis] += weight * scale * (slopes.get(from) ?? 0);
      });
      rest += weight * scale * (values[index] - offset);
    });
  }

  const [a, b] = coefficients;
  /** @type {(value: number, range: {min: number, max: number}) => boolean} */
  const within = (value, { min, max }) =>
    Math.abs(value - (min + max) / 2) <= (max - min) * 0.5000001;
  const ends = [
    ...[across.min, across.max].map((x) => ({ x, y: -(rest + a * x) / b })),
    ...[up.min, up.max].map((y) => ({ x: -(rest + b * y) / a, y })),
  ]
    .filter(({ x, y }) => within(x, across) && within(y, up))
    .sort((p, q) => p.x - q.x || p.y - q.y);
  return ends.length > 1 ? [ends[0], ends[ends.length - 1]] : null;
}

/** The neuron's own dividing line; or else those of the neurons that it combines. @param {Network} network @param {string} id @param {Plot} plot @param {Input[]} axes */
export function linesInto(network, id, plot, axes, state = NO_STATE) {
  const wiring = wiringOf(network);
  const first = wiring.layers[1].ids;
  const combined =
    first.length > MAX_LINES ? [] : first.filter((one) => downstreamOf(wiring, [one]).has(id));
  return [...new Set([id, ...combined])].flatMap((one, place) => {
    const ends = dividingLine(network, one, axes, [plot.across, plot.up], state);
    if (!ends) return [];
    const [a, b] = ends;
    const name = shorten(nameOf(network, one), 12);
    const at = beside(plot, ends, 0.2 + ((0.15 * place) % 0.6), name);
    return [
      plot.line([a.x, b.x], [a.y, b.y], { key: one, class: "divide", "data-line": one }),
      combined.length <= MAX_NAMED_LINES &&
        h("text", { key: one, ...at, "text-anchor": "middle" }, name),
    ];
  });
}

/**
 * Where a name clears its line, on the side that has the plot's centre.
 * @param {Plot} plot @param {Point[]} ends @param {number} share Of the way along. @param {string} name
 */
function beside(plot, ends, share, name) {
  const [a, b] = ends.map(({ x, y }) => ({ x: plot.x(x), y: plot.y(y) }));
  const on = { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
  const length = distance(a, b) || 1;
  const normal = { x: (a.y - b.y) / length, y: (b.x - a.x) / length };
  const { x, y, width, height } = plot.box;
  const inwards = (x + width / 2 - on.x) * normal.x + (y + height / 2 - on.y) * normal.y;
  const clearance = 4.5 * name.length * Math.abs(normal.x) + 6 * Math.abs(normal.y) + 4;
  const offset = inwards < 0 ? -clearance : clearance;
  return { x: on.x + offset * normal.x, y: on.y + offset * normal.y + 4 };
}
