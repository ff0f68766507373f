// The size of the gradient in each layer, as bars on a logarithmic scale.

import { ACTIVATIONS } from "../../document/activations.js";
import { givenNameOf } from "../../document/layers.js";
import { labelOf, neuronOf } from "../../document/network.js";
import { shorten, withDigits } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/parts.js";
import { awaitingDeltas } from "./backward-pass.js";
import { chainsOf } from "./chains.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */

/** @typedef {{size: number, ids: string[]}} Bar */

// The scale spans at least this many powers of ten, so that it keeps still in most runs.
const MIN_DECADES = 5;

/**
 * A section, of the example that is being played or else of the network as it stands. Null where
 * there is no gradient, as under the perceptron rule.
 * @param {App} app
 */
export function drawGradientBars({ doc: { network }, tracer: { frame }, trainer }) {
  const played = frame.finished ? null : frame.trainingStep;
  const sizes = played ? played.gradients : trainer.report?.gradients;
  if (!sizes) return null;
  const wiring = wiringOf(network);
  const chains = chainsOf(wiring);
  const members = chains.map((chain) => new Set(chain));
  const rows = wiring.layers
    .map(({ name, ids }) => ({
      name: givenNameOf(network, ids) ?? name,
      bars: members.map((chain) => barOf(ids, chain, sizes)),
    }))
    .filter(({ bars }) => bars.some(Boolean));
  if (rows.length === 0) return null;

  const shareOf = logScale(rows.flatMap(({ bars }) => bars.map((bar) => bar?.size ?? 0)));
  const waiting = played ? awaitingDeltas(frame) : new Set();
  /** @param {Bar | null} bar */
  const cell = (bar) => {
    if (!bar) return h("td", {});
    const known = !bar.ids.some((id) => waiting.has(id));
    const width = `${known ? (100 * shareOf(bar.size)).toFixed(1) : 0}%`;
    const current = played && known && bar.ids.some((id) => frame.computing.has(id));
    return h(
      "td",
      { class: current && "current" },
      h(
        "span",
        { class: "gradient-scale" },
        h("span", { class: "gradient-bar", style: { width } }),
      ),
      h("span", { class: "gradient-size" }, known ? withDigits(bar.size, 2) : "?"),
    );
  };
  const heads = chains.map((chain) => h("th", { scope: "col" }, chainName(network, chain)));
  const of = played ? played.name : "a typical example";
  return h(
    "section",
    { key: "gradients", class: "gradient-bars" },
    h("h3", {}, "Gradient by layer"),
    h(
      "table",
      { "aria-label": "Gradient by layer" },
      chains.length > 1 && h("thead", {}, h("tr", {}, h("td", {}), heads)),
      h(
        "tbody",
        {},
        rows.map(({ name, bars }) =>
          h(
            "tr",
            {},
            h("th", { scope: "row", title: name }, name.replace(" layer", "")),
            bars.map(cell),
          ),
        ),
      ),
    ),
    note(`√Σ (δ × signal)² over a layer’s wires, for ${of}. The scale is logarithmic.`),
  );
}

/**
 * Null if none of the chain's neurons in this layer can learn.
 * @param {string[]} layer @param {Set<string>} chain @param {Record<string, number>} sizes
 * @returns {Bar | null}
 */
function barOf(layer, chain, sizes) {
  const ids = layer.filter((id) => chain.has(id) && Object.hasOwn(sizes, id));
  if (ids.length === 0) return null;
  return { ids, size: Math.sqrt(ids.reduce((sum, id) => sum + sizes[id] ** 2, 0)) };
}

/** Gives a size's share of the full width. Only 0 has none. @param {number[]} sizes */
function logScale(sizes) {
  const powers = sizes.filter((size) => size > 0).map(Math.log10);
  const high = Math.ceil(Math.max(...powers, 0));
  const low = Math.min(Math.floor(Math.min(...powers) - 0.3), high - MIN_DECADES);
  return (/** @type {number} */ size) => (size > 0 ? (Math.log10(size) - low) / (high - low) : 0);
}

/** By its first neuron. @param {Network} network @param {string[]} chain */
function chainName(network, chain) {
  const first = neuronOf(network, chain[0]);
  return `${ACTIVATIONS[first.activation].name}, from ${shorten(labelOf(first), 12)}`;
}
