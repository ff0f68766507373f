// Inputs are values in boxes; neurons are circles that light up.

import { ACTIVATIONS } from "../document/activations.js";
import { flipSwitch } from "../document/edits.js";
import {
  asList,
  isNeuron,
  isScaled,
  labelOf,
  lookUp,
  nodeOf,
  rangeOf,
  valueOf,
} from "../document/network.js";
import { clamp, clean, formatBrief, formatNumber, isShort, shorten } from "../document/numbers.js";
import { isSilenced } from "../document/silence.js";
import { NO_TRACE, outputOf, ruleOf } from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { MAP_THUMBNAIL, RADIUS, SLIDER, cellsOf, halfSize } from "../layout/geometry.js";
import { h } from "../ui/dom.js";
import { signedUrl } from "./bitmap.js";
import { drawPicture } from "./picture.js";
import { fitted } from "../layout/text.js";
import { translate } from "./wires.js";

/** @import { Input, Neuron, Point } from "../document/network.js" */
/** @import { Props } from "../ui/dom.js" */
/** @import { Look } from "./drawing.js" */

const LONGEST_LABEL = 22;
// More characters would be too small to read inside a node.
const LONGEST_NUMBER = 7;
const LOCK = "M31 32h13v10H31zM34 32v-3a3.5 3.5 0 0 1 7 0v3";

/** @param {string} id @param {Look} look */
export function drawNode(id, look) {
  const { network } = look.frame;
  const node = nodeOf(network, id);
  const half = halfSize(wiringOf(network), id);
  const selected = look.nodes.has(id);
  if (cellsOf(wiringOf(network), id)) return drawCell(node, half, look);
  const label = labelOf(node);
  const ring = { x: half.x + 7, y: half.y + 7 };
  return h(
    "g",
    {
      key: id,
      class: ["node", look.frame.recedes(id) && !selected && "recedes"],
      transform: translate(lookUp(network.positions, id)),
    },
    selected && box(ring, isNeuron(node) ? ring.x : 15, { key: "ring", class: "ring" }),
    isNeuron(node) ? drawNeuron(node, look) : drawInput(node, half, look),
    fitted(shorten(label, LONGEST_LABEL), 15, 144, {
      key: "label",
      class: "label",
      y: -half.y - 14,
      "data-part": "label",
      "data-id": id,
    }),
    look.editable && isNeuron(node) && port(id, "port-in", -half.x),
    look.editable && port(id, "port-out", half.x),
  );
}

/** @param {Neuron} neuron @param {Look} look */
function drawNeuron(neuron, look) {
  const { frame } = look;
  const { id } = neuron;
  const result = frame.resultOf(id);
  const state = frame.stateOf(id);
  const rounding = frame.rounding.ofLabels(id);
  const sum = result?.sum ?? frame.runningSum(id);
  const output = outputOf(frame.trace ?? NO_TRACE, id);
  /** @type {(value: number) => string} */
  const label = (value) => rounding.label(value, LONGEST_NUMBER);
  // Fewer digits could put a step's sum on the wrong side of its threshold.
  const sumLabel = ACTIVATIONS[neuron.activation].stepRule ? rounding.text : label;
  const rule = ruleOf(frame.neuronOf(id), rounding);
  const map = look.maps?.get(id);
  const sumName = frame.isUpdated(id) ? "old sum" : "sum";
  const outcome = result
    ? `${state}, ${sumName} ${rounding.text(result.sum)}, output ${rounding.text(output)}`
    : state;
  return [
    state === "firing" && h("circle", { key: "halo", class: "halo", r: RADIUS + 11 }),
    h(
      "g",
      {
        ...body(
          id,
          look,
          `${labelOf(neuron)}, ${neuron.locked ? "locked " : ""}neuron, ${rule}: ${outcome}`,
        ),
        class: ["body neuron", frame.computing.has(id) && "computing"],
        "data-state": state,
      },
      h("circle", { r: RADIUS }),
      sum !== undefined &&
        fitted(`${sumName} ${sumLabel(sum)}`, 11.5, 60, { key: "sum", class: "sum", y: -10 }),
      fitted(result ? label(output) : "?", 22, 52, {
        class: "output",
        y: sum === undefined ? 8 : 15,
      }),
    ),
    map &&
      h(
        "g",
        { key: "map", class: "map-thumbnail" },
        h("rect", MAP_THUMBNAIL),
        h("image", { ...MAP_THUMBNAIL, href: map }),
      ),
    neuron.locked && h("path", { key: "lock", class: "lock", d: LOCK }),
    isSilenced(neuron) &&
      h("path", {
        key: "cross",
        class: "cross",
        d: "M-34 34l16-16M18-18l16-16M-34-34l16 16M18 18l16 16",
      }),
    fitted(rule, 13.5, 148, {
      key: "rule",
      class: "rule",
      y: RADIUS + 25,
      "data-part": "rule",
      "data-id": id,
    }),
  ];
}

