// Changes to what is already on the canvas. Each returns a new network, or throws a Refusal.

import { ACTIVATIONS } from "./activations.js";
import { withValues } from "./categories.js";
import { delayOf, sourceOf } from "./delays.js";
import { keepFormulas } from "./feature-names.js";
import {
  Refusal,
  biasOf,
  filled,
  isFeature,
  labelOf,
  lookUp,
  nameOf,
  nodeOf,
  notationOf,
  plainInputsOf,
  sizeOf,
  weightOf,
  withFeatures,
} from "./network.js";
import { listOf } from "./numbers.js";
import { refuseIfTooLarge, whyNotWire, wiresBetween } from "./rules.js";
import { hasTicks, withSequence } from "./sequence.js";
import { hasLoop, wiringOf } from "./wiring.js";

/** @import { ActivationName } from "./activations.js" */
/** @import { Case, Input, Network, Neuron, Numbers, Point, Tick, Wire } from "./network.js" */

/**
 * @param {Network} network
 * @param {Iterable<string>} ids
 * @param {(neuron: Neuron) => Neuron} change
 * @returns {Network}
 */
export function changeNeurons(network, ids, change) {
  const chosen = new Set(ids);
  if (!network.neurons.some(({ id }) => chosen.has(id))) return network;
  return { ...network, neurons: network.neurons.map((n) => (chosen.has(n.id) ? change(n) : n)) };
}

/**
 * @param {Network} network
 * @param {Iterable<string>} ids
 * @param {(input: Input) => Input} change
 * @returns {Network}
 */
export function changeEachInput(network, ids, change) {
  const chosen = new Set(ids);
  if (!network.inputs.some(({ id }) => chosen.has(id))) return network;
  return {
    ...network,
    inputs: network.inputs.map((one) => (chosen.has(one.id) ? change(one) : one)),
  };
}

/** @param {Network} network @param {Iterable<string>} ids @param {Partial<Input>} fields */
export function changeInputs(network, ids, fields) {
  return changeEachInput(network, ids, (input) => ({ ...input, ...fields }));
}

/** @param {Network} network @param {string} id @param {string} text */
export function setLabel(network, id, text) {
  const label = text.trim() || undefined;
  const renamed = keepFormulas(network, changeInputs(network, [id], { label }));
  return changeNeurons(renamed, [id], (neuron) => ({ ...neuron, label }));
}

/** @param {Network} network @param {string[]} ids @param {ActivationName} activation */
export function setActivation(network, ids, activation) {
  const { targetsOf } = wiringOf(network);
  return changeNeurons(network, ids, (neuron) => {
    if (ACTIVATIONS[activation].softmax && lookUp(targetsOf, neuron.id).length > 0) {
      throw new Refusal(
        `${labelOf(neuron)} feeds other neurons, but a softmax neuron must be a final answer.`,
      );
    }
    return { ...neuron, activation, slope: activation === "leaky_relu" ? neuron.slope : undefined };
  });
}

/** @param {Neuron} neuron @param {"bias" | "threshold"} notation @param {number} value */
export function withNotation(neuron, notation, value) {
  return { ...neuron, bias: undefined, threshold: undefined, [notation]: value };
}

/** @param {Neuron} neuron @param {number} bias Stored in the neuron's own notation. */
export function withBias(neuron, bias) {
  const notation = notationOf(neuron);
  return withNotation(neuron, notation, notation === "bias" ? bias : 0 - bias);
}

/**
 * The neurons behave as before: bias = −threshold.
 * @param {Network} network @param {string[]} ids @param {"bias" | "threshold"} notation
 */
export function setNotation(network, ids, notation) {
  return changeNeurons(network, ids, (neuron) =>
    withNotation(neuron, notation, notation === "bias" ? biasOf(neuron) : 0 - biasOf(neuron)),
  );
}

/**
 * Features among the entries are passed over, or refused if there is nothing else.
 * @param {Network} network @param {Iterable<[string, Numbers]>} entries
 */
export function setValues(network, entries) {
  const given = [...entries];
  const plain = given.filter(([id]) => !isFeature(nodeOf(network, id)));
  if (plain.length === 0 && given.length > 0) {
    const feature = /** @type {Input} */ (nodeOf(network, given[0][0]));
    const sources = listOf((feature.of ?? []).map((id) => nameOf(network, id)));
    throw new Refusal(`${labelOf(feature)} is a feature. It changes when you change ${sources}.`);
  }
  return replaceValues(network, withValues(network, network.values, plain));
}

/** @param {Network} network @param {Map<string, Numbers>} values */
function replaceValues(network, values) {
  return withRoomFor({ ...network, values }, [values]);
}

