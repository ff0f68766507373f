// Putting back nodes that were cut. It is a move: they return as the nodes that they were, to a
// network that may have been edited meanwhile.

import { withNewcomersOff } from "../document/categories.js";
import { delayOf, sourceOf } from "../document/delays.js";
import { changeNeurons, changeTick, originOf } from "../document/edits.js";
import { Refusal, isInput, isNeuron, lookUp, nodesOf } from "../document/network.js";
import { privacyAfterPaste } from "../document/privacy.js";
import { whyNotFeed } from "../document/rules.js";
import { sequenceOf, ticksWith, valuesAt } from "../document/sequence.js";
import { hasLoop, wiringOf } from "../document/wiring.js";
import { addNodes } from "./build.js";
import { RADIUS, distance, freeShift } from "./geometry.js";

/** @import { Case, Network, Node, Point, Tick } from "../document/network.js" */

/** @typedef {(one: Case, index: number) => unknown} CaseKey The same before and after the cut. */

/** For a network that has been opened again since the cut. @type {CaseKey} */
export const byPlaceAndName = ({ name }, index) => `${index} ${name}`;

/**
 * Whether a network is, to all appearances, the one that some nodes were cut from.
 * @param {Network} network @param {Network} source @param {string[]} ids
 */
export function wasCutFrom(network, source, ids) {
  const [cut, present] = [new Set(ids), nodesOf(network)];
  const left = [...nodesOf(source).keys()].filter((id) => !cut.has(id));
  return (
    network.name === source.name &&
    !ids.some((id) => present.has(id)) &&
    (left.length > 0 ? left.every((id) => present.has(id)) : present.size === 0)
  );
}

/**
 * As much of a network as it takes to put some of its nodes back.
 * @param {Network} network @param {string[]} ids @returns {Network}
 */
export function surroundingsOf(network, ids) {
  const { name, inputs, neurons, outputs, cases, values, positions } = network;
  const cut = new Set(ids);
  /** @type {<Value>(map: ReadonlyMap<string, Value>) => Map<string, Value>} */
  const own = (map) => withCut(undefined, map, cut);
  return {
    name,
    inputs,
    neurons: neurons.map((one) => (cut.has(one.id) ? one : { ...one, weights: own(one.weights) })),
    outputs,
    cases: cases?.map((one) => ({
      name: one.name,
      ...changeTick(one, own),
      ticks: one.ticks?.map((tick) => changeTick(tick, own)),
    })),
    values: own(values),
    sequence: network.sequence && sequenceOf(network).map(own),
    tick: network.tick,
    positions,
  };
}

/**
 * @param {Network} network It has none of the ids.
 * @param {Network} source The same document, before the cut.
 * @param {string[]} ids
 * @param {CaseKey} [keyOf]
 * @returns {Network}
 */
export function putBack(network, source, ids, keyOf = originOf) {
  const cut = new Set(ids);
  const present = nodesOf(network);
  const nodes = [...nodesOf(source).values()]
    .filter(({ id }) => cut.has(id))
    .map((node) => {
      if (!isNeuron(node)) return node;
      const weights = [...node.weights].filter(([from]) =>
        [cut, present].some((ids) => ids.has(sourceOf(from))),
      );
      return weights.length < node.weights.size ? { ...node, weights: new Map(weights) } : node;
    });
  refuseSoftmaxSources(network, nodes);

  const added = addNodes(network, nodes, placesFor(network, source, nodes));
  const wired = changeNeurons(added, targetsOf(source, ids, present), (neuron) => {
    const old = lookUp(nodesOf(source), neuron.id);
    return isNeuron(old)
      ? { ...neuron, weights: withCut(neuron.weights, old.weights, cut) }
      : neuron;
  });
  if (hasLoop(wired)) {
    throw new Refusal(
      "Its wires would close a loop with one made since the cut. Remove that first.",
    );
  }

  /** @type {<Item extends Node>(now: Item[], before: Item[]) => Item[]} */
  const reorder = (now, before) => inOldPlaces(now, before, cut, ({ id }) => id);
  const outputs = source.outputs?.filter((id) => cut.has(id)) ?? [];
  return {
    ...wired,
    inputs: nodes.some(isInput) ? reorder(wired.inputs, source.inputs) : wired.inputs,
    neurons: reorder(wired.neurons, source.neurons),
    outputs:
      source.outputs && outputs.length > 0
        ? inOldPlaces([...(network.outputs ?? []), ...outputs], source.outputs, cut, (id) => id)
        : network.outputs,
    cases: network.cases && casesWith(network.cases, source.cases ?? [], cut, keyOf),
    values: withNewcomersOff(
      wired,
      withCut(network.values, valuesAt(source, network.tick), cut),
      cut,
    ),
    ...ticksWith(network, source, new Map(ids.map((id) => [id, id]))),
    values_from_data: privacyAfterPaste(network, source, nodes),
  };
}

