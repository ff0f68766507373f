// Named inputs with target outputs, and the rows of a truth table.

import { ACTIVATIONS } from "./activations.js";
import { isOneHot, withValues } from "./categories.js";
import { Refusal, asList, neuronOf, nodeOf, plainInputsOf, valueOf } from "./network.js";

/** @import { Case, Input, Network, Numbers } from "./network.js" */

export const DEFAULT_TOLERANCE = 0.05;
export const MAX_SWITCHES = 10;

/** @param {Case} one @param {number} index */
export function caseName(one, index) {
  return one.name || `Case ${index + 1}`;
}

/** Whether there is anything to mark it by. @param {Network} network */
export function hasTargets({ cases = [] }) {
  return cases.some((one) => one.expect?.size);
}

/** Whether the inputs are set to a case. @param {Network} network @param {Case} one */
export function isCurrent(network, one) {
  return network.inputs.every((input) => {
    const values = asList(one.inputs?.get(input.id) ?? []);
    return asList(valueOf(network, input)).every((value, index) => value === (values[index] ?? 0));
  });
}

/** @param {Network} network @param {Case} one */
export function rowOfCase(network, one) {
  const values = one.inputs ?? new Map();
  return plainInputsOf(network).flatMap((input) => valueOf({ ...network, values }, input));
}

/**
 * @param {Network} network @param {Map<string, number>} expect
 * @param {boolean} isPrivate Whether the inputs are the user's own data.
 * @returns {Network}
 */
export function captureCase(network, expect, isPrivate) {
  const cases = network.cases ?? [];
  const same = cases.findIndex((one) => isCurrent(network, one));
  if (same >= 0)
    throw new Refusal(`These inputs are already the case “${caseName(cases[same], same)}”.`);
  /** @type {Map<string, Numbers>} */
  const inputs = new Map(
    plainInputsOf(network).map((input) => [input.id, valueOf(network, input)]),
  );
  const one = { name: `Case ${cases.length + 1}`, inputs, expect };
  return { ...network, cases: [...cases, isPrivate ? { ...one, from_data: true } : one] };
}

/** @param {Network} network @param {number} index @param {Case | null} one Null removes it. @returns {Network} */
export function replaceCase(network, index, one) {
  return { ...network, cases: network.cases?.toSpliced(index, 1, ...(one ? [one] : [])) };
}

/**
 * @template Value
 * @param {ReadonlyMap<string, Value> | undefined} map @param {string} id @param {Value | null} value
 */
export function withEntry(map, id, value) {
  const changed = new Map(map);
  if (value === null) changed.delete(id);
  else changed.set(id, value);
  return changed;
}

/**
 * Every setting of the switches, counting up, with the other inputs as they are. Of a column's
 * categories, one is on in each.
 * @param {Network} network @param {Input[]} switches
 */
export function truthRows(network, switches) {
  const settings = Array.from(
    { length: 2 ** switches.length },
    (_, count) =>
      new Map(switches.map(({ id }, place) => [id, (count >> (switches.length - 1 - place)) & 1])),
  );
  return settings
    .filter((setting) => isOneHot(network, setting))
    .map((setting) => withValues(network, network.values, setting));
}

/** Where an input's value stands in a row. @param {Network} network @param {string} id */
export function slotOf(network, id) {
  const inputs = plainInputsOf(network);
  const before = inputs.slice(0, inputs.indexOf(nodeOf(network, id)));
  return before.reduce((slot, input) => slot + asList(valueOf(network, input)).length, 0);
}

/**
 * As marking judges it.
 * @param {Network} network @param {string} id
 * @param {number} output @param {number} target
 */
export function isNear(network, id, output, target) {
  const exact = ACTIVATIONS[neuronOf(network, id).activation].stepRule;
  const tolerance = exact ? 0 : (network.tolerance ?? DEFAULT_TOLERANCE);
  return Math.abs(output - target) <= tolerance + 1e-12 * (1 + Math.abs(target));
}
