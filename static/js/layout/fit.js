// The room that a network takes with its text, and the camera that fills the window with it.

import { isRecurrent } from "../document/delays.js";
import { memo } from "../document/memo.js";
import { labelOf, nodeOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { annotationsOf } from "./annotations.js";
import { NAMED_RADIUS, SMALL_RADIUS, bodiesOf, boxOf, hasRoomAbove } from "./bodies.js";
import { MIN_ZOOM, aim, projectionOf } from "./camera.js";
import { constantsOf, offersOf } from "./extras.js";
import { boxAround, centreOf, unite } from "./geometry.js";
import { loopsOf } from "./loops.js";
import { FONTS, nameWithin, widthIn } from "./text.js";

/** @import { Network, Node } from "../document/network.js" */
/** @import { Body } from "./bodies.js" */
/** @import { Camera, Projection } from "./camera.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Format } from "./format.js" */

export const NAME_WIDTH = { wide: 150, narrow: 100 };
const NAME_HEIGHT = 22;
export const OFFER_NAME_WIDTH = 66;
// Under a node: its rule, or its slider and scaling, or a picture's size and buttons.
const UNDER = { neuron: 24, input: 40, picture: 48, cell: 0 };
const RULE_HALF_WIDTH = 66;
const PICTURE_HALF_WIDTH = 130;
const MAX_ZOOM = 1.3;
const MAX_STRETCH = 2.4;
const HALVINGS = 14;

/**
 * In the drawing, without the headings. Null for an empty network.
 * @param {Network} network @param {Projection} projection @param {Format} format
 * @returns {Box | null}
 */
export function extentOf(network, projection, { narrow, offers }) {
  const wiring = wiringOf(network);
  const bodies = bodiesOf(wiring, network.positions, projection);
  const names = endNamesOf(network, narrow);
  const last = wiring.layers.length - 1;
  const boxes = bodies.layers.flatMap((box, layer) => {
    if (!box) return [];
    const { ids } = wiring.layers[layer];
    const body = bodies.of(ids.find((id) => layer === 0 && wiring.shapes.has(id)) ?? ids[0]);
    const name = (layer === 0 && names.inputs) || (layer === last && names.outputs) || 0;
    return [withText(box, body, { name, narrow, first: layer === 0, count: ids.length })];
  });
  const constants = network.display?.bias_wires ? constantsOf(wiring, bodies) : [];
  const offered = offersOf(wiring, bodies, offers, constants[1]).map(boxOf);
  const { extent: loops } = loopsOf(wiring, bodies, projection.across);
  const all = [
    ...boxes,
    ...(loops ? [loops] : []),
    ...constants.flatMap((body) => (body ? [boxOf(body)] : [])),
    ...offered.map((box) => ({ ...box, left: box.left - OFFER_NAME_WIDTH })),
    ...annotationsOf(network, bodies, projection).map(({ box, tip }) =>
      tip ? unite(box, boxAround(tip, 0, 0)) : box,
    ),
  ];
  return all.length > 0 ? all.reduce(unite) : null;
}

/**
 * @param {Box} box A layer's. @param {Body} body One of its nodes.
 * @param {{name: number, narrow: boolean, first: boolean, count: number}} text
 * @returns {Box}
 */
function withText(box, body, { name, narrow, first, count }) {
  const { kind, half } = body;
  const roomy = kind !== "cell" && half.x > SMALL_RADIUS;
  const crowded = !hasRoomAbove(body, count) || (count > 1 && half.x <= NAMED_RADIUS);
  const beside = !narrow && kind !== "picture" && (first || crowded);
  const centred = Math.max(
    beside ? 0 : name / 2,
    kind === "picture" ? PICTURE_HALF_WIDTH / (narrow ? 1.3 : 1) : 0,
    kind === "neuron" && roomy && !narrow ? RULE_HALF_WIDTH : 0,
  );
  const overhang = Math.max(centred - half.x, 6);
  const named = hasRoomAbove(body, count) && !(first && beside);
  return {
    left: box.left - (beside && first ? name + 10 : overhang),
    right: box.right + (beside && !first ? Math.max(name + 22, overhang) : overhang),
    top: box.top - (named ? NAME_HEIGHT : 2),
    bottom: box.bottom + (roomy ? UNDER[kind] : 4),
  };
}

/** The widths of the longest names at either end. @param {Network} network @param {boolean} narrow */
export function endNamesOf(network, narrow) {
  const wiring = wiringOf(network);
  const limit = NAME_WIDTH[narrow ? "narrow" : "wide"];
  const [inputs, outputs] = [0, wiring.layers.length - 1].map((layer) => {
    if (wiring.cells.get(layer)?.single === false) return 0;
    const nodes = wiring.layers[layer].ids.map((id) => nodeOf(network, id));
    return nodes.reduce((widest, node) => Math.max(widest, nameWidthOf(node, limit)), 0);
  });
  return { inputs, outputs };
}

const nameWidthOf = memo(
  /** @type {(node: Node, limit: number) => number} */
  (node, limit) => widthIn(nameWithin(labelOf(node), limit), FONTS.name),
);

/**
 * Text does not shrink with the network, so the largest zoom that fits is found by search.
 * @param {Network} network @param {Box} clear On screen.
 * @param {Format} format @param {number} textSize
 * @returns {Camera}
 */
export function fit(network, clear, format, textSize) {
  if (network.positions.size === 0 && !network.annotations?.length)
    return aim({ x: 0, y: 0 }, centreOf(clear), textSize);

  /** On screen, before it is panned. @param {number} across @param {number} down */
  function onScreen(across, down) {
    const projection = projectionOf({ zoom: down, stretch: across / down }, textSize);
    const { left, top, right, bottom } = /** @type {Box} */ (extentOf(network, projection, format));
    const scale = projection.magnification;
    return {
      left: left * scale,
      right: right * scale,
      top: (top - format.headingHeight) * scale,
      bottom: bottom * scale,
    };
  }
  /** @type {(box: Box) => boolean} */
  const fitsAcross = (box) => box.right - box.left <= clear.right - clear.left;
  /** @type {(box: Box) => boolean} */
  const fitsDown = (box) => box.bottom - box.top <= clear.bottom - clear.top;
  /** @type {(box: Box) => boolean} */
  const fits = (box) => fitsAcross(box) && fitsDown(box);

  const most = MAX_ZOOM * textSize;
  const even = largest(MIN_ZOOM, most, (zoom) => fits(onScreen(zoom, zoom)));
  const wide = largest(even, MAX_STRETCH * most, (zoom) => fitsAcross(onScreen(zoom, even)));
  // A loop's box takes height at any zoom, which flattening the network would never win back.
  const flattest = isRecurrent(network) ? Math.max(even / 2, MIN_ZOOM) : MIN_ZOOM;
  const down = largest(flattest, most, (zoom) => fitsDown(onScreen(wide, zoom)));
  const across = largest(MIN_ZOOM, wide, (zoom) => fits(onScreen(zoom, down)));

  const [middle, wanted] = [centreOf(onScreen(across, down)), centreOf(clear)];
  return { x: wanted.x - middle.x, y: wanted.y - middle.y, zoom: down, stretch: across / down };
}

/** @param {number} least @param {number} most @param {(value: number) => boolean} holds */
function largest(least, most, holds) {
  if (holds(most)) return most;
  let [low, high] = [least, most];
  for (let halving = 0; halving < HALVINGS; halving += 1) {
    const middle = Math.sqrt(low * high);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
