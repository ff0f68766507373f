// One-hot inputs. A row of data is in one category of a column, so of the inputs that stand for
// that column's categories, one is on.

import { memo } from "./memo.js";
import { Refusal } from "./network.js";

/** @import { Input, Network, Numbers } from "./network.js" */

/** @typedef {ReadonlyMap<string, Numbers>} Values */

/** The inputs of each column that has several categories. A lone one asks a yes-or-no question. */
const groupsOf = memo(
  /** @type {(inputs: Input[]) => Input[][]} */
  (inputs) => {
    const categories = inputs.filter(({ column, equals, shape }) => column && equals && !shape);
    /** @type {Map<string | undefined, Input[]>} */
    const groups = new Map(categories.map(({ column }) => [column, []]));
    for (const input of categories) groups.get(input.column)?.push(input);
    return [...groups.values()].filter((group) => categoriesOf(group).size > 1);
  },
);

/** A copy of an input stands for the same category as its original. @param {Input[]} inputs */
function categoriesOf(inputs) {
  return new Set(inputs.map(({ equals }) => equals));
}

/** @param {Network} network @param {Input[]} inputs */
export function areOneColumn(network, inputs) {
  return groupsOf(network.inputs).some((group) => inputs.every((input) => group.includes(input)));
}

/**
 * The values with these inputs at 0, and for each of them, what a unit along it adds to the values.
 * As a category comes on, the one that stood in for it goes off.
 * @param {Network} network @param {Input[]} axes No two of one column's categories.
 */
export function planeOf(network, axes) {
  const origin = withValues(
    network,
    network.values,
    axes.map(({ id }) => [id, 0]),
  );
  const directions = axes.map((axis) => {
    /** @type {Map<string, number>} */
    const slopes = new Map();
    for (const [id, value] of withValues(network, origin, [[axis.id, 1]])) {
      const was = origin.get(id) ?? 0;
      if (value !== was) slopes.set(id, Number(value) - Number(was));
    }
    return slopes;
  });
  return { origin, directions };
}

/** @param {ReturnType<typeof planeOf>} plane @param {number[]} point */
export function valuesAt({ origin, directions }, point) {
  const values = new Map(origin);
  directions.forEach((slopes, axis) => {
    for (const [id, slope] of slopes)
      values.set(id, Number(values.get(id) ?? 0) + slope * point[axis]);
  });
  return values;
}

/**
 * Whether some settings of switches can stand together.
 * @param {Network} network @param {Values} settings
 */
export function isOneHot(network, settings) {
  return groupsOf(network.inputs).every((group) => {
    const named = group.filter(({ id }) => settings.has(id));
    const chosen = named.find(({ id }) => settings.get(id));
    if (!chosen) return categoriesOf(named).size < categoriesOf(group).size;
    return named.every(
      ({ id, equals }) => Boolean(settings.get(id)) === (equals === chosen.equals),
    );
  });
}

/**
 * Sets some values. A category that is turned on turns its column's others off, and one that is
 * turned off hands over to the next.
 * @param {Network} network @param {Values} values The network's own, or a case's.
 * @param {Iterable<[string, Numbers]>} entries
 */
export function withValues(network, values, entries) {
  const given = new Map(entries);
  const changed = new Map([...values, ...given]);
  for (const group of groupsOf(network.inputs)) {
    const chosen = chosenIn(group, values, given);
    if (!chosen) continue;
    const on = given.get(chosen.id) ?? 1;
    for (const { id, equals } of group) changed.set(id, equals === chosen.equals ? on : 0);
  }
  return changed;
}

/**
 * For inputs that join a network: a category among them is off if another of its column is on.
 * @param {Network} network @param {Values} values @param {Set<string>} joining
 */
export function withNewcomersOff(network, values, joining) {
  const changed = new Map(values);
  for (const group of groupsOf(network.inputs)) {
    const on = group.find(({ id }) => !joining.has(id) && values.get(id));
    for (const { id, equals } of group) {
      if (on && joining.has(id) && equals !== on.equals && values.get(id)) changed.set(id, 0);
    }
  }
  return changed;
}

/**
 * The input that is to be on; none if the column is to stay as it is.
 * @param {Input[]} group @param {Values} values @param {Values} given
 */
function chosenIn(group, values, given) {
  const refusal = () =>
    new Refusal(`Exactly one category of “${group[0].column}” is on at a time.`);
  const named = group.filter(({ id }) => given.has(id));
  const turnedOn = named.filter(({ id }) => given.get(id));
  if (categoriesOf(turnedOn).size > 1) throw refusal();
  if (turnedOn.length > 0) return turnedOn[0];

  const turnedOff = named.find(({ id }) => values.get(id));
  if (!turnedOff) return undefined;
  const off = categoriesOf(named);
  const place = group.indexOf(turnedOff);
  const others = [...group.slice(place), ...group.slice(0, place)].filter(
    ({ equals }) => !off.has(equals),
  );
  if (others.length === 0) throw refusal();
  return others.find(({ id }) => values.get(id)) ?? others[0];
}
