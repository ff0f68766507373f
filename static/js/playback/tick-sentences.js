// What is said of the boxes on delayed wires, as a tick begins and as it ends.

import { sourceOf } from "../document/delays.js";
import { lookUp, nameOf } from "../document/network.js";
import { countOf, listOf } from "../document/numbers.js";
import { wiringOf } from "../document/wiring.js";

/** @import { Trace } from "../document/trace.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Sentence } from "./sentences.js" */

const MAX_LISTED = 4;

/** @param {Frame} frame @param {Trace} trace */
export function heldClause(frame, trace) {
  const { count, listed } = describeDelays(frame, (delay) => trace.signals.get(delay));
  if (count === 0) return "";
  const boxes = hasSeveralBoxes(frame) ? "boxes hold" : "box holds";
  if (frame.tick > 0)
    return `From the last tick, the ${boxes} ${listed ?? countOf(count, "value")}.`;
  const initial = listed
    ? `${count > 1 ? "initial values" : "an initial value"}: ${listed}`
    : countOf(count, "initial value");
  return `No tick came before, so the ${boxes} ${initial}.`;
}

/** @param {Frame} frame @param {Trace} trace @returns {Sentence} */
export function carrySentence(frame, trace) {
  const { count, listed } = describeDelays(frame, (delay) => trace.signals.get(sourceOf(delay)));
  return [
    { strong: `Tick ${frame.tick + 1} ends` },
    ", and ",
    { strong: listed ?? countOf(count, "value") },
    ` ${count > 1 ? "move" : "moves"} into the ${hasSeveralBoxes(frame) ? "boxes" : "box"}, ready for tick ${frame.tick + 2}.`,
  ];
}

/** @param {Frame} frame */
function hasSeveralBoxes({ network }) {
  const { delays, targetsOf } = wiringOf(network);
  return delays.length > 1 || lookUp(targetsOf, delays[0]).length > 1;
}

/**
 * How many values are delayed, and if they are few, as in "a = 1 and b ≈ 0.73".
 * @param {Frame} frame @param {(delay: string) => unknown} valueOf
 */
function describeDelays({ network, rounding }, valueOf) {
  const { delays, shapes } = wiringOf(network);
  const sizes = delays.map((delay) =>
    (shapes.get(sourceOf(delay)) ?? []).reduce((a, b) => a * b, 1),
  );
  const count = sizes.reduce((a, b) => a + b, 0);
  // A trace from before the latest edit may lack one.
  if (count > MAX_LISTED || delays.some((delay) => typeof valueOf(delay) !== "number")) {
    return { count, listed: null };
  }
  const values = delays.map((delay) => {
    const [source, value] = [sourceOf(delay), Number(valueOf(delay))];
    const { text, isExact } = rounding.ofLabels(source);
    return `${nameOf(network, source)} ${isExact(value) ? "=" : "≈"} ${text(value)}`;
  });
  return { count, listed: listOf(values) };
}
