// A network at a glance: shapes and signs.

import { ACTIVATIONS } from "../document/activations.js";
import { memo } from "../document/memo.js";
import { biasOf, weightOf } from "../document/network.js";
import { formatBrief } from "../document/numbers.js";
import { wiringOf } from "../document/wiring.js";
import { boxOf } from "../layout/bodies.js";
import { ACTUAL_SIZE } from "../layout/camera.js";
import { grow, unite } from "../layout/geometry.js";
import { isDrawnWhole, sceneOf } from "../layout/scene.js";
import { withPositions } from "../layout/tidy.js";
import { h } from "../ui/dom.js";
import { rectangle, textAt, translate } from "./shapes.js";
import { signOf, widthOf } from "./wires.js";

/** @import { Network } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Scene } from "../layout/scene.js" */

// As a share of the picture's height, so that it is as large on every card.
const THRESHOLD_SIZE = 0.14;
const CARD_ASPECT = 2;
const PICTURE_HALF = 70;

export const thumbnailOf = memo(drawThumbnail);

/** @param {Network} file */
export function drawThumbnail(file) {
  const network = { ...withPositions(file), display: undefined };
  const wiring = wiringOf(network);
  if (!isDrawnWhole(wiring))
    return drawOutline(
      wiring.layers.map(({ ids }, layer) => (layer ? ids.length : wiring.inputCount)),
    );
  const scene = sceneOf(network, ACTUAL_SIZE, null, null);
  const bodies = scene.nodes.map(scene.bodies.of).map(boxOf);
  const box = bodies.length > 0 ? toCardHeight(grow(bodies.reduce(unite), 24)) : null;
  const outputs = new Set(wiring.outputs);
  return h(
    "svg",
    {
      class: "thumbnail",
      viewBox: box && `${box.left} ${box.top} ${box.right - box.left} ${box.bottom - box.top}`,
      "aria-hidden": true,
    },
    scene.wires.map((wire) => {
      const weight = weightOf(network, wire) ?? 0;
      return h("path", {
        class: signOf(weight),
        d: wire.path.d,
        "stroke-width": widthOf(weight) / 2,
      });
    }),
    scene.nodes.map((id, index) => {
      const { left, top, right, bottom } = bodies[index];
      return h("rect", {
        class: outputs.has(id) && "answer",
        x: left,
        y: top,
        width: right - left,
        height: bottom - top,
        rx: wiring.layerOf.get(id) === 0 ? 10 : (right - left) / 2,
      });
    }),
    box && drawThreshold(network, scene, box),
  );
}

/** A flat network has room above and below it. @param {Box} box @returns {Box} */
function toCardHeight(box) {
  const { left, top, right, bottom } = box;
  const room = Math.max(0, (right - left) / CARD_ASPECT - (bottom - top)) / 2;
  return { ...box, top: top - room, bottom: bottom + room };
}

/**
 * Under a lone step neuron, since nothing else tells AND from OR.
 * @param {Network} network @param {Scene} scene @param {Box} box
 */
function drawThreshold({ neurons }, { bodies }, box) {
  const [neuron] = neurons;
  const rule = neurons.length === 1 && ACTIVATIONS[neuron.activation].stepRule;
  if (!rule) return null;
  const { x, y, half } = bodies.of(neuron.id);
  const size = Math.round(THRESHOLD_SIZE * (box.bottom - box.top));
  const text = `${rule.sign} ${formatBrief(0 - biasOf(neuron))}`;
  return textAt(text, { size, bold: true }, { x, y: y + half.y + 0.8 * size });
}

/**
 * For a network too large to draw: a bar for each layer.
 * @param {number[]} sizes
 * @param {string} [stroke] A path about the origin, shown as the picture that goes in.
 */
export function drawOutline(sizes, stroke) {
  const halves = sizes.map((size) => Math.min(100, 14 + 9 * Math.log2(size || 1)));
  if (stroke) halves[0] = PICTURE_HALF;
  const left = stroke ? -2 * PICTURE_HALF : -30;
  const viewBox = `${left} -110 ${110 * sizes.length - 80 - left} 220`;
  const top = halves.map((half, index) => `${110 * index} ${-half}`);
  const bottom = halves.map((half, index) => `${110 * index} ${half}`).reverse();
  return h(
    "svg",
    { class: "thumbnail", viewBox, "aria-hidden": true },
    h("polygon", { points: [...top, ...bottom].join(" ") }),
    halves.map((half, index) =>
      h("rect", {
        class: index === sizes.length - 1 && "answer",
        x: 110 * index - 14,
        y: -half,
        width: 28,
        height: 2 * half,
        rx: 14,
      }),
    ),
    stroke &&
      h(
        "g",
        { transform: translate({ x: 14 - PICTURE_HALF, y: 0 }) },
        rectangle({ x: PICTURE_HALF, y: PICTURE_HALF }, 6),
        h("path", { class: "handwriting", d: stroke }),
      ),
  );
}
