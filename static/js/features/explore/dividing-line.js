import { isSoftmax } from "../../document/activations.js";
import { planeOf } from "../../document/categories.js";
import { asList, biasOf, isInput, neuronOf, nodeOf, valueOf } from "../../document/network.js";

/** @import { Input, Network, Point } from "../../document/network.js" */

/**
 * Where sum + bias = 0 for a neuron that reads only inputs, in the plane of two of them.
 * @param {Network} network @param {string} id @param {Input[]} axes
 * @param {{min: number, max: number}[]} ranges
 * @returns {Point[] | null} Its two ends on the edge of the ranges, if it passes through them.
 */
export function dividingLine(network, id, axes, [across, up]) {
  const neuron = neuronOf(network, id);
  if (isSoftmax(neuron)) return null;

  const { origin, directions } = planeOf(network, axes);
  const atOrigin = { ...network, values: origin };
  // sum + bias = coefficients[0] × x + coefficients[1] × y + rest
  const coefficients = [0, 0];
  let rest = biasOf(neuron);
  for (const [from, weights] of neuron.weights) {
    const input = nodeOf(network, from);
    if (!isInput(input)) return null;
    const values = asList(valueOf(atOrigin, input));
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
