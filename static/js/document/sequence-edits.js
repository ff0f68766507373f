// Changes to the ticks of a sequence. Each returns a new network, or throws a Refusal.

import { isRecurrent } from "./delays.js";
import { setSequence } from "./edits.js";
import { Refusal } from "./network.js";
import { MAX_TICKS, atTick, sequenceOf, withoutSequence } from "./sequence.js";

/** @import { Network } from "./network.js" */

/**
 * Makes an edit of the inputs at a tick, and stays at the current one.
 * @param {Network} network @param {number} tick @param {(network: Network) => Network} change
 */
export function changeAt(network, tick, change) {
  return atTick(change(atTick(network, tick)), network.tick ?? 0);
}

/** @param {number} count */
export function refuseIfTooLong(count) {
  if (count <= MAX_TICKS) return;
  const [most, asked] = [MAX_TICKS, count].map((ticks) => ticks.toLocaleString("en"));
  throw new Refusal(`A sequence has at most ${most} ticks, and that would be ${asked}.`);
}

/**
 * New ticks repeat the last. Whoever is at the end stays at the end.
 * @param {Network} network @param {number} count
 */
export function setTickCount(network, count) {
  if (!Number.isInteger(count) || count < 1) {
    throw new Refusal("Give a whole number of ticks, 1 or more.");
  }
  refuseIfTooLong(count);
  const old = sequenceOf(network);
  const last = old.length - 1;
  const sequence = Array.from({ length: count }, (_, tick) => old[Math.min(tick, last)]);
  return shortened(network, sequence, (network.tick ?? 0) < last ? network.tick : undefined);
}

/** @param {Network} network @param {number} tick */
export function removeTick(network, tick) {
  const old = sequenceOf(network);
  if (old.length === 1 && isRecurrent(network)) {
    throw new Refusal("A sequence needs at least one tick.");
  }
  if (old.length === 1) return withoutSequence(network);
  const current = network.tick ?? 0;
  return shortened(network, old.toSpliced(tick, 1), current - Number(tick < current));
}

/**
 * With one tick and no memory, it is an ordinary network again.
 * @param {Network} network @param {Network["values"][]} sequence @param {number} [tick]
 */
function shortened(network, sequence, tick) {
  const changed = setSequence(network, sequence, tick);
  return sequence.length > 1 || isRecurrent(network) ? changed : withoutSequence(changed);
}
