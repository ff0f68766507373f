// What is drawn with a network but is no part of it: the constant 1 that a bias is a wire from,
// and the feature inputs that are on offer.

import { boxOf, inputHalf } from "./bodies.js";
import { centreOf, unite } from "./geometry.js";

/** @import { Wiring } from "../document/wiring.js" */
/** @import { Bodies, Body } from "./bodies.js" */

/** The source of a bias's wire. No node has an empty id. */
export const CONSTANT = "";

const CONSTANT_RADIUS = 15;
const OFFER_HALF = 15;
const OFFER_PITCH = 36;
// Clear of the rule or the slider under a full-sized node.
const ROOMY_DROP = 34;
const TIGHT_DROP = 20;

/**
 * For each layer of neurons, under the layer before it, as textbooks draw it.
 * @param {Wiring} wiring @param {Bodies} bodies @returns {(Body | null)[]}
 */
export function constantsOf(wiring, bodies) {
  return bodies.layers.map((own, layer) => {
    if (layer === 0 || !own) return null;
    const before = bodies.layers[layer - 1];
    const half = inputHalf(CONSTANT_RADIUS);
    if (!before) return { x: own.left - 120, y: own.bottom, half, kind: "input" };
    const y = before.bottom + dropUnder(bodies.of(wiring.layers[layer - 1].ids[0])) + half.y;
    return { x: centreOf(before).x, y, half, kind: "input" };
  });
}

/**
 * In the column of the inputs, above and below them, so that those stay in its middle.
 * @param {Wiring} wiring @param {Bodies} bodies @param {number} count
 * @param {Body | null} constant It stands under the inputs too.
 * @returns {Body[]}
 */
export function offersOf(wiring, bodies, count, constant) {
  const [inputs] = bodies.layers;
  if (!inputs || count === 0) return [];
  const drop = dropUnder(bodies.of(wiring.layers[0].ids[0]));
  const bottom = constant ? unite(inputs, boxOf(constant)).bottom + 8 : inputs.bottom + drop;
  const above = Math.floor(count / 2);
  return Array.from({ length: count }, (_, index) => ({
    x: centreOf(inputs).x,
    y:
      index < above
        ? inputs.top - 12 - OFFER_HALF - (above - 1 - index) * OFFER_PITCH
        : bottom + OFFER_HALF + (index - above) * OFFER_PITCH,
    half: { x: OFFER_HALF, y: OFFER_HALF },
    kind: "input",
  }));
}

/** @param {Body} body */
function dropUnder({ kind, half }) {
  if (kind === "picture") return 2 * ROOMY_DROP;
  return half.y > 24 ? ROOMY_DROP : TIGHT_DROP;
}