/** Two decimals, so that a column of them can be compared at a glance. @param {number} value */
function formatCell(value) {
  if (Math.abs(value) >= 100 || (isShort(value) && Number.isInteger(clean(value))))
    return formatBrief(value);
  const rounded = Number(value.toFixed(2));
  const misleads = Number.isInteger(rounded) || (rounded === 0.5 && value !== 0.5);
  return misleads ? `≈${formatNumber(rounded)}` : value.toFixed(2).replace("-", "−");
}

/** A node of a tall layer: just its value. @param {Input | Neuron} node @param {Point} half @param {Look} look */
function drawCell(node, half, look) {
  const { frame } = look;
  const { id } = node;
  const wiring = wiringOf(frame.network);
  const result = frame.resultOf(id);
  const value = isNeuron(node)
    ? result && outputOf(frame.trace ?? NO_TRACE, id)
    : Number(valueOf(frame.network, node));
  const text = value === undefined ? "?" : formatCell(value);
  const state = isNeuron(node) ? frame.stateOf(id) : undefined;
  const selected = look.nodes.has(id);
  const single = cellsOf(wiring, id)?.single;

  // There is room for a name only where no wires pass: before an input, and after an output.
  const side = isNeuron(node) ? lookUp(wiring.targetsOf, id).length === 0 && "after" : "before";
  const name = h(
    "text",
    {
      key: "name",
      class: ["cell-name", side],
      x: (side === "after" ? 1 : -1) * (half.x + 9),
      y: 5,
      "font-size": 14,
    },
    shorten(labelOf(node), 14),
  );
  const [from] = isNeuron(node) && single ? lookUp(wiring.sourcesOf, id) : [];
  const shape = wiring.shapes.get(from);
  return h(
    "g",
    {
      key: id,
      class: ["node", frame.recedes(id) && !selected && "recedes"],
      transform: translate(lookUp(frame.network.positions, id)),
    },
    selected && box({ x: half.x + 4, y: half.y + 4 }, half.y + 4, { key: "ring", class: "ring" }),
    h(
      "g",
      {
        ...body(id, look, `${labelOf(node)}: ${[state, text].filter(Boolean).join(", ")}`),
        class: ["body compact", isNeuron(node) ? "neuron" : "input"],
        "data-state": state,
      },
      box(half, isNeuron(node) ? half.y : 5, {}),
      fitted(text, Math.min(16, half.y + 4), 52, { class: "output", y: 5 }),
    ),
    single && side && name,
    shape &&
      isNeuron(node) &&
      h("image", {
        class: "weight-picture",
        href: signedUrl(asList(lookUp(node.weights, from)), shape),
        x: -half.x - 2 * half.y - 6,
        y: -half.y,
        width: 2 * half.y,
        height: 2 * half.y,
        preserveAspectRatio: "none",
      }),
    look.editable && selected && port(id, "port-out", half.x + 4),
  );
}

