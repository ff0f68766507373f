// The boxes that hold the last tick's values, and the bands of many delayed wires.

import { sourceOf } from "../document/delays.js";
import { asList, nameOf } from "../document/network.js";
import { countOf } from "../document/numbers.js";
import { centreOf } from "../layout/geometry.js";
import { pointAlong } from "../layout/routes.js";
import { FONTS } from "../layout/text.js";
import { h } from "../ui/dom.js";
import {
  arrowAt,
  faceOf,
  halfOf,
  middleFrom,
  rectangle,
  tenths,
  textAt,
  translate,
} from "./shapes.js";
import { BRIGHT, captionOf, heldText } from "./texts.js";
import { keyOf, signOf } from "./wires.js";

/** @import { Numbers } from "../document/network.js" */
/** @import { DelayBand, DelayBox } from "../layout/loops.js" */
/** @import { Look } from "./drawing.js" */

const MAX_CELLS = 28;
const BAND_WIDTH = 16;
// The rest of the time it slides from the box's edge to its middle.
const LEAVES_FEED_AT = 0.85;

/** They go under the nodes. @param {Look} look */
export function drawLoopLines(look) {
  const { scene, frame } = look;
  const feeds = scene.loops.boxes.map(({ feed, wires }) => {
    const signs = new Set(wires.map((wire) => signOf(frame.weightOf(wire))));
    const recedes = frame.fades && frame.carry === null;
    const sign = signs.size === 1 ? [...signs][0] : "bundle";
    return h("path", { class: ["feed", sign, recedes && "recedes"], d: feed.d });
  });
  const bands = scene.loops.bands.map(({ wires, path, ends }) => {
    const used = frame.computing.size > 0 && wires.some((wire) => frame.uses(wire));
    const picked = look.wires.has(keyOf(wires[0]));
    return h(
      "g",
      { class: ["delay-band", (used || picked || frame.carry !== null) && "active"] },
      // So that it is seen to belong to whole layers, and not to their top neurons.
      ends.map((box) =>
        rectangle(halfOf(box), 14, { class: "outline", transform: translate(centreOf(box)) }),
      ),
      h("path", { class: "sweep", d: path.d, "stroke-width": BAND_WIDTH }),
      h("path", { d: arrowAt(path, 1.7 * BAND_WIDTH, 0.8 * BAND_WIDTH) }),
    );
  });
  return [...feeds, ...bands];
}

/** @param {Look} look */
export function drawHeld(look) {
  const { boxes, bands } = look.scene.loops;
  const drawn = [...boxes, ...bands].map((held, index) => {
    const caption = look.details.nodes.captions.get(held);
    return h(
      "g",
      { key: index, transform: translate(held.body) },
      h(
        "g",
        { class: "held", ...controlProps(held, index, look) },
        "delays" in held
          ? drawCells(held, look)
          : drawValue(held, look.frame.heldIn(held.wires[0].from), look),
      ),
      caption &&
        look.details.raised.isFree(caption) &&
        textAt(captionOf(held), FONTS.smallest, middleFrom(caption, held.body), {
          class: "caption over-wires",
        }),
    );
  });
  return [...drawn, ...boxes.map((box) => drawCarried(box, look))];
}

/** @param {DelayBox | DelayBand} held @param {number} index @param {Look} look */
function controlProps(held, index, { frame, editable }) {
  const [{ from }] = held.wires;
  const band = "delays" in held;
  const name = band
    ? countOf(held.wires.length, "delayed wire")
    : `${nameOf(frame.network, from)}: ${heldText(frame, from, frame.heldIn(from), Infinity)}`;
  return {
    "data-part": "held",
    "data-loop": index,
    "data-held": band ? undefined : sourceOf(from),
    "aria-label": name,
    ...(editable ? { role: "button", tabindex: 0 } : { role: "img" }),
  };
}

/** @param {DelayBox} box @param {Numbers | undefined} value @param {Look} look */
function drawValue({ wires: [{ from }], body }, value, { frame }) {
  const strength = typeof value === "number" ? value : 0;
  const text = heldText(frame, from, value, 2 * body.half.x - 4);
  return [
    rectangle(body.half, 5, { class: "ground" }),
    rectangle(body.half, 5, faceOf(strength)),
    text &&
      textAt(text, FONTS.smallest, { x: 0, y: 0 }, { class: strength > BRIGHT && "on-yellow" }),
  ];
}

/** A band's box has a cell for each source, or for an even sample of them. @param {DelayBand} band @param {Look} look */
function drawCells({ delays, body }, { frame }) {
  const count = Math.min(delays.length, MAX_CELLS);
  const half = { x: body.half.x / count, y: body.half.y };
  const cells = Array.from({ length: count }, (_, index) => {
    const [value] = asList(frame.heldIn(delays[Math.floor((index * delays.length) / count)]) ?? 0);
    const x = tenths((2 * index + 1) * half.x - body.half.x);
    return h("g", { transform: `translate(${x})` }, rectangle(half, 0, faceOf(value)));
  });
  return [rectangle(body.half, 0, { class: "ground" }), ...cells];
}

/** A new value on its way into its box. Unlike a signal, a 0 goes too. @param {DelayBox} box @param {Look} look */
function drawCarried(box, look) {
  const { frame } = look;
  if (frame.carry === null) return null;
  const { wires, body, feed } = box;
  const [{ from }] = wires;
  const along = pointAlong(feed, Math.min(1, frame.carry / LEAVES_FEED_AT));
  const entered = Math.max(0, (frame.carry - LEAVES_FEED_AT) / (1 - LEAVES_FEED_AT));
  const at = { x: along.x + entered * (body.x - along.x), y: along.y };
  return h(
    "g",
    {
      key: `carried ${body.x} ${body.y}`,
      class: "held carried",
      transform: translate(at),
      "data-carried": sourceOf(from),
      "aria-hidden": true,
    },
    drawValue(box, frame.carriedTo(from), look),
  );
}
