// An exercise is a network with a task. Its starting state must not give the solution away.

import { ACTIVATIONS, DEFAULT_SLOPE } from "./activations.js";
import { changeTicks, hasTargets, targetedIds } from "./cases.js";
import { sourceOf, withSource } from "./delays.js";
import { changeNeurons } from "./edits.js";
import { findFeature, takesFeatures } from "./features.js";
import { sameItems } from "./memo.js";
import {
  Refusal,
  asList,
  biasOf,
  filled,
  isFeature,
  labelOf,
  nodeOf,
  nodesOf,
  plainInputsOf,
  titleOf,
  withSources,
} from "./network.js";
import { countOf } from "./numbers.js";
import { withoutOwnData } from "./privacy.js";
import { backToStart, captureStart, hasHiddenCases } from "./start.js";
import { wiringOf } from "./wiring.js";

/** @import { Input, Network, Neuron, Numbers } from "./network.js" */

/**
 * The author's copy of an exercise. Nothing of the solution or of their data is in it.
 * @param {Network} solution
 * @param {{task: string, wired: boolean, locked: Set<string>, budget?: number}} terms
 * @returns {Network}
 */
export function makeExercise(solution, { task, wired, locked, budget }) {
  const solved = withoutOwnData(solution);
  const outputs = new Set(wiringOf(solved).outputs);
  const given = solved.neurons.filter(({ id }) => locked.has(id));
  const needed = new Set(given.flatMap(({ id, weights }) => [id, ...weights.keys()]).map(sourceOf));
  const kept = solved.neurons.filter(({ id }) => wired || outputs.has(id) || needed.has(id));

  // A hidden neuron called "OR" would be half of the answer.
  const taken = new Set([...solved.inputs.map(({ id }) => id), ...outputs, ...locked]);
  let count = 0;
  /** @type {(id: string) => string} */
  const blankId = (id) => (taken.has(`n${(count += 1)}`) ? blankId(id) : `n${count}`);
  const renamed = new Map(kept.map(({ id }) => [id, taken.has(id) ? id : blankId(id)]));
  /** @type {(id: string) => string} */
  const idOf = (id) => renamed.get(id) ?? id;

  const neurons = kept.map((neuron) => {
    const { id, activation, slope } = neuron;
    const wires = [...neuron.weights].filter(() => wired || locked.has(id));
    const weights = new Map(
      wires.map(([from, weight]) => [
        withSource(from, idOf(sourceOf(from))),
        locked.has(id) ? weight : filled(nodeOf(solved, from), 0),
      ]),
    );
    if (locked.has(id)) return { ...neuron, locked: true, weights };
    const blank = ACTIVATIONS[activation].stepRule ? { threshold: 1 } : { bias: 0 };
    return {
      id: idOf(id),
      label: outputs.has(id) ? neuron.label : undefined,
      activation,
      slope,
      ...blank,
      weights,
    };
  });
  const cases = solved.cases?.map((one) =>
    changeTicks(one, ({ inputs, expect = new Map() }) => ({
      inputs,
      expect: new Map([...expect].filter(([id]) => outputs.has(id))),
    })),
  );
  if (!hasTargets({ ...solved, cases })) {
    throw new Refusal("First add a case with a target output, to mark the exercise by.");
  }
  if (budget !== undefined && budget < solved.neurons.length) {
    throw new Refusal(
      `Your own solution has ${countOf(solved.neurons.length, "neuron")}, which is over that budget.`,
    );
  }
  const placed = [...solved.positions].filter(([id]) => renamed.has(id) || taken.has(id));
  const exercise = {
    name: `Exercise: ${titleOf(solved)}`,
    task,
    budget,
    tolerance: solved.tolerance,
    display: solved.display,
    training: solved.training,
    inputs: solved.inputs,
    neurons,
    outputs: [...outputs],
    cases,
    values: solved.values,
    sequence: solved.sequence,
    tick: solved.tick,
    positions: new Map(placed.map(([id, point]) => [idOf(id), point])),
  };
  return { ...exercise, role: "author", start: captureStart(exercise) };
}

/**
 * An exercise that takes its solution's place, as on a page of a deck. The solution stays as the
 * author's work on it, which is never handed out.
 * @param {Network} solution @param {Parameters<typeof makeExercise>[1]} terms @returns {Network}
 */
export function makeExerciseInPlace(solution, terms) {
  const { task, budget, role, start, outputs, cases: given = [] } = makeExercise(solution, terms);
  // The user's own cases stay on the page, though not among those that are handed out.
  const cases = [...given, ...(solution.cases?.filter((one) => one.from_data) ?? [])];
  const neurons = solution.neurons.map((neuron) => ({
    ...neuron,
    locked: terms.locked.has(neuron.id) || undefined,
  }));
  return { ...solution, task, budget, role, start, outputs, cases, neurons };
}

