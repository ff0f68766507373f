// How a feature input is written: x₁², x₁x₂, sin x₁.

import { isFeature, labelOf, nameOf } from "./network.js";

/** @import { Input, Network } from "./network.js" */

/** @typedef {NonNullable<Input["feature"]>} FeatureKind */

const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";
const SYMBOL = /^\p{L}[\d₀-₉]*$/u;

/** In its sources' names, whatever it is labelled. @param {Network} network @param {Input} input */
export function formulaOf(network, { feature, of = [] }) {
  const names = of.map((id) => nameOf(network, id));
  const symbolic = names.every((name) => SYMBOL.test(name));
  const [a, b] = symbolic ? names.map(withSubscript) : names;
  if (feature === "square") return a.includes(" ") ? `(${a})²` : `${a}²`;
  if (feature === "product") return symbolic ? a + b : `${a} × ${b}`;
  return symbolic ? `${feature} ${a}` : `${feature}(${a})`;
}

/**
 * A feature that was labelled with its formula still is, after its sources have been renamed.
 * @param {Network} before @param {Network} after @returns {Network}
 */
export function keepFormulas(before, after) {
  const stale = new Set(
    before.inputs.filter(
      (input) =>
        isFeature(input) &&
        labelOf(input) === formulaOf(before, input) &&
        labelOf(input) !== formulaOf(after, input),
    ),
  );
  if (stale.size === 0) return after;
  const inputs = after.inputs.map((input) =>
    stale.has(input) ? { ...input, label: formulaOf(after, input) } : input,
  );
  return { ...after, inputs };
}

/** @param {string} symbol */
function withSubscript(symbol) {
  return symbol.replace(/\d/g, (digit) => SUBSCRIPTS[Number(digit)]);
}
