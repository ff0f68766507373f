// A delayed wire carries what its source sent at the last tick. In the document it is an ordinary
// wire from that source's delay, which stands in for it as a context unit does in a textbook.

import { memo } from "./memo.js";

/** @import { Network, Neuron } from "./network.js" */

// Half a surrogate pair, which no file can hold, so no node has such an id.
const MARK = "\udfff";

/** @param {string} id */
export function delayOf(id) {
  return MARK + id;
}

/** @param {string} id */
export function isDelay(id) {
  return id.startsWith(MARK);
}

/** The node behind a wire's `from`, delayed or not. @param {string} id */
export function sourceOf(id) {
  return isDelay(id) ? id.slice(MARK.length) : id;
}

/** A wire's `from`, once its node has another id. @param {string} from @param {string} id */
export function withSource(from, id) {
  return isDelay(from) ? delayOf(id) : id;
}

export const hasDelay = memo((/** @type {Neuron["weights"]} */ weights) => {
  for (const from of weights.keys()) if (isDelay(from)) return true;
  return false;
});

/** @param {Pick<Network, "neurons">} network */
export function isRecurrent({ neurons }) {
  return neurons.some(({ weights }) => hasDelay(weights));
}
