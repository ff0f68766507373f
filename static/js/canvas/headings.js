// The layers' headings, in the longest form for which all of them have room.

import { ACTIVATIONS } from "../document/activations.js";
import { activationOf, givenNameOf } from "../document/layers.js";
import { clamp, countOf, shorten } from "../document/numbers.js";
import { wiringOf } from "../document/wiring.js";
import { FONTS, widthIn } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { rectangle, textAt, translate } from "./shapes.js";

/** @import { Network } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Column } from "../layout/outline.js" */
/** @import { Scene } from "../layout/scene.js" */

/** @typedef {{column: Column, index: number, text: string, x: number, half: number}} Heading */

const GAP = 10;
const ARROW = " ▾";
const STEPPER = { reach: 32, half: 12, drop: 27 };

/** From the longest to the shortest. @param {Network} network @param {Column} column */
function formsOf(network, { layer, ids }) {
  const wiring = wiringOf(network);
  const { name, ids: all } = wiring.layers[layer];
  const given = givenNameOf(network, ids);
  const activation = activationOf(network, ids);
  // A layer may stand in several columns, as in an unrolled network.
  const whole = ids.length < all.length ? ` of ${all.length.toLocaleString("en")}` : "";
  const count = wiring.cells.has(layer) ? ` · ${ids.length.toLocaleString("en")}${whole}` : "";
  const kind = activation ? ` · ${ACTIVATIONS[activation].name}` : "";
  const long = given ? shorten(given, 40) : name;
  const short = given ? shorten(given, 24) : name.replace(" layer", "");
  return [
    long + count + kind,
    short + count + kind,
    short + count,
    shorten(short, 12),
    given ? shorten(given, 7) : short.replace(/^(In|Out|H)[a-z]* ?/, "$1"),
  ];
}

/**
 * @param {Network} network @param {Scene} scene @param {Box} extent @param {boolean} editable
 * @returns {Heading[]}
 */
export function headingsOf(network, scene, extent, editable) {
  const forms = scene.columns.map((column) => formsOf(network, column));
  /** @type {Heading[]} */
  let headings = [];
  for (const form of forms[0]?.keys() ?? []) {
    headings = [];
    scene.columns.forEach((column, index) => {
      const text = forms[index][form];
      const half = widthIn(editable ? text + ARROW : text, FONTS.heading) / 2;
      const ideal = column.x * scene.projection.across;
      const fits = extent.right - extent.left > 2 * half;
      const x = fits ? clamp(ideal, extent.left + half, extent.right - half) : ideal;
      const previous = headings.at(-1);
      const clear = !previous || previous.x + previous.half + GAP <= x - half;
      if (clear) headings.push({ column, index, text, x, half });
    });
    if (headings.length === forms.length) break;
  }
  return headings;
}

/**
 * @param {Network} network @param {Heading[]} headings @param {number} top
 * @param {{editable: boolean, steppers: boolean}} controls
 */
export function drawHeadings(network, headings, top, { editable, steppers }) {
  const { layers } = wiringOf(network);
  const apart = headings.every(
    ({ x }, at) => at === 0 || x - headings[at - 1].x > 2 * (STEPPER.reach + STEPPER.half + 2),
  );
  return headings.map(({ column, index, text, x, half }) => {
    const { name, kind } = layers[column.layer];
    const title = givenNameOf(network, column.ids) ?? name;
    const control = {
      role: "button",
      tabindex: 0,
      "aria-label": `${title}: select and change its ${countOf(column.ids.length, kind === "input" ? "input" : "neuron")}`,
    };
    return h(
      "g",
      { key: index, transform: translate({ x, y: top + 10 }) },
      h(
        "g",
        {
          class: "heading",
          "data-part": "heading",
          "data-column": index,
          ...(editable && control),
        },
        editable && rectangle({ x: half + 4, y: 14 }, 8, { class: "hit" }),
        textAt(editable ? text + ARROW : text, FONTS.heading, { x: 0, y: 0 }),
      ),
      steppers && apart && kind === "hidden" && drawSteppers(index, title, column.ids.length),
    );
  });
}

/** @param {number} index @param {string} title @param {number} count */
function drawSteppers(index, title, count) {
  const { reach, half, drop } = STEPPER;
  /** @type {(part: string, label: string, x: number, d: string, disabled?: boolean) => ReturnType<typeof h>} */
  const button = (part, label, x, d, disabled = false) =>
    h(
      "g",
      {
        class: "layer-stepper",
        transform: translate({ x, y: drop }),
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "aria-disabled": disabled,
        "data-part": part,
        "data-column": index,
      },
      rectangle({ x: half, y: half }, 7),
      h("path", { d }),
    );
  return [
    button("fewer", `Remove a neuron from ${title}`, -reach, "M-4 0h8", count === 1),
    textAt(String(count), FONTS.heading, { x: 0, y: drop }),
    button("more", `Add a neuron to ${title}`, reach, "M-4 0h8m-4-4v8"),
  ];
}
