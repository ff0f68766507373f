// The inputs tick by tick. The current tick's are the document's values, so that whatever sets an
// input sets it at that tick.

/** @import { Network } from "./network.js" */

/** @param {Pick<Network, "sequence" | "tick" | "values">} network */
export function sequenceOf({ sequence, tick = 0, values }) {
  return sequence ? sequence.with(tick, values) : [values];
}

/**
 * A network's ticks, once inputs have come to it from another with their values at each.
 * @param {Network} network @param {Network} source
 * @param {ReadonlyMap<string, string>} newIds By their ids in the source.
 */
export function sequenceWith(network, source, newIds) {
  return network.sequence?.map((values, tick) => {
    const arrived = [...valuesAt(source, tick)].filter(([id]) => newIds.has(id));
    return new Map([
      ...values,
      ...arrived.map(([id, value]) => /** @type {const} */ ([newIds.get(id) ?? id, value])),
    ]);
  });
}

/** Those of a tick that it has, or else its current ones. @param {Network} network @param {number} [tick] */
export function valuesAt(network, tick) {
  return (tick === undefined ? undefined : sequenceOf(network)[tick]) ?? network.values;
}
