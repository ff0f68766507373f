// Learning from a sequence: δ goes back tick by tick, and then each weight moves once.

import { isDelay, sourceOf } from "../document/delays.js";
import { asList, lookUp } from "../document/network.js";
import { CONSTANT } from "../layout/extras.js";

/** @import { Numbers } from "../document/network.js" */
/** @import { TrainingStep } from "./training-step.js" */

/**
 * What makes a training step that of one tick in a sequence.
 * @typedef {object} Moment
 * @property {TrainingStep[]} ticks All of the sequence's, itself included.
 * @property {number} tick
 * @property {ReadonlyMap<string, Numbers>} signals What each node sends.
 * @property {ReadonlyMap<string, Numbers>} held What each delayed source sent at the tick before.
 * @property {ReadonlyMap<string, number>} ownDeltas The part of an output's δ that its target gives.
 * @property {number} size √Σ δ², over the neurons.
 */

/** A step that has no ticks is its own. @param {TrainingStep | null} trainingStep @param {number} tick */
export function stepAtTick(trainingStep, tick) {
  return trainingStep?.ticks?.[tick] ?? trainingStep;
}

/** The δs of the tick after, if there is one. @param {TrainingStep} trainingStep */
export function laterDeltas({ moment }) {
  return moment?.ticks[moment.tick + 1]?.deltas;
}

/**
 * A weight's δ and signal at each tick.
 * @param {TrainingStep[]} ticks @param {string} from @param {string} to
 * @param {number} [index] Within a block.
 * @returns {[delta: number, signal: number][]}
 */
export function factorsOverTicks(ticks, from, to, index = 0) {
  return ticks.map(({ deltas, moment }) => {
    const signals = isDelay(from) ? moment?.held : moment?.signals;
    const signal =
      from === CONSTANT || !signals ? 1 : asList(lookUp(signals, sourceOf(from)))[index];
    return [deltas.get(to) ?? 0, signal];
  });
}

/** Σ δ × signal. @param {[number, number][]} factors */
export function sumOverTicks(factors) {
  return factors.reduce((sum, [delta, signal]) => sum + delta * signal, 0);
}
