// A block of inputs, drawn as its pixels, with buttons if it can be drawn on.

import { asList, isScaled, valueOf } from "../document/network.js";
import { isDrawable, penWidthOf, strokesOf } from "../layout/sketch.js";
import { FONTS, widthIn } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { pictureUrl } from "./bitmap.js";
import { middleFrom, rectangle, textAt, translate } from "./shapes.js";

/** @import { Input, Point } from "../document/network.js" */
/** @import { Body } from "../layout/bodies.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { Props } from "../ui/dom.js" */
/** @import { Look, Setting } from "./drawing.js" */

const INSET_SHARE = 0.3;
const INSET_CAPTION = "← the network gets";
const BUTTON = { padding: 12, height: 26 };
const CAPTION_HEIGHT = 18;
const [BLANK, ONE_PIXEL] = [[0], [1, 1]];

/** @param {Input} input @param {Setting} setting */
function canDraw(input, { mode }) {
  return isDrawable(input) && (mode === "edit" || mode === "present");
}

/** @param {Input} input */
function captionOf(input) {
  return (input.shape ?? []).join(" × ") + (isScaled(input) ? ", scaled" : "");
}

/** @param {Input} input @param {Frame} frame @param {Setting} setting */
function buttonsOf(input, { network }, setting) {
  const buttons = [
    ["clear", "Clear"],
    ["load", "Load an image"],
    ...(network.cases?.length ? [["next", "Next case"]] : []),
  ];
  return (canDraw(input, setting) ? buttons : []).map(([name, label]) => {
    const text = setting.format.narrow ? label.split(" ")[0] : label;
    return { name, label, text, width: widthIn(text, FONTS.detail) + BUTTON.padding };
  });
}

/** The room that its buttons and caption take. @param {Input} input @param {Frame} frame @param {Setting} setting */
export function footerSize(input, frame, setting) {
  const row = buttonsOf(input, frame, setting).reduce((sum, { width }) => sum + width, 0);
  return {
    width: Math.max(row, widthIn(captionOf(input), FONTS.detail)),
    height: CAPTION_HEIGHT + (row > 0 ? BUTTON.height : 0),
  };
}

/** @param {Input} input @param {Body} body @param {Look} look @param {Props} props */
export function drawPicture(input, body, look, props) {
  const { half } = body;
  const shape = input.shape ?? [];
  const values = asList(valueOf(look.frame.network, input));
  const area = { x: -half.x, y: -half.y, width: 2 * half.x, height: 2 * half.y };
  const pixels = { href: pictureUrl(values, shape), preserveAspectRatio: "none" };
  const drawable = canDraw(input, look);
  // The drawing stays where it was drawn, so that it can be added to; the inset is the truth.
  const strokes = drawable && input.centre ? strokesOf(values) : undefined;
  const footer = look.details.nodes.boxes.footer.get(input.id);
  return [
    h(
      "g",
      { ...props, class: ["body picture", drawable && "drawable"] },
      h("rect", area),
      strokes ? drawSketch(strokes, shape, area, pixels) : h("image", { ...area, ...pixels }),
    ),
    footer &&
      look.details.raised.isFree(footer) &&
      h(
        "g",
        { key: "footer", transform: translate(middleFrom(footer, body)) },
        drawButtons(input, look),
        textAt(
          captionOf(input),
          FONTS.detail,
          { x: 0, y: drawable ? BUTTON.height / 2 : 0 },
          { class: "caption" },
        ),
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
    widthIn(INSET_CAPTION, FONTS.smallest) < area.width - width - 8 &&
      textAt(
        INSET_CAPTION,
        FONTS.smallest,
        { x: inset.x + width + 3, y: inset.y + height - 7 },
        { key: "says", class: "inset-caption after" },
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

/** @param {Input} input @param {Look} look */
function drawButtons(input, look) {
  const buttons = buttonsOf(input, look.frame, look);
  let right = -buttons.reduce((sum, { width }) => sum + width, 0) / 2;
  return buttons.map(({ name, label, text, width }) => {
    right += width;
    return h(
      "g",
      {
        key: name,
        class: "picture-button",
        transform: translate({ x: right - width / 2, y: -CAPTION_HEIGHT / 2 }),
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "data-part": `picture-${name}`,
        "data-id": input.id,
      },
      rectangle({ x: width / 2, y: BUTTON.height / 2 }, 0, { class: "hit" }),
      textAt(text, FONTS.detail, { x: 0, y: 0 }),
    );
  });
}