/** @param {Network} network @param {Set<number>} hidden By index. @returns {Network} */
export function hideCases(network, hidden) {
  const cases = network.cases?.map((one, at) => ({ ...one, hidden: hidden.has(at) || undefined }));
  return { ...network, cases };
}

/** Moving a node or setting an input is no work. @param {Network} exercise */
export function isWorkedOn({ neurons, start }) {
  if (!start || neurons === start.neurons) return false;
  const given = new Map(start.neurons.map((neuron) => [neuron.id, neuron]));
  return (
    neurons.length !== given.size ||
    neurons.some((neuron) => {
      const old = given.get(neuron.id);
      return !old || !computesAlike(old, neuron);
    })
  );
}

/**
 * The exercise as its author has changed it.
 * @param {Network} exercise
 * @param {{task: string, budget?: number, startsHere: boolean}} terms `startsHere` makes the network
 *   as it is now the start.
 * @returns {Network}
 */
export function reviseExercise(exercise, { task, budget, startsHere }) {
  // A new object even if it is equal, which is how `keepTerms` tells this edit from an attempt.
  const start = captureStart(startsHere ? exercise : backToStart(exercise));
  if (budget !== undefined && budget < start.neurons.length) {
    throw new Refusal(
      `The exercise starts with ${countOf(start.neurons.length, "neuron")}, which is over that budget.`,
    );
  }
  return { ...exercise, task, budget, role: "author", start };
}

/**
 * An edit to an exercise, as work on it: the first one puts the start aside, and none changes the
 * cases or locks a neuron.
 * @param {Network} before @param {Network} after
 * @returns {Network}
 */
export function keepTerms(before, after) {
  const revised = after.task !== before.task || (after.start && after.start !== before.start);
  if (before.task === undefined || revised) return after;
  enforceTerms(before, after);
  const firstRole = hasHiddenCases(before) ? "author" : "student";
  const { start = captureStart(before), role = before.start ? undefined : firstRole } = before;
  // A copy of a locked neuron is the student's own.
  const locked = new Set(before.neurons.filter((one) => one.locked).map(({ id }) => id));
  const copies = after.neurons.filter((one) => one.locked && !locked.has(one.id));
  return changeNeurons(
    { ...after, cases: before.cases, role, start },
    copies.map(({ id }) => id),
    (neuron) => ({ ...neuron, locked: undefined }),
  );
}

/**
 * Stops a student from doing what marking would fail them for.
 * @param {Network} before @param {Network} after
 */
export function enforceTerms(before, after) {
  const { budget } = before;
  if (budget !== undefined && after.neurons.length > Math.max(budget, before.neurons.length)) {
    throw new Refusal(`This exercise has a budget of ${countOf(budget, "neuron")}.`);
  }
  const nodes = nodesOf(after);
  for (const neuron of before.neurons.filter(({ locked }) => locked)) {
    const now = /** @type {Neuron | undefined} */ (nodes.get(neuron.id));
    const read = new Set(withSources(before, [...neuron.weights.keys()].map(sourceOf)));
    const rescaled = before.inputs.some(
      (input) => read.has(input.id) && !scaledAlike(input, nodes.get(input.id)),
    );
    if (!now || rescaled || !computesAlike(neuron, now)) {
      throw new Refusal(`${labelOf(neuron)} is locked in this exercise.`);
    }
  }
  const start = before.start ?? before;
  const added = after.inputs.find(
    (input) => isFeature(input) && !findFeature(start, input) && !findFeature(before, input),
  );
  if (added && !takesFeatures(before)) {
    throw new Refusal(`This exercise does not give the feature ${labelOf(added)}.`);
  }
  const given = plainInputsOf(start).map(({ id }) => id);
  const lost = [...given, ...targetedIds(before)].find((id) => !nodes.has(id));
  if (lost !== undefined) {
    throw new Refusal(`The exercise’s cases need ${labelOf(nodeOf(before, lost))}.`);
  }
}

/** @param {Neuron} a @param {Neuron} b */
function computesAlike(a, b) {
  /** @type {(neuron: Neuron) => unknown[]} */
  const settings = (neuron) => [
    neuron.activation,
    biasOf(neuron),
    neuron.slope ?? DEFAULT_SLOPE,
    neuron.initial ?? 0,
  ];
  // A wire of weight 0 is as good as none.
  /** @type {(from: string) => boolean} */
  const weighedAlike = (from) => sameNumbers(a.weights.get(from) ?? 0, b.weights.get(from) ?? 0);
  return (
    sameItems(settings(a), settings(b)) &&
    (a.weights === b.weights || [...a.weights.keys(), ...b.weights.keys()].every(weighedAlike))
  );
}

/** @param {Input} a @param {Input | undefined} b */
function scaledAlike(a, b) {
  return sameNumbers(a.offset ?? 0, b?.offset ?? 0) && sameNumbers(a.scale ?? 1, b?.scale ?? 1);
}

/** @param {Numbers} a @param {Numbers} b */
function sameNumbers(a, b) {
  return a === b || sameItems(asList(a), asList(b));
}
