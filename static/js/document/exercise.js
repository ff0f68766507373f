// An exercise is a network with a task. Its starting state must not give the solution away.

import { ACTIVATIONS } from "./activations.js";
import { withoutOwnData } from "./data.js";
import { Refusal, biasOf, filled, labelOf, nodeOf, nodesOf, titleOf } from "./network.js";
import { countOf } from "./numbers.js";
import { wiringOf } from "./wiring.js";

/** @import { Input, Network, Neuron } from "./network.js" */

/**
 * @param {Network} solved
 * @param {{task: string, wired: boolean, locked: Set<string>, budget?: number}} terms
 * @returns {Network}
 */
export function startingState(solved, { task, wired, locked, budget }) {
  const outputs = new Set(wiringOf(solved).outputs);
  const given = solved.neurons.filter(({ id }) => locked.has(id));
  const needed = new Set(given.flatMap(({ id, weights }) => [id, ...weights.keys()]));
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
        idOf(from),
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
  const cases = solved.cases?.map((one) => ({
    ...one,
    expect: new Map([...(one.expect ?? [])].filter(([id]) => outputs.has(id))),
  }));
  if (!cases?.some((one) => one.expect.size > 0)) {
    throw new Refusal("First add a case with a target output, to mark the exercise by.");
  }
  if (budget !== undefined && budget < solved.neurons.length) {
    throw new Refusal(
      `Your own solution has ${countOf(solved.neurons.length, "neuron")}, which is over that budget.`,
    );
  }
  const placed = [...solved.positions].filter(([id]) => renamed.has(id) || taken.has(id));
  return {
    name: `Exercise: ${titleOf(solved)}`,
    task,
    budget,
    tolerance: solved.tolerance,
    inputs: solved.inputs,
    neurons,
    outputs: [...outputs],
    cases,
    values: withoutOwnData(solved).values,
    positions: new Map(placed.map(([id, point]) => [idOf(id), point])),
  };
}

/**
 * Stops a student from doing what marking would fail them for.
 * @param {Network} before @param {Network} after
 */
export function enforceTerms(before, after) {
  if (before.task === undefined || after.task !== before.task) return;
  const { budget } = before;
  if (budget !== undefined && after.neurons.length > Math.max(budget, before.neurons.length)) {
    throw new Refusal(`This exercise has a budget of ${countOf(budget, "neuron")}.`);
  }
  const nodes = nodesOf(after);
  for (const neuron of before.neurons.filter(({ locked }) => locked)) {
    const now = /** @type {Neuron | undefined} */ (nodes.get(neuron.id));
    const rescaled = before.inputs.some(({ id, offset, scale }) => {
      const input = /** @type {Input | undefined} */ (nodes.get(id));
      return neuron.weights.has(id) && (input?.offset !== offset || input?.scale !== scale);
    });
    const alike = now?.weights === neuron.weights && now.activation === neuron.activation;
    if (!alike || rescaled || biasOf(now) !== biasOf(neuron) || now.slope !== neuron.slope) {
      throw new Refusal(`${labelOf(neuron)} is locked in this exercise.`);
    }
  }
  const marked = before.cases?.flatMap((one) => [...(one.expect?.keys() ?? [])]) ?? [];
  const lost = [...before.inputs.map(({ id }) => id), ...marked].find((id) => !nodes.has(id));
  if (lost !== undefined) {
    throw new Refusal(`The exercise’s cases need ${labelOf(nodeOf(before, lost))}.`);
  }
}