/** @param {Input} input @param {Point} half @param {Look} look */
function drawInput(input, half, look) {
  const { id, shape } = input;
  const value = valueOf(look.frame.network, input);
  if (shape)
    return drawPicture(
      input,
      half,
      look,
      body(id, look, `${labelOf(input)}, ${shape.join(" × ")} inputs`),
    );

  const number = Number(value);
  const rounding = look.frame.rounding.ofLabels(id);
  const name = `${labelOf(input)}, input`;
  const controls =
    input.switch && !isFixed(id, look)
      ? { role: "switch", "aria-label": name, "aria-checked": number !== 0, "aria-pressed": null }
      : {};
  const slides = !input.switch && (look.editable || look.mode === "present");
  return [
    h(
      "g",
      {
        ...body(id, look, `${name}: ${rounding.text(number)}`),
        ...controls,
        class: ["body input", input.switch && "switch", input.switch && number !== 0 && "on"],
      },
      box(half, 10, {}),
      fitted(rounding.label(number, LONGEST_NUMBER), 22, 54, { class: "output", y: 8 }),
    ),
    slides && drawSlider(input, number),
    isScaled(input) && caption(scalingOf(input, look), half.y + (slides ? 42 : 22)),
  ];
}

/** @param {Input} input @param {Look} look */
function scalingOf({ id, offset, scale }, { frame }) {
  const { text, factor } = frame.rounding.ofLabels(id);
  const shift = offset === undefined ? "" : `− ${factor(Number(offset))} `;
  const stretch = scale === undefined ? "" : `× ${factor(Number(scale))} `;
  const signal = frame.trace?.signals.get(id);
  return `${shift}${shift && stretch ? "then " : ""}${stretch}→ ${signal === undefined ? "?" : text(Number(signal))}`;
}

/** @param {Input} input @param {number} value */
function drawSlider(input, value) {
  const { min, max } = rangeOf(input);
  const { halfWidth, drop } = SLIDER;
  const share = clamp((value / 2 - min / 2) / (max / 2 - min / 2), 0, 1) || 0;
  return h(
    "g",
    {
      key: "slider",
      class: "slider",
      transform: `translate(0 ${drop})`,
      "data-part": "slider",
      "data-id": input.id,
    },
    box({ x: halfWidth + 10, y: 13 }, 0, { class: "hit" }),
    h("path", { d: `M${-halfWidth} 0H${halfWidth}` }),
    h("circle", { cx: (2 * share - 1) * halfWidth, r: 7 }),
  );
}

/** @param {string} id @param {Look} look @param {string} description @returns {Props} */
function body(id, look, description) {
  const { nodes, mode } = look;
  const control = {
    role: "button",
    "aria-pressed": nodes.has(id),
    tabindex: mode === "figure" ? undefined : 0,
  };
  return {
    key: "body",
    "data-node": id,
    "data-part": "body",
    "data-id": id,
    "aria-label": description,
    ...(isFixed(id, look) ? { role: "img" } : control),
  };
}

/** An input that the page that plays by itself cannot change. @param {string} id @param {Look} look */
function isFixed(id, { mode, frame: { network }, canCompute }) {
  const node = nodeOf(network, id);
  if (mode !== "read" || isNeuron(node)) return false;
  return !node.switch || !canCompute?.(flipSwitch(network, id));
}

/** @param {string} id @param {string} part @param {number} x */
function port(id, part, x) {
  return h(
    "g",
    { key: part, class: ["port", part], "data-part": part, "data-id": id },
    h("circle", { class: "hit", cx: x + Math.sign(x) * 4, r: 14 }),
    h("circle", { class: "dot", cx: x, r: 5.5 }),
  );
}

/** @param {Point} half @param {number} rx @param {Props} props */
function box({ x, y }, rx, props) {
  return h("rect", { x: -x, y: -y, width: 2 * x, height: 2 * y, rx, ...props });
}

/** @param {string} text @param {number} y */
function caption(text, y) {
  return fitted(text, 13, 150, { key: "caption", class: "caption", y });
}
