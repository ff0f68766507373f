const REMEMBERED = 3;

/**
 * Remembers the latest few results by the identity of the arguments, which is sound because
 * documents are immutable. Only a few, so that the undo history keeps no derived data alive.
 * @template {unknown[]} Args
 * @template Result
 * @param {(...args: Args) => Result} compute
 * @returns {(...args: Args) => Result}
 */
export function memo(compute) {
  /** @type {{args: Args, result: Result}[]} */
  let recent = [];
  return (...args) => {
    const known = recent.find((entry) => entry.args.every((arg, index) => arg === args[index]));
    const entry = known ?? { args, result: compute(...args) };
    if (entry !== recent[0]) {
      recent = [entry, ...recent.filter((other) => other !== entry)].slice(0, REMEMBERED);
    }
    return entry.result;
  };
}

/**
 * Remembers the latest result for each of many things, for as long as the thing lasts.
 * @template {object} Thing
 * @template {unknown[]} Args
 * @template Result
 * @param {(thing: Thing, ...args: Args) => Result} compute
 * @returns {(thing: Thing, ...args: Args) => Result}
 */
export function memoEach(compute) {
  /** @type {WeakMap<Thing, {args: Args, result: Result}>} */
  const latest = new WeakMap();
  return (thing, ...args) => {
    let entry = latest.get(thing);
    if (!entry?.args.every((arg, index) => arg === args[index])) {
      entry = { args, result: compute(thing, ...args) };
      latest.set(thing, entry);
    }
    return entry.result;
  };
}
