// How a feature input's signal came about. The signal itself is read from the trace.

import { application, equation } from "../document/rounding.js";
import { outputOf } from "../document/trace.js";

/** @import { Input } from "../document/network.js" */
/** @import { Rounding, Working } from "../document/rounding.js" */
/** @import { Trace } from "../document/trace.js" */

/** @param {Input} input */
export function isPeriodic({ feature }) {
  return feature === "sin" || feature === "cos";
}

/** @param {Trace} trace @param {Input} input @returns {Working} */
export function featureWorking(trace, input) {
  const { a, b, signal } = numbersOf(trace, input);
  // The slope of a sine or cosine is between −1 and 1, so digits that suit both suit it.
  const lines = isPeriodic(input)
    ? [-1, 1].map((slope) => application([[a, slope]], signal))
    : [equation([[a, b]], signal)];
  return { lines };
}

/**
 * What follows its name, as in "= 0.5² = 0.25".
 * @param {Trace} trace @param {Input} input @param {Rounding} rounding
 */
export function featureText(trace, input, rounding) {
  const { text, factor, isExact } = rounding;
  const { a, b, signal } = numbersOf(trace, input);
  const first = isExact(a) && isExact(b) ? "=" : "≈";
  if (isPeriodic(input))
    return `${first} ${input.feature}(${text(a)}) ${a === 0 ? "=" : "≈"} ${text(signal)}`;
  const base = text(a).includes("e") ? `(${text(a)})` : factor(a);
  const working = input.feature === "square" ? `${base}²` : `${text(a)} × ${factor(b)}`;
  return `${first} ${working} ${rounding.sign(equation([[a, b]], signal))} ${text(signal)}`;
}

/** With one source, `b` is `a`. @param {Trace} trace @param {Input} input */
function numbersOf(trace, { id, of = [] }) {
  const [a, b = a] = of.map((source) => outputOf(trace, source));
  return { a, b, signal: outputOf(trace, id) };
}
