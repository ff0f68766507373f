// The one definition of "the computation changed". Each function lists the parts of a document
// that something depends on; they are immutable, so two lists are compared by identity.

import { dataOf } from "./data.js";
import { sequenceOf } from "./sequence.js";

/** @import { Network } from "./network.js" */

/** What decides the function from inputs to outputs. @param {Network} network */
export function computationOf({ inputs, neurons, outputs }) {
  return [inputs, neurons, outputs];
}

/** What decides the passes of all its ticks. @param {Network} network */
export function passesOf(network) {
  return [...computationOf(network), network.sequence ? sequenceOf(network) : network.values];
}

/** What decides one forward pass. @param {Network} network */
export function passOf(network) {
  return [...passesOf(network), network.tick];
}

/** What decides which cases pass. @param {Network} network */
export function markingOf(network) {
  return [...computationOf(network), network.cases, network.tolerance];
}

/** What decides another network's mark. @param {Network} exercise */
export function termsOf(exercise) {
  const { inputs, neurons } = exercise.start ?? exercise;
  return [inputs, neurons, exercise.cases, exercise.tolerance, exercise.budget];
}

/** What decides the course of training. @param {Network} network */
export function trainingOf(network) {
  const cases = dataOf(network).source === "cases" ? network.cases : null;
  return [...computationOf(network), network.data, cases];
}
