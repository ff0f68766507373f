// The constant 1 that biases are wired from, and the feature inputs that a click would add.

import { labelOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { offersOf } from "../layout/extras.js";
import { OFFER_NAME_WIDTH } from "../layout/fit.js";
import { FONTS, nameWithin } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { drawMap, outline } from "./nodes.js";
import { rectangle, textAt, translate } from "./shapes.js";

/** @import { Look } from "./drawing.js" */

/** @param {Look} look */
export function drawConstants({ scene }) {
  return scene.constants.map(
    (body, layer) =>
      body &&
      h(
        "g",
        { key: layer, class: "constant", transform: translate(body) },
        outline(body, false),
        textAt("1", FONTS.name, { x: 0, y: 0 }),
      ),
  );
}

/** @param {Look} look */
export function drawOffers({ scene, frame, offers, maps }) {
  // They would distract from a pass that is being stepped.
  if (!frame.finished) return [];
  const bodies = offersOf(wiringOf(frame.network), scene.bodies, offers.length, scene.constants[1]);
  return bodies.map((body, index) => {
    const input = offers[index];
    const map = maps?.get(input.id);
    const { x } = body.half;
    const name = nameWithin(labelOf(input), OFFER_NAME_WIDTH + 4);
    return h(
      "g",
      {
        key: input.id,
        class: "offered",
        transform: translate(body),
        role: "button",
        tabindex: 0,
        "aria-label": `Add the feature ${labelOf(input)}`,
        "data-part": "offer",
        "data-offer": input.id,
      },
      rectangle({ x: x + OFFER_NAME_WIDTH / 2, y: x }, 0, {
        class: "hit",
        transform: translate({ x: -OFFER_NAME_WIDTH / 2, y: 0 }),
      }),
      map && drawMap(map, body),
      outline(body, false, { class: "edge" }),
      textAt(name, FONTS.detail, { x: -x - 8, y: 0 }, { class: "before" }),
      h("circle", { cx: x + 2, r: 8 }),
      h("path", { d: `M${x - 2} 0h8m-4-4v8` }),
    );
  });
}
