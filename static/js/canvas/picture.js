// A block of inputs, drawn as its pixels, with buttons if it can be drawn on.

import { asList, isScaled, valueOf } from "../document/network.js";
import { isDrawable, penWidthOf, strokesOf } from "../layout/sketch.js";
import { h } from "../ui/dom.js";
import { pictureUrl } from "./bitmap.js";
import { widthOfText } from "../layout/text.js";

/** @import { Input, Point } from "../document/network.js" */
/** @import { Props } from "../ui/dom.js" */
/** @import { Look } from "./drawing.js" */

const BUTTON_SIZE = 15;
const INSET_SHARE = 0.3;
const [BLANK, ONE_PIXEL] = [[0], [1, 1]];

/** @param {Input} input @param {Point} half @param {Look} look @param {Props} body */
export function drawPicture(input, half, { frame, mode }, body) {
  const shape = input.shape ?? [];
  const values = asList(valueOf(frame.network, input));
  const area = { x: -half.x, y: -half.y, width: 2 * half.x, height: 2 * half.y };
  const pixels = { href: pictureUrl(values, shape), preserveAspectRatio: "none" };
  const drawable = isDrawable(input) && (mode === "edit" || mode === "present");
  // The drawing stays where it was drawn, so that it can be added to; the inset is the truth.
  const strokes = drawable && input.centre ? strokesOf(values) : undefined;
  const caption = shape.join(" × ") + (isScaled(input) ? ", scaled" : "");
  return [
    h(
      "g",
      { ...body, class: ["body picture", drawable && "drawable"] },
      h("rect", area),
      strokes ? drawSketch(strokes, shape, area, pixels) : h("image", { ...area, ...pixels }),
    ),
    h(
      "g",
      { key: "below", transform: `translate(0 ${half.y}) scale(${Math.max(1, half.x / 170)})` },
      h("text", { class: "caption", y: drawable ? 44 : 22, "font-size": 13 }, caption),
      drawable && drawButtons(input, 24, Boolean(frame.network.cases?.length)),
    ),
  ];
}

/**
 * @param {Point[][]} strokes In pixels. @param {number[]} shape
 * @param {{x: number, y: number, width: number, height: number}} area @param {Props} pixels
 */
function drawSketch(strokes, [rows, columns], area, pixels) {
  const d = strokes
    .map(
      (points) =>
        `M${[points[0], ...points].map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`,
    )
    .join("");
  const [width, height] = [area.width * INSET_SHARE, area.height * INSET_SHARE];
  const inset = { x: area.x + 4, y: area.y + area.height - height - 4, width, height };
  return [
    h("image", {
      key: "paper",
      ...area,
      href: pictureUrl(BLANK, ONE_PIXEL),
      preserveAspectRatio: "none",
    }),
    h("image", { key: "inset", ...inset, ...pixels, "data-inset": true }),
    h("path", {
      key: "frame",
      class: "inset-frame",
      d: `M${inset.x} ${inset.y}h${width}v${height}h${-width}Z`,
    }),
    h(
      "text",
      {
        key: "says",
        class: "inset-caption",
        x: inset.x + width / 2,
        y: inset.y - 4,
        "font-size": width / 8.5,
      },
      "the network gets",
    ),
    h("path", {
      key: "ink",
      class: "ink",
      d,
      "stroke-width": 0.7 * penWidthOf([rows, columns]),
      transform: `translate(${area.x} ${area.y}) scale(${area.width / columns} ${area.height / rows})`,
    }),
  ];
}

/** @param {Input} input @param {number} y @param {boolean} hasCases */
function drawButtons({ id }, y, hasCases) {
  const buttons = [
    ["clear", "Clear"],
    ["load", "Load an image"],
    ...(hasCases ? [["next", "Next case"]] : []),
  ];
  const widths = buttons.map(([, label]) => widthOfText(label) * BUTTON_SIZE + 16);
  let left = -widths.reduce((a, b) => a + b) / 2;
  return h(
    "g",
    { key: "buttons" },
    buttons.map(([name, label], index) => {
      const [x, width] = [left, widths[index]];
      left += width;
      return h(
        "g",
        {
          class: "picture-button",
          role: "button",
          tabindex: 0,
          "aria-label": label,
          "data-part": `picture-${name}`,
          "data-id": id,
        },
        h("rect", { class: "hit", x, y: y - 20, width, height: 30 }),
        h("text", { x: x + width / 2, y, "font-size": BUTTON_SIZE }, label),
      );
    }),
  );
}
