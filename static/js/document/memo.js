// Enough for a network, its silenced copy and its weights before a training step.
const REMEMBERED = 3;

/**
 * Remembers a pure function's latest results by the identity of its arguments, which is sound
 * because documents are immutable. Results last as long as the first argument, so that must not
 * be something of which the undo history holds one for each edit.
 * @template {object} Key
 * @template {unknown[]} Args
 * @template Result
 * @param {(key: Key, ...args: Args) => Result} compute
 * @returns {(key: Key, ...args: Args) => Result}
 */
export function memo(compute) {
  /** @type {WeakMap<Key, {args: Args, result: Result}[]>} */
  const remembered = new WeakMap();
  return (key, ...args) => {
    const recent = remembered.get(key) ?? [];
    const known = recent.find((entry) => sameItems(entry.args, args));
    const entry = known ?? { args, result: compute(key, ...args) };
    if (entry !== recent[0]) {
      const others = recent.filter((other) => other !== entry);
      remembered.set(key, [entry, ...others].slice(0, REMEMBERED));
    }
    return entry.result;
  };
}

/** By identity. @param {readonly unknown[]} a @param {readonly unknown[]} b */
export function sameItems(a, b) {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/**
 * A memo whose results last as long as it does. It is for an object's own field, and may be given
 * whole documents.
 * @template {unknown[]} Args
 * @template Result
 * @param {(...args: Args) => Result} compute
 * @returns {(...args: Args) => Result}
 */
export function ownMemo(compute) {
  const remembering = memo((_, /** @type {Args} */ ...args) => compute(...args));
  return (...args) => remembering(compute, ...args);
}
