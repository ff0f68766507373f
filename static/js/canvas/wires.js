// Wires, the weights written on them, and the signals that travel along them.

import { memo } from "../document/memo.js";
import { nameOf, sameWire, wireKey } from "../document/network.js";
import { clamp, countOf, formatNumber } from "../document/numbers.js";
import { pointAlong } from "../layout/routes.js";
import { h } from "../ui/dom.js";

/** @import { Numbers, Point } from "../document/network.js" */
/** @import { DrawnWire } from "../layout/scene.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { VNode } from "../ui/dom.js" */
/** @import { Look } from "./drawing.js" */

// More characters would be too small to read on a wire.
const LONGEST_NUMBER = 7;

/** @param {Point} point */
export function translate({ x, y }) {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
}

/** @param {Numbers} weight */
export function signOf(weight) {
  if (Array.isArray(weight)) return "bundle";
  if (weight === 0) return "neutral";
  return weight > 0 ? "excites" : "inhibits";
}

/** Grows with the weight, but ever more slowly. @param {Numbers} weight */
export function widthOf(weight) {
  if (Array.isArray(weight)) return 8;
  return Math.round(10 * (1 + 7 * (1 - 1 / (1 + Math.abs(weight) / 2.5)))) / 10;
}

const keyOf = memo(wireKey);

/** @param {DrawnWire} wire @param {Look} look */
function describe(wire, { frame, nodes, wires, highlight, crowded }) {
  const weight = frame.weightOf(wire);
  const picked = wires.has(keyOf(wire)) || sameWire(highlight, wire);
  const near = picked || nodes.has(wire.to) || nodes.has(wire.from) || frame.uses(wire);
  const recedes = !frame.finished && !frame.uses(wire) && !picked;
  const classes = `${signOf(weight)}${picked ? " picked" : ""}${recedes ? " recedes" : ""}`;
  return { weight, picked, faint: crowded && !near, classes };
}

/** @param {DrawnWire} wire @param {Look} look */
export function drawWire(wire, look) {
  const { weight, picked, faint, classes } = describe(wire, look);
  return wireVNode(
    wire,
    `wire ${classes}${faint ? " faint" : ""}`,
    widthOf(weight),
    picked,
    look.editable,
  );
}

// Most wires look as they did a frame ago, and the same virtual node is not even compared.
const wireVNode = memo(
  /** @type {(wire: DrawnWire, classes: string, width: number, picked: boolean, editable: boolean) => VNode} */
  (wire, classes, width, picked, editable) =>
    h(
      "g",
      {
        key: keyOf(wire),
        class: classes,
        "data-part": "wire",
        "data-from": wire.from,
        "data-to": wire.to,
      },
      picked &&
        h("path", { key: "glow", class: "glow", d: wire.path.d, "stroke-width": width + 10 }),
      h("path", { class: "line", d: wire.path.d, "stroke-width": width }),
      editable && h("path", { key: "hit", class: "hit", d: wire.path.d }),
    ),
);

/** @param {DrawnWire} wire @param {Look} look */
export function drawWeight(wire, look) {
  const { weight, picked, faint, classes } = describe(wire, look);
  if (wire.label.crowded && !picked) return null;
  const { network } = look.frame;
  const name = `from ${nameOf(network, wire.from)} to ${nameOf(network, wire.to)}`;
  const { label } = look.frame.rounding.ofLabels(wire.to);
  return weightVNode(
    wire,
    weight,
    Array.isArray(weight) ? `×${weight.length}` : label(weight, LONGEST_NUMBER),
    `weight ${classes}`,
    name,
    look.editable ? -Number(faint) : null,
  );
}

const weightVNode = memo(
  /** @type {(wire: DrawnWire, weight: Numbers, text: string, classes: string, name: string, tabindex: number | null) => VNode} */
  (wire, weight, text, classes, name, tabindex) => {
    const controls = Array.isArray(weight)
      ? { role: "button", "aria-label": `${countOf(weight.length, "weight")} ${name}` }
      : { role: "spinbutton", "aria-label": `Wire ${name}`, "aria-valuenow": weight };
    return h(
      "g",
      {
        key: keyOf(wire),
        class: classes,
        transform: translate(wire.label.at),
        "data-part": "weight",
        "data-from": wire.from,
        "data-to": wire.to,
        ...(tabindex !== null && { ...controls, tabindex }),
      },
      pill(text, 11),
    );
  },
);

/** It carries the signal as far as the weight, and their product from there on.
 * @param {DrawnWire} wire @param {Frame} frame */
export function drawPulse(wire, frame) {
  const pulse = frame.pulseOn(wire);
  if (!pulse) return null;
  const weighed = pulse.backward
    ? pulse.share <= wire.label.share
    : pulse.share >= wire.label.share;
  const value = weighed ? pulse.product : pulse.signal;
  const text = Array.isArray(value)
    ? "…"
    : frame.rounding.ofLabels(wire.to).label(value, LONGEST_NUMBER);
  // It swells as it passes the weight, and shrinks into the neuron.
  const swell = 0.3 * clamp(1 - Math.abs(pulse.share - wire.label.share) / 0.08, 0, 1);
  const size =
    swell + clamp((pulse.backward ? pulse.share + 0.03 : 1.03 - pulse.share) / 0.1, 0, 1);
  return h(
    "g",
    {
      key: wireKey(wire),
      class: ["pulse", pulse.backward && "backward", weighed && signOf(pulse.product)],
      transform: `${translate(pointAlong(wire.path, pulse.share))} scale(${size.toFixed(2)})`,
      "data-pulse": Array.isArray(value) ? "" : formatNumber(value),
      "data-from": wire.from,
      "data-to": wire.to,
      "aria-hidden": true,
    },
    pill(text, 14),
  );
}

/** @param {string} text @param {number} radius */
function pill(text, radius) {
  const width = clamp(text.length * 7.6 + 12, radius > 12 ? 2 * radius : 32, 54);
  const squeeze = text.length > 5 && { "font-size": Math.round(72 / text.length) };
  return [
    h("rect", { x: -width / 2, y: -radius, width, height: 2 * radius, rx: radius }),
    h("text", { y: 4.8, "font-size": 13.5, ...squeeze }, text),
  ];
}
