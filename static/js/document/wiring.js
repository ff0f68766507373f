// What follows from who is wired to whom: order, layers and outputs.

import { isSoftmax } from "./activations.js";
import { delayOf, hasDelay, isDelay, sourceOf } from "./delays.js";
import { memo } from "./memo.js";
import { isFeature, lookUp, sizeOf } from "./network.js";
import { countOf } from "./numbers.js";

/** @import { Input, Network, Neuron, Wire } from "./network.js" */

/** @typedef {{name: string, kind: "input" | "hidden" | "output", ids: string[]}} Layer */

/**
 * @typedef {object} Wiring
 * @property {ReadonlyMap<string, number>} order Each id's place in the file. Delays come last.
 * @property {ReadonlyMap<string, string[]>} sourcesOf In that order.
 * @property {ReadonlyMap<string, string[]>} targetsOf
 * @property {string[]} delays Those that feed a neuron. They count as layer 0, but stand in no layer.
 * @property {ReadonlyMap<string, number[]>} shapes Of the blocks of inputs.
 * @property {ReadonlyMap<number, Cells>} cells Of the layers that are too tall for circles.
 * @property {Layer[]} layers The first holds the inputs, even if there are none.
 * @property {ReadonlyMap<string, number>} layerOf
 * @property {string[]} outputs
 * @property {string[]} softmaxGroup The softmax neurons.
 * @property {number} linkCount Lines on the canvas: a block's wires to one neuron are one link.
 * @property {number} wireCount
 * @property {number} inputCount Signals, with the features.
 * @property {number} featureCount
 */

/** @typedef {{rows: number, pitch: number, single: boolean}} Cells `single`: all in one column. */

export const READABLE_WIRES = 300;
const MAX_CIRCLES = 8;
const MAX_PER_COLUMN = 32;
const MAX_NAMED_INPUTS = 60;

/** @typedef {Pick<Network, "inputs" | "neurons" | "outputs">} Graph */

/**
 * The wiring last derived for a list of inputs.
 * @type {WeakMap<Input[], Graph & {wiring: Wiring}>}
 */
const derived = new WeakMap();

const wiringOfParts = memo(
  /** @type {(inputs: Input[], neurons: Neuron[], outputs: string[] | undefined) => Wiring} */
  (inputs, neurons, outputs) => {
    const graph = { inputs, neurons, outputs };
    const last = derived.get(inputs);
    const wiring = last && wiredAlike(last, graph) ? last.wiring : derive(graph);
    derived.set(inputs, { ...graph, wiring });
    return wiring;
  },
);

/**
 * The same object comes back while only numbers change, so scrubbing reroutes no wire.
 * @param {Network} network
 */
export function wiringOf({ inputs, neurons, outputs }) {
  return wiringOfParts(inputs, neurons, outputs);
}

/** @param {Network} a @param {Network} b */
export function sameWiring(a, b) {
  return (a.inputs === b.inputs && wiringOf(a) === wiringOf(b)) || wiredAlike(a, b);
}

/** @param {Wiring} wiring @returns {Wire[]} */
export function wiresOf(wiring) {
  return [...wiring.sourcesOf].flatMap(([to, sources]) => sources.map((from) => ({ from, to })));
}

/** Every id that their signals reach within a tick, and theirs. @param {Wiring} wiring @param {string[]} ids */
export function downstreamOf(wiring, ids) {
  const reached = new Set(ids);
  for (const source of reached) {
    for (const target of lookUp(wiring.targetsOf, source)) reached.add(target);
  }
  return reached;
}

/** For a network that is being put together; no document has a loop without a delay. @param {Network} network */
export function hasLoop(network) {
  const { sourcesOf, targetsOf } = wiringOf(network);
  return topologicalOrder(sourcesOf, targetsOf).length < sourcesOf.size;
}

/** @param {Wiring} wiring */
export function hiddenLayerCount(wiring) {
  return wiring.layers.filter((layer) => layer.kind === "hidden").length;
}

/** @param {Wiring} wiring */
export function describeSize(wiring) {
  const hidden = hiddenLayerCount(wiring);
  return [
    countOf(wiring.inputCount - wiring.featureCount, "input"),
    ...(wiring.featureCount ? [countOf(wiring.featureCount, "feature")] : []),
    hidden ? countOf(hidden, "hidden layer") : "no hidden layer",
    countOf(wiring.outputs.length, "output"),
    countOf(wiring.wireCount, "wire"),
    ...(wiring.delays.length > 0 ? ["recurrent"] : []),
  ].join(", ");
}

/** @param {Graph} a @param {Graph} b */
function wiredAlike(a, b) {
  /** @type {(one: Input, index: number) => boolean} */
  const sameInput = (one, index) =>
    one.id === b.inputs[index].id &&
    one.shape === b.inputs[index].shape &&
    one.feature === b.inputs[index].feature;
  /** @type {(one: Neuron, index: number) => boolean} */
  const sameNeuron = (one, index) => {
    const other = b.neurons[index];
    if (one.id !== other.id || isSoftmax(one) !== isSoftmax(other)) return false;
    if (one.weights === other.weights) return true;
    if (one.weights.size !== other.weights.size) return false;
    return [...one.weights.keys()].every((source) => other.weights.has(source));
  };
  return (
    a.outputs === b.outputs &&
    a.inputs.length === b.inputs.length &&
    a.neurons.length === b.neurons.length &&
    a.inputs.every(sameInput) &&
    a.neurons.every(sameNeuron)
  );
}

