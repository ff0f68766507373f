// Whether an edit changed anything. Documents share structure, so most parts are one comparison.

import { valueOf } from "./network.js";

/** @import { Network } from "./network.js" */

const APART = { values: null, retired: null };

/** An input with no value is at 0. @param {Network} a @param {Network} b */
export function sameNetwork(a, b) {
  return (
    same({ ...a, ...APART }, { ...b, ...APART }) &&
    (a.values === b.values || a.inputs.every((one) => same(valueOf(a, one), valueOf(b, one))))
  );
}

/** A field that is undefined is as good as none. @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (a instanceof Map) {
    if (a.size !== b.size) return false;
    for (const [key, value] of a) if (!same(value, b.get(key))) return false;
    return true;
  }
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
