// Notes and arrows.

import { edgeOf } from "../layout/annotations.js";
import { centreOf, distance } from "../layout/geometry.js";
import { FONTS, heightOf } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { halfOf, rectangle, tenths, textAt, translate } from "./shapes.js";

/** @import { Point } from "../document/network.js" */
/** @import { PlacedAnnotation } from "../layout/annotations.js" */
/** @import { Look } from "./drawing.js" */

const BEND = 0.15;
const HEAD = { length: 10, angle: 0.45 };
const HANDLE = { radius: 6, reach: 18, offset: 16 };

/** @param {Look} look */
export function drawAnnotations({ details, editable, selection }) {
  return details.annotations.map(({ lines, box, tip }, index) => {
    const middle = centreOf(box);
    const arrow = tip && arrowPath(edgeOf(box, tip), tip);
    const control = editable && {
      role: "button",
      tabindex: 0,
      "aria-label": lines.length > 0 ? `Text: ${lines.join(" ")}` : "Arrow",
      "data-part": "annotation",
      "data-annotation": index,
    };
    const selected = editable && selection?.annotation === index;
    return h(
      "g",
      { key: index, class: ["annotation", selected && "selected"], ...control },
      editable && arrow && h("path", { key: "reach", class: "arrow-reach", d: arrow }),
      arrow && h("path", { key: "arrow", class: "arrow", d: arrow }),
      h(
        "g",
        { transform: translate(middle) },
        editable && rectangle(halfOf(box), 5, { class: "hit" }),
        lines.map((line, row) => {
          const y = (row - (lines.length - 1) / 2) * heightOf(FONTS.annotation);
          return textAt(line, FONTS.annotation, { x: 0, y });
        }),
      ),
    );
  });
}

/** The selected note's dot, from which its arrow is dragged. @param {Look} look */
export function drawArrowHandle({ details, editable, selection }) {
  const index = selection?.annotation;
  /** @type {PlacedAnnotation | undefined} */
  const placed = editable && index !== undefined ? details.annotations[index] : undefined;
  if (!placed) return null;
  const at = placed.tip ?? { x: centreOf(placed.box).x, y: placed.box.top - HANDLE.offset };
  return h(
    "g",
    {
      key: "arrow-handle",
      class: "arrow-handle",
      transform: translate(at),
      "data-part": "arrow",
      "data-annotation": index,
    },
    h("title", {}, "Drag to point an arrow"),
    h("circle", { class: "hit", r: HANDLE.reach }),
    !placed.tip && h("path", { class: "arrow", d: `M0 0v${HANDLE.offset}` }),
    h("circle", { class: "dot", r: HANDLE.radius }),
  );
}

/** A little bent and with an open head, so that it is not taken for a wire. @param {Point} from @param {Point} to */
function arrowPath(from, to) {
  if (distance(from, to) < 1) return null;
  const bend = {
    x: (from.x + to.x) / 2 - BEND * (to.y - from.y),
    y: (from.y + to.y) / 2 + BEND * (to.x - from.x),
  };
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const [left, right] = [back - HEAD.angle, back + HEAD.angle].map((angle) => ({
    x: to.x + HEAD.length * Math.cos(angle),
    y: to.y + HEAD.length * Math.sin(angle),
  }));
  /** @type {(point: Point) => string} */
  const at = ({ x, y }) => `${tenths(x)} ${tenths(y)}`;
  return `M${at(from)}Q${at(bend)} ${at(to)}M${at(left)}L${at(to)}L${at(right)}`;
}
