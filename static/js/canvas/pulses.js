// Signals on their way along the wires. Each carries its signal as far as the weight, and their
// product from there on. Where its number would cover other text, it travels as a dot.

import { formatNumber } from "../document/numbers.js";
import { boxAround, overlap } from "../layout/geometry.js";
import { pointAlong } from "../layout/routes.js";
import { FONTS, widthIn } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { rectangle, textAt, translate } from "./shapes.js";
import { roomOf } from "./texts.js";
import { endsOf, keyOf, signOf } from "./wires.js";

/** @import { Box } from "../layout/geometry.js" */
/** @import { Look } from "./drawing.js" */

// More than this many numbers in motion cannot be followed.
const MAX_NUMBERED = 12;
const HALF_HEIGHT = 12;
const DOT_RADIUS = { few: 6, many: 3.5 };

/** @param {Look} look @returns {{drawn: ReturnType<typeof h>[], numbers: Box[]}} */
export function drawPulses({ scene, frame, details }) {
  const moving = frame.travel === null ? [] : scene.wires.filter((wire) => frame.pulseOn(wire));
  const few = moving.length <= MAX_NUMBERED;
  const fixed = details.callouts.map(({ box }) => box);
  /** @type {Box[]} */
  const numbers = [];

  const drawn = moving.flatMap((wire) => {
    const pulse = frame.pulseOn(wire);
    if (!pulse) return [];
    const weighedAt = details.weights.get(wire)?.share ?? 0.5;
    const weighed = pulse.backward ? pulse.share <= weighedAt : pulse.share >= weighedAt;
    const value = weighed ? pulse.product : pulse.signal;
    const at = pointAlong(wire.path, pulse.share);
    const props = {
      key: keyOf(wire),
      class: `pulse ${pulse.backward ? "backward " : ""}${weighed ? signOf(pulse.product) : ""}`,
      transform: translate(at),
      "data-pulse": Array.isArray(value) ? "" : formatNumber(value),
      ...endsOf(wire),
    };
    const dot = h("g", props, h("circle", { r: DOT_RADIUS[few ? "few" : "many"] }));
    if (!few || Array.isArray(value)) return dot;

    const text = frame.rounding.ofLabels(wire.to).label(value, roomOf(frame));
    const half = { x: Math.max(HALF_HEIGHT, widthIn(text, FONTS.name) / 2 + 5), y: HALF_HEIGHT };
    const box = boxAround(at, half.x, half.y);
    const clear =
      details.nodes.taken.isFree(box) && ![...fixed, ...numbers].some((one) => overlap(box, one));
    if (!clear) return dot;
    numbers.push(box);
    return h("g", props, rectangle(half, HALF_HEIGHT), textAt(text, FONTS.name, { x: 0, y: 0 }));
  });
  return { drawn, numbers };
}
