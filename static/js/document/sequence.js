// The inputs tick by tick. The current tick's are the document's values, so that whatever sets an
// input sets it at that tick.

/** @import { Network } from "./network.js" */

/** @param {Pick<Network, "sequence" | "tick" | "values">} network */
export function sequenceOf({ sequence, tick = 0, values }) {
  return sequence ? sequence.with(tick, values) : [values];
}
