// A network at a glance: shapes and signs, without text.

import { weightOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { boxOf } from "../layout/bodies.js";
import { ACTUAL_SIZE } from "../layout/camera.js";
import { grow, unite } from "../layout/geometry.js";
import { isDrawnWhole, sceneOf } from "../layout/scene.js";
import { withPositions } from "../layout/tidy.js";
import { h } from "../ui/dom.js";
import { signOf, widthOf } from "./wires.js";

/** @import { Network } from "../document/network.js" */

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
  const box = bodies.length > 0 ? grow(bodies.reduce(unite), 24) : null;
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
  );
}

/** For a network too large to draw: a bar for each layer. @param {number[]} sizes */
export function drawOutline(sizes) {
  const halves = sizes.map((size) => Math.min(100, 14 + 9 * Math.log2(size || 1)));
  const top = halves.map((half, index) => `${110 * index} ${-half}`);
  const bottom = halves.map((half, index) => `${110 * index} ${half}`).reverse();
  return h(
    "svg",
    { class: "thumbnail", viewBox: `-30 -110 ${110 * sizes.length - 50} 220`, "aria-hidden": true },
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
  );
}
