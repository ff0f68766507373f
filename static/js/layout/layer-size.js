// Giving a layer one node more, or one fewer.

import { delayOf, withSource } from "../document/delays.js";
import { changeNeurons, place, remove, withBias } from "../document/edits.js";
import { Refusal, filled, isNeuron, lookUp, nodeOf } from "../document/network.js";
import { randomWeight } from "../document/random-weights.js";
import { fanInOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { addNodes, freshIds } from "./build.js";
import { ROW_PITCH } from "./geometry.js";
import { readingOrder } from "./outline.js";
import { tidy } from "./tidy.js";

/** @import { Input, Network, Neuron } from "../document/network.js" */
/** @import { Column } from "./outline.js" */

/** @param {Network} network @param {Column} column */
function fromTheTop(network, { layer, ids }) {
  const wiring = wiringOf(network);
  /** @type {(id: string) => number} */
  const rank = wiring.cells.has(layer)
    ? (id) => lookUp(wiring.order, id)
    : (id) => lookUp(network.positions, id).y;
  return ids.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * It is wired as the one above it is. Its weights out are 0, so the outputs stay as they were.
 * @param {Network} network @param {Column} shown @param {() => number} random
 */
export function growLayer(network, shown, random) {
  const column = fromTheTop(network, shown);
  const above = nodeOf(network, column[column.length - 1]);
  const stem = !isNeuron(above) ? "x" : (/^(.*\D)\d+$/.exec(above.id)?.[1] ?? "n");
  const [id] = freshIds(network, stem, 1);
  const node = isNeuron(above) ? neuronLike(network, above, id, random) : inputLike(above, id);
  const added = addNodes(network, [node], [lookUp(network.positions, above.id)]);

  // It feeds what the one above feeds, itself included if that has a loop.
  const wired = [id, delayOf(id)].reduce((fed, from) => {
    const targets = wiringOf(added).targetsOf.get(withSource(from, above.id)) ?? [];
    return changeNeurons(fed, targets, (target) =>
      target.locked ? target : { ...target, weights: new Map(target.weights).set(from, 0) },
    );
  }, added);
  const { outputs } = network;
  const grown = outputs?.includes(above.id) ? { ...wired, outputs: [...outputs, id] } : wired;
  return restack(network, grown, column, [...column, id]);
}

/** Takes away the lowest. @param {Network} network @param {Column} shown */
export function shrinkLayer(network, shown) {
  const column = fromTheTop(network, shown);
  if (column.length === 1) {
    throw new Refusal(
      "That is the layer’s last one. To remove the layer, select it and press Delete.",
    );
  }
  const shrunk = remove(network, { nodes: column.slice(-1), wires: [] });
  return restack(
    network,
    shrunk,
    column,
    column.filter((id) => shrunk.positions.has(id)),
  );
}

/** @param {Network} network @param {Neuron} model @param {string} id @param {() => number} random */
function neuronLike(network, model, id, random) {
  const draw = () => randomWeight(fanInOf(model), random);
  const weights = [...model.weights.keys()].map((from) => {
    const shape = filled(nodeOf(network, from), 0);
    return /** @type {const} */ ([from, Array.isArray(shape) ? shape.map(draw) : draw()]);
  });
  return withBias(
    {
      ...model,
      id,
      label: undefined,
      locked: undefined,
      initial: undefined,
      weights: new Map(weights),
    },
    0,
  );
}

/** @param {Input} model @param {string} id @returns {Input} */
function inputLike({ layer, switch: isSwitch }, id) {
  return { id, layer, switch: isSwitch };
}

/**
 * Stands a column's nodes evenly about the middle that it had.
 * @param {Network} before @param {Network} after @param {string[]} old @param {string[]} ids
 */
function restack(before, after, old, ids) {
  const [was, now] = [wiringOf(before), wiringOf(after)];
  if (was.cells.size + now.cells.size > 0 || ids.some((id) => now.shapes.has(id)))
    return tidy(after);
  const [first, last] = [old[0], old[old.length - 1]].map((id) => lookUp(before.positions, id));
  const spread = old.length > 1 ? (last.y - first.y) / (old.length - 1) : 0;
  const pitch = ids.length > 3 ? ROW_PITCH : Math.max(ROW_PITCH, spread);
  const top = (first.y + last.y - pitch * (ids.length - 1)) / 2;
  return place(
    after,
    ids.map((id, row) => [id, { x: (before.positions.get(id) ?? last).x, y: top + row * pitch }]),
  );
}

/** Gives a place among the inputs to one that has just been added. @param {Network} before @param {Network} after @param {string} id */
export function seatInput(before, after, id) {
  const column = readingOrder(wiringOf(before), before.positions)[0];
  const placed = place(after, [[id, lookUp(before.positions, column[0])]]);
  return restack(before, placed, column, [...column, id]);
}
