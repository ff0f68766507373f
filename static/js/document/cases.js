// Named inputs or sequences with target outputs, and the rows of a truth table.

import { ACTIVATIONS } from "./activations.js";
import { isOneHot, withValues } from "./categories.js";
import { isRecurrent } from "./delays.js";
import { Refusal, asList, neuronOf, nodeOf, plainInputsOf, valueOf } from "./network.js";
import { sequenceOf } from "./sequence.js";

/** @import { Case, Input, Network, Numbers, Tick } from "./network.js" */

export const DEFAULT_TOLERANCE = 0.05;
export const MAX_SWITCHES = 10;

/** @param {Case} one @param {number} index */
export function caseName(one, index) {
  return one.name || `Case ${index + 1}`;
}

/** A plain case is one tick. @param {Case} one @returns {Tick[]} */
export function ticksOf(one) {
  return one.ticks ?? [one];
}

/** The neurons that have a target, at any tick of any case. @param {Network} network */
export function targetedIds({ cases = [] }) {
  const targets = cases.flatMap(ticksOf).flatMap(({ expect }) => [...(expect?.keys() ?? [])]);
  return [...new Set(targets)];
}

/** Whether there is anything to mark it by. @param {Network} network */
export function hasTargets({ cases = [] }) {
  return cases.some((one) => ticksOf(one).some(({ expect }) => expect?.size));
}

/**
 * The plain cases, if they say what should come of the inputs at the current tick. With a memory
 * they say that only of the first.
 * @param {Network} network
 */
export function plainCasesOf(network) {
  return network.tick && isRecurrent(network) ? [] : (network.cases ?? []).filter((c) => !c.ticks);
}

/** Whether the inputs are set to a case, at every tick. @param {Network} network @param {Case} one */
export function isCurrent(network, one) {
  const ticks = ticksOf(one);
  if (ticks.length !== (network.sequence?.length ?? 1)) return false;
  return sequenceOf(network).every((values, tick) =>
    network.inputs.every(({ id }) => sameValues(values.get(id), ticks[tick].inputs?.get(id))),
  );
}

/** What is left out is 0. @param {Numbers} a @param {Numbers} b */
function sameValues(a = [], b = []) {
  const [longer, shorter] = [asList(a), asList(b)].sort((x, y) => y.length - x.length);
  return longer.every((value, index) => value === (shorter[index] ?? 0));
}

/** @param {Network} network @param {Tick} one */
export function rowOfCase(network, one) {
  const values = one.inputs ?? new Map();
  return plainInputsOf(network).flatMap((input) => valueOf({ ...network, values }, input));
}

/**
 * @param {Network} network @param {Map<string, number>[]} targets For each tick of its sequence.
 * @param {boolean} isPrivate Whether the inputs are the user's own data.
 * @returns {Network}
 */
export function captureCase(network, targets, isPrivate) {
  const cases = network.cases ?? [];
  const same = cases.findIndex((one) => isCurrent(network, one));
  if (same >= 0)
    throw new Refusal(`These inputs are already the case “${caseName(cases[same], same)}”.`);
  const ticks = sequenceOf(network).map((values, tick) => ({
    inputs: new Map(
      plainInputsOf(network).map((input) => [input.id, valueOf({ ...network, values }, input)]),
    ),
    expect: targets[tick],
  }));
  const one = { name: `Case ${cases.length + 1}`, ...(ticks.length > 1 ? { ticks } : ticks[0]) };
  return { ...network, cases: [...cases, isPrivate ? { ...one, from_data: true } : one] };
}

/** @param {Case} one @param {(tick: Tick, index: number) => Tick} change @returns {Case} */
export function changeTicks(one, change) {
  return one.ticks ? { ...one, ticks: one.ticks.map(change) } : { ...one, ...change(one, 0) };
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
