// The inputs tick by tick. The current tick's are the document's values, so that whatever sets an
// input sets it at that tick.

import { isRecurrent } from "./delays.js";
import { memo } from "./memo.js";
import { asList, plainInputsOf, rowOf, sizeOf } from "./network.js";

/** @import { Network, Numbers } from "./network.js" */

/** @typedef {ReadonlyMap<string, Numbers>} Values */

export const MAX_TICKS = 1000;
// Enough to see a new loop go round.
const FIRST_TICKS = 4;

const joined = memo(
  /** @type {(values: Values, sequence: Values[] | undefined, tick: number) => Values[]} */
  (values, sequence, tick) => (sequence ? sequence.with(tick, values) : [values]),
);

/**
 * The same list at whichever tick the network is.
 * @param {Pick<Network, "sequence" | "tick" | "values">} network
 */
export function sequenceOf({ sequence, tick = 0, values }) {
  return sequence?.[tick] === values ? sequence : joined(values, sequence, tick);
}

/** Whether time matters to it. @param {Network} network */
export function hasTicks(network) {
  return network.sequence !== undefined || isRecurrent(network);
}

/** @param {Network} network */
export function tickCountOf({ sequence }) {
  return sequence?.length ?? 1;
}

/** @param {Network} network */
export function isLastTick(network) {
  return (network.tick ?? 0) === tickCountOf(network) - 1;
}

/** The inputs' values as a row for each tick. @param {Network} network */
export function rowsOf(network) {
  return sequenceOf(network).map((values) => rowOf({ ...network, values }));
}

/** The same document, at the nearest tick that it has. @param {Network} network @param {number} tick */
export function atTick(network, tick) {
  if (!network.sequence || tick === network.tick) return network;
  return withSequence(network, sequenceOf(network), tick);
}

/**
 * @param {Network} network @param {Values[]} sequence
 * @param {number} [wanted] The tick to be at; the last by default.
 * @returns {Network}
 */
export function withSequence(network, sequence, wanted = Infinity) {
  const tick = Math.max(0, Math.min(wanted, sequence.length - 1));
  return { ...network, sequence, tick, values: sequence[tick] };
}

/** It keeps the inputs of its current tick. @param {Network} network @returns {Network} */
export function withoutSequence(network) {
  return { ...network, sequence: undefined, tick: undefined };
}

/** Infinity if the inputs are the same throughout. @param {Network} before @param {Network} after */
export function firstChangedTick(before, after) {
  const old = sequenceOf(before);
  const first = sequenceOf(after).findIndex((values, tick) => values !== old[tick]);
  return first < 0 ? Infinity : first;
}

/**
 * The tick at which a change of the inputs shows: the given one if it can, and else the first.
 * @param {Network} before @param {Network} after @param {number} tick
 */
export function tickOfChange(before, after, tick) {
  const first = firstChangedTick(before, after);
  return first === Infinity || sequenceOf(before)[tick] !== sequenceOf(after)[tick] ? tick : first;
}

/**
 * What every edit is followed by. The first delayed wire brings a sequence, and the last takes it
 * away if its ticks are all alike. What is done to an input holds for every tick.
 * @param {Network} before @param {Network} after @returns {Network}
 */
export function keepSequence(before, after) {
  const [looped, loops] = [isRecurrent(before), isRecurrent(after)];
  if (!after.sequence) {
    if (looped || !loops) return after;
    const ticks = Array.from({ length: FIRST_TICKS }, () => after.values);
    return withSequence(after, ticks, 0);
  }
  const sequence = before.inputs === after.inputs ? sequenceOf(after) : refitted(before, after);
  const kept = sequence === after.sequence ? after : withSequence(after, sequence, after.tick);
  return looped && !loops && !needsTicks(kept) ? withoutSequence(kept) : kept;
}

/** Whether its inputs change over time, or its cases' do. @param {Network} network */
function needsTicks(network) {
  const changing = new Set(rowsOf(network).map(String)).size > 1;
  return changing || Boolean(network.cases?.some(({ ticks }) => ticks));
}

/** The ticks, for inputs that have changed. @param {Network} before @param {Network} after */
function refitted(before, after) {
  const known = new Map(before.inputs.map((input) => [input.id, input]));
  const inputs = plainInputsOf(after);
  const untouched = before.sequence === after.sequence;
  const old = sequenceOf(after);
  const sequence = old.map((values) => {
    /** @type {Map<string, Numbers>} */
    const fitted = new Map();
    for (const input of inputs) {
      const was = known.get(input.id);
      const value = (!was && untouched ? after.values : values).get(input.id);
      if (value === undefined || asList(value).length !== sizeOf(input)) continue;
      const nowSwitch = input.switch && !input.shape && !was?.switch;
      fitted.set(input.id, nowSwitch ? Number(Number(value) >= 0.5) : value);
    }
    const same =
      fitted.size === values.size && [...fitted].every(([id, v]) => values.get(id) === v);
    return same ? values : fitted;
  });
  return sequence.every((values, tick) => values === old[tick]) ? old : sequence;
}

/**
 * A network's ticks, once inputs have come to it from another with their values at each. Its
 * first inputs bring their ticks with them.
 * @param {Network} network @param {Network} source
 * @param {ReadonlyMap<string, string>} newIds By their ids in the source.
 */
export function ticksWith(network, source, newIds) {
  const first = network.inputs.length === 0 && source.inputs.some(({ id }) => newIds.has(id));
  const adopts = first && !network.sequence;
  const own = adopts ? source.sequence?.map(() => network.values) : network.sequence;
  const sequence = own?.map((values, tick) => {
    const arrived = [...valuesAt(source, tick)].filter(([id]) => newIds.has(id));
    return new Map([
      ...values,
      ...arrived.map(([id, value]) => /** @type {const} */ ([newIds.get(id) ?? id, value])),
    ]);
  });
  return { sequence, tick: adopts ? source.tick : network.tick };
}

/** Those of a tick that it has, or else its current ones. @param {Network} network @param {number} [tick] */
export function valuesAt(network, tick) {
  return (tick === undefined ? undefined : sequenceOf(network)[tick]) ?? network.values;
}