/**
 * @param {Network} network @param {Network["values"][]} sequence
 * @param {number} [tick] The one to be at; the last by default.
 */
export function setSequence(network, sequence, tick) {
  return withRoomFor(withSequence(network, sequence, tick), sequence);
}

/**
 * A switch that is given a value other than 0 or 1 becomes a number.
 * @param {Network} network @param {Network["values"][]} sequence
 */
function withRoomFor(network, sequence) {
  /** @type {(id: string) => boolean} */
  const isBinary = (id) => sequence.every((values) => [0, 1].includes(Number(values.get(id) ?? 0)));
  const outgrown = network.inputs.filter((input) => input.switch && !isBinary(input.id));
  return changeInputs(
    network,
    outgrown.map(({ id }) => id),
    { switch: undefined },
  );
}

/** @param {Network} network @param {number[]} row */
export function setRow(network, row) {
  let end = 0;
  return setEveryValue(network, (input) => {
    const own = row.slice(end, (end += sizeOf(input)));
    return input.shape ? own : own[0];
  });
}

/**
 * For a stored row or case, which is shown just as it is stored.
 * @param {Network} network @param {(input: Input) => Numbers} valueFor
 */
function setEveryValue(network, valueFor) {
  return replaceValues(
    network,
    new Map(plainInputsOf(network).map((input) => [input.id, valueFor(input)])),
  );
}

/** @param {Network} network @param {string} id */
export function flipSwitch(network, id) {
  return setValues(network, [[id, network.values.get(id) ? 0 : 1]]);
}

/** @param {Network} network @param {string[]} ids @param {boolean} isSwitch */
export function setSwitch(network, ids, isSwitch) {
  if (!isSwitch) return changeInputs(network, ids, { switch: undefined });
  /** @type {[string, number][]} */
  const rounded = ids.map((id) => [id, Number(network.values.get(id) ?? 0) >= 0.5 ? 1 : 0]);
  return changeInputs(replaceValues(network, new Map([...network.values, ...rounded])), ids, {
    switch: true,
  });
}

/** @param {Input} input @param {{min: number, max: number}} range */
export function withRange(input, { min, max }) {
  if (min >= max) throw new Refusal("A slider must start below where it ends.");
  return { ...input, min, max };
}

/** @param {Network} network @param {Case} chosen */
export function applyCase(network, chosen) {
  const marked = { ...network, values_from_data: chosen.from_data || undefined };
  if (chosen.ticks || hasTicks(network)) {
    return setSequence(
      marked,
      (chosen.ticks ?? [chosen]).map(({ inputs }) => new Map(inputs)),
    );
  }
  return setEveryValue(marked, (input) => chosen.inputs?.get(input.id) ?? filled(input, 0));
}

/**
 * Puts a whole new picture in place of the old, of which nothing private is then left.
 * @param {Network} network @param {string} id @param {Numbers} pixels @returns {Network}
 */
export function replacePicture(network, id, pixels) {
  const replaced = setValues(network, [[id, pixels]]);
  return network.inputs.length > 1 ? replaced : { ...replaced, values_from_data: undefined };
}

/** @param {Network} network @param {string} id @param {boolean} isOutput @returns {Network} */
export function setOutput(network, id, isOutput) {
  const others = wiringOf(network).outputs.filter((other) => other !== id);
  return { ...network, outputs: isOutput ? [...others, id] : others };
}

/**
 * @param {Network} network
 * @param {Wire[]} wires
 * @param {(weights: Map<string, Numbers>, from: string) => void} change Gets a fresh copy.
 */
function changeWires(network, wires, change) {
  /** @type {Map<string, string[]>} */
  const sourcesOf = new Map(wires.map(({ to }) => [to, []]));
  for (const { from, to } of wires) lookUp(sourcesOf, to).push(from);
  return changeNeurons(network, sourcesOf.keys(), (neuron) => {
    const weights = new Map(neuron.weights);
    for (const from of lookUp(sourcesOf, neuron.id)) change(weights, from);
    return { ...neuron, weights };
  });
}

/**
 * @param {Network} network
 * @param {Wire[]} wires
 * @param {(weight: number, index: number) => number} change The index is within a block.
 */
export function changeWeights(network, wires, change) {
  return changeWires(network, wires, (weights, from) => {
    const old = lookUp(weights, from);
    weights.set(from, Array.isArray(old) ? old.map(change) : change(old, 0));
  });
}

/**
 * Wires every source to every target, with weight 1, delayed where it would close a loop. Wires
 * that exist keep their weights.
 * @param {Network} network @param {string[]} sources @param {string[]} targets
 */
