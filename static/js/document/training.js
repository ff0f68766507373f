// A network's own training settings. Whatever it leaves out, the backend chooses.

import { randomise, untrained } from "./random-weights.js";

/** @import { Network, Training } from "./network.js" */

/** @typedef {{[Name in keyof Training]?: Training[Name] | null}} TrainingChanges */

/**
 * A setting that is changed to null or undefined goes back to its default.
 * @param {Network} network @param {TrainingChanges} changes @returns {Network}
 */
export function changeTraining(network, changes) {
  const kept = Object.entries({ ...network.training, ...changes }).filter(
    ([, value]) => value !== null && value !== undefined && value !== false,
  );
  return { ...network, training: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

/** Random weights to train from. Fixed biases stay. @param {Network} network @param {() => number} random */
export function withNewStart(network, random) {
  return network.training?.fixed_biases
    ? randomise(network, null, random)
    : untrained(network, random);
}
