// Whether an edit changed anything. Documents share structure, so most parts are one comparison.

import { valueOf } from "./network.js";
import { sequenceOf } from "./sequence.js";

/** @import { Network } from "./network.js" */

const APART = { values: null, sequence: null, tick: null, retired: null };

/** At whichever tick each is. @param {Network} a @param {Network} b */
export function sameNetwork(a, b) {
  return same({ ...a, ...APART }, { ...b, ...APART }) && sameInputs(a, b);
}

/** An input with no value is at 0. @param {Network} a @param {Network} b */
function sameInputs(a, b) {
  if (a.sequence?.length !== b.sequence?.length) return false;
  const others = sequenceOf(b);
  return sequenceOf(a).every((values, tick) => {
    if (values === others[tick]) return true;
    const [here, there] = [values, others[tick]].map((own) => ({ ...a, values: own }));
    return a.inputs.every((one) => same(valueOf(here, one), valueOf(there, one)));
  });
}

/** A field that is undefined is as good as none. @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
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