export function connect(network, sources, targets) {
  const wiring = wiringOf(network);
  const width = sources.reduce((sum, id) => sum + sizeOf(nodeOf(network, id)), 0);
  refuseIfTooLarge(network, { wires: Math.max(0, width * targets.length - wiring.wireCount) });

  const wires = wiresBetween(network, sources, targets).filter(
    (wire) => weightOf(network, wire) === undefined,
  );
  for (const wire of wires) {
    const reason = whyNotWire(network, wire);
    if (reason) throw new Refusal(reason);
  }
  const added = wires.reduce((sum, { from }) => sum + sizeOf(nodeOf(network, from)), 0);
  refuseIfTooLarge(network, { wires: added });
  return changeWires(network, wires, (weights, from) => {
    weights.set(from, filled(nodeOf(network, from), 1));
  });
}

/** @param {Wire} wire @param {boolean} delayed @returns {Wire} */
export function withDelay({ from, to }, delayed) {
  return { from: delayed ? delayOf(sourceOf(from)) : sourceOf(from), to };
}

/** They keep their weights. @param {Network} network @param {Wire[]} wires @param {boolean} delayed */
export function setDelayed(network, wires, delayed) {
  const changing = wires.filter((wire) => withDelay(wire, delayed).from !== wire.from);
  for (const wire of changing) {
    const reason = whyNotWire(network, withDelay(wire, delayed));
    if (reason) throw new Refusal(reason);
  }
  const changed = changeWires(network, changing, (weights, from) => {
    weights.set(withDelay({ from, to: "" }, delayed).from, lookUp(weights, from));
    weights.delete(from);
  });
  if (hasLoop(changed)) {
    throw new Refusal(
      "That would leave a loop with no delay, in which a neuron would wait for its own output.",
    );
  }
  return changed;
}

// Edits copy it along with a case's fields, and no file or request holds it.
const ORIGIN = Symbol("origin");

/**
 * What tells a case from the others once it has lost a node, however it is edited after that.
 * @param {Case & {[ORIGIN]?: Case}} one
 */
export function originOf(one) {
  return one[ORIGIN] ?? one;
}

/**
 * The inputs and targets of a tick, or of a plain case, changed alike.
 * @param {Tick} tick @param {<Value>(map: ReadonlyMap<string, Value>) => Map<string, Value>} change
 * @returns {Tick}
 */
export function changeTick({ inputs, expect }, change) {
  return { inputs: inputs && change(inputs), expect: expect && change(expect) };
}

/**
 * Removes nodes with their features and every mention of them, and wires.
 * @param {Network} network
 * @param {{nodes: string[], wires: Wire[]}} parts
 * @returns {Network}
 */
export function remove(network, { nodes: chosen, wires }) {
  const nodes = withFeatures(network, chosen);
  const gone = new Set(nodes);
  const { targetsOf } = wiringOf(network);
  const loose = [...nodes, ...nodes.map(delayOf)].flatMap((from) =>
    (targetsOf.get(from) ?? []).map((to) => ({ from, to })),
  );
  const cut = changeWires(network, [...wires, ...loose], (weights, from) => weights.delete(from));

  /** @type {<Value>(map: ReadonlyMap<string, Value>) => Map<string, Value>} */
  const kept = (map) => new Map([...map].filter(([id]) => !gone.has(id)));
  const inputs = cut.inputs.filter(({ id }) => !gone.has(id));
  const outputs = cut.outputs?.filter((id) => !gone.has(id));
  return {
    ...cut,
    // What is derived from a network is remembered by this list, so it is kept where it can be.
    inputs: inputs.length < cut.inputs.length ? inputs : cut.inputs,
    neurons: cut.neurons.filter(({ id }) => !gone.has(id)),
    outputs: outputs?.length ? outputs : undefined,
    cases: cut.cases?.map((one) => ({
      ...one,
      [ORIGIN]: originOf(one),
      ...changeTick(one, kept),
      ticks: one.ticks?.map((tick) => changeTick(tick, kept)),
    })),
    values: kept(cut.values),
    sequence: cut.sequence?.map(kept),
    positions: kept(cut.positions),
    retired: new Set([...(cut.retired ?? []), ...nodes]),
  };
}

/** @param {Network} network @param {[string, Point][]} places @returns {Network} */
export function place(network, places) {
  const positions = new Map(network.positions);
  for (const [id, { x, y }] of places) {
    positions.set(id, { x: Math.round(x) || 0, y: Math.round(y) || 0 });
  }
  return { ...network, positions };
}

/** @template {{name?: string}} Named @param {Named} named @param {string} text @returns {Named} */
export function setName(named, text) {
  return { ...named, name: text.trim() || undefined };
}