/**
 * A source may have become a softmax neuron since the cut.
 * @param {Network} network
 * @param {Node[]} nodes
 */
function refuseSoftmaxSources(network, nodes) {
  for (const from of wiringOf(network).softmaxGroup) {
    const feeds = nodes.some((node) => isNeuron(node) && node.weights.has(from));
    if (feeds) throw new Refusal(whyNotFeed(network, from) ?? "");
  }
}

/** @param {Network} source @param {string[]} ids @param {ReadonlyMap<string, Node>} present */
function targetsOf(source, ids, present) {
  return [...ids, ...ids.map(delayOf)]
    .flatMap((id) => wiringOf(source).targetsOf.get(id) ?? [])
    .filter((to) => present.has(to));
}

/**
 * Where the nodes stood, unless another has come there since.
 * @param {Network} network @param {Network} source @param {Node[]} nodes
 */
function placesFor(network, source, nodes) {
  const newcomers = [...network.positions]
    .filter(
      ([id, point]) =>
        !source.positions.has(id) || distance(point, lookUp(source.positions, id)) > 0,
    )
    .map(([, point]) => point);
  const points = nodes.map(({ id }) => lookUp(source.positions, id));
  /** @param {Point} point */
  const isTaken = (point) => newcomers.some((other) => distance(point, other) < 2 * RADIUS);
  const shift = points.some(isTaken) ? freeShift(network, points) : 0;
  return points.map(({ x, y }) => ({ x, y: y + shift }));
}

/**
 * Moves each item that was cut to just after the last one that came before it and is still there.
 * @template Item
 * @param {Item[]} now @param {Item[]} before @param {Set<string>} cut
 * @param {(item: Item) => string} idOf
 */
function inOldPlaces(now, before, cut, idOf) {
  const byId = new Map(now.map((item) => [idOf(item), item]));
  /** @type {Item[]} */
  const first = [];
  /** @type {Map<string, Item[]>} */
  const following = new Map();
  let run = first;
  for (const id of before.map(idOf)) {
    if (cut.has(id)) run.push(lookUp(byId, id));
    else if (byId.has(id)) following.set(id, (run = []));
  }
  const kept = now.filter((item) => !cut.has(idOf(item)));
  return [...first, ...kept.flatMap((item) => [item, ...(following.get(idOf(item)) ?? [])])];
}

/**
 * @template Value
 * @param {ReadonlyMap<string, Value> | undefined} now
 * @param {ReadonlyMap<string, Value>} before @param {Set<string>} cut
 */
function withCut(now, before, cut) {
  return new Map([...(now ?? []), ...[...before].filter(([id]) => cut.has(sourceOf(id)))]);
}

/** @param {Case[]} now @param {Case[]} before @param {Set<string>} cut @param {CaseKey} keyOf */
function casesWith(now, before, cut, keyOf) {
  const byKey = new Map(before.map((one, index) => [keyOf(one, index), one]));
  return now.map((one, index) => {
    const old = byKey.get(keyOf(one, index));
    const ticks = one.ticks?.map((tick, at) => tickWith(tick, old?.ticks?.[at], cut));
    return { ...one, ...tickWith(one, old, cut), ticks };
  });
}

/** @param {Tick} now @param {Tick | undefined} before @param {Set<string>} cut @returns {Tick} */
function tickWith(now, before, cut) {
  return {
    inputs: before?.inputs ? withCut(now.inputs, before.inputs, cut) : now.inputs,
    expect: before?.expect ? withCut(now.expect, before.expect, cut) : now.expect,
  };
}