/** @param {Graph} graph @returns {Wiring} */
function derive({ inputs, neurons, outputs: named }) {
  const nodes = [...inputs, ...neurons];
  const delays = delaysOf(nodes, neurons);
  const ids = [...nodes.map(({ id }) => id), ...delays];
  const targetsOf = new Map(ids.map((id) => [id, /** @type {string[]} */ ([])]));
  const sourcesOf = new Map(ids.map((id) => [id, /** @type {string[]} */ ([])]));
  for (const neuron of neurons) {
    for (const source of neuron.weights.keys()) lookUp(targetsOf, source).push(neuron.id);
  }
  const sizes = new Map(inputs.map((input) => [input.id, sizeOf(input)]));
  let linkCount = 0;
  let wireCount = 0;
  for (const [id, targets] of targetsOf) {
    for (const target of targets) lookUp(sourcesOf, target).push(id);
    linkCount += targets.length;
    wireCount += targets.length * (sizes.get(sourceOf(id)) ?? 1);
  }

  const ends = neurons.filter(({ id }) => lookUp(targetsOf, id).length === 0);
  const outputs = named ?? ends.map(({ id }) => id);
  const isOutput = new Set(outputs);
  const layerOf = depths(neurons, sourcesOf, targetsOf);
  const last = [...layerOf.values()].reduce((a, b) => Math.max(a, b), 0);
  // Answers line up at the end, however short the path to each of them is.
  for (const neuron of ends) {
    const fed = lookUp(sourcesOf, neuron.id).some((from) => !isDelay(from));
    const answers = isOutput.has(neuron.id) && fed;
    if (answers || isSoftmax(neuron)) layerOf.set(neuron.id, last);
  }

  const groups = Array.from({ length: last + 1 }, () => /** @type {string[]} */ ([]));
  for (const { id } of nodes) groups[lookUp(layerOf, id)].push(id);
  return {
    order: new Map(ids.map((id, index) => [id, index])),
    sourcesOf,
    targetsOf,
    delays,
    shapes: new Map(inputs.flatMap(({ id, shape }) => (shape ? [[id, shape]] : []))),
    cells: new Map(
      groups.flatMap((ids, layer) => {
        const compact = wireCount > READABLE_WIRES && ids.length > MAX_CIRCLES;
        return compact
          ? [[layer, cellsFor(ids.length, layer === 0 ? MAX_NAMED_INPUTS : MAX_PER_COLUMN)]]
          : [];
      }),
    ),
    layers: nameLayers(groups, isOutput),
    layerOf,
    outputs,
    softmaxGroup: neurons.filter(isSoftmax).map(({ id }) => id),
    linkCount,
    wireCount,
    inputCount: inputs.reduce((count, input) => count + sizeOf(input), 0),
    featureCount: inputs.filter(isFeature).length,
  };
}

/** @param {{id: string}[]} nodes @param {Neuron[]} neurons */
function delaysOf(nodes, neurons) {
  const looped = neurons.filter(({ weights }) => hasDelay(weights));
  const used = new Set(looped.flatMap(({ weights }) => [...weights.keys()]));
  return used.size > 0 ? nodes.map(({ id }) => delayOf(id)).filter((id) => used.has(id)) : [];
}

/**
 * The length of the longest path to each node.
 * @param {Neuron[]} neurons
 * @param {Map<string, string[]>} sourcesOf
 * @param {Map<string, string[]>} targetsOf
 */
function depths(neurons, sourcesOf, targetsOf) {
  /** @type {Map<string, number>} */
  const depthOf = new Map();
  for (const id of sourcesOf.keys()) depthOf.set(id, 0);
  for (const { id } of neurons) depthOf.set(id, 1);

  for (const id of topologicalOrder(sourcesOf, targetsOf)) {
    const next = lookUp(depthOf, id) + 1;
    for (const target of lookUp(targetsOf, id)) {
      if (lookUp(depthOf, target) < next) depthOf.set(target, next);
    }
  }
  return depthOf;
}

/**
 * Each id comes after its sources. Those on or after a loop are left out.
 * @param {ReadonlyMap<string, string[]>} sourcesOf @param {ReadonlyMap<string, string[]>} targetsOf
 */
function topologicalOrder(sourcesOf, targetsOf) {
  const waitingFor = new Map([...sourcesOf].map(([id, sources]) => [id, sources.length]));
  const ready = [...waitingFor.keys()].filter((id) => waitingFor.get(id) === 0);
  for (const id of ready) {
    for (const target of lookUp(targetsOf, id)) {
      const left = lookUp(waitingFor, target) - 1;
      waitingFor.set(target, left);
      if (left === 0) ready.push(target);
    }
  }
  return ready;
}

/** @param {number} count @param {number} maxPerColumn @returns {Cells} */
function cellsFor(count, maxPerColumn) {
  const single = count <= maxPerColumn;
  const columns = single ? 1 : Math.ceil(count / Math.max(MAX_PER_COLUMN, Math.sqrt(4 * count)));
  const rows = Math.ceil(count / columns);
  return { rows, pitch: Math.min(Math.max(Math.round(620 / rows), 24), 46), single };
}

/** @param {string[][]} groups @param {Set<string>} isOutput @returns {Layer[]} */
function nameLayers(groups, isOutput) {
  const kinds = groups.map((ids, index) => {
    if (index === 0) return "input";
    const last = index === groups.length - 1;
    return last || ids.every((id) => isOutput.has(id)) ? "output" : "hidden";
  });
  const numbered = kinds.filter((kind) => kind === "hidden").length > 1;
  let hidden = 0;
  return kinds.map((kind, index) => {
    const name = { input: "Input layer", hidden: "Hidden layer", output: "Output layer" }[kind];
    const number = kind === "hidden" && numbered ? ` ${(hidden += 1)}` : "";
    return { name: name + number, kind, ids: groups[index] };
  });
}
