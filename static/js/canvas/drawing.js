// A scene and a frame as SVG. Pure, so the editor, thumbnails and figures all share it.

import { wireKey } from "../document/network.js";
import { h } from "../ui/dom.js";
import { drawBand, drawSpecks } from "./crowds.js";
import { drawNode } from "./nodes.js";
import { drawPulse, drawWeight, drawWire } from "./wires.js";

/** @import { Network, Parts, Wire } from "../document/network.js" */
/** @import { Column } from "../layout/outline.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { Mode } from "../state/shell.js" */

/** @typedef {Mode | "figure"} Purpose */

/**
 * @typedef {object} Look What all the parts of one drawing need to know.
 * @property {Frame} frame
 * @property {Set<string>} nodes The selected ones.
 * @property {Set<string>} wires The selected ones, by key.
 * @property {Wire | null} highlight
 * @property {ReadonlyMap<string, string> | null} [maps] Decision-map thumbnails, by neuron.
 * @property {(network: Network) => boolean} [canCompute] Which inputs a reader may set.
 * @property {Purpose} mode
 * @property {boolean} editable Whether there are ports, and weights to take hold of.
 * @property {boolean} crowded Too many wires for each to be a tab stop.
 */

const MAX_TAB_STOPS = 24;

/**
 * @param {Scene} scene @param {Frame} frame
 * @param {{mode: Purpose, selection: Parts | null, highlight: Wire | null, maps?: Look["maps"],
 *   canCompute?: Look["canCompute"]}} options
 */
export function drawNetwork(scene, frame, { mode, selection, highlight, maps, canCompute }) {
  /** @type {Look} */
  const look = {
    frame,
    nodes: new Set(selection?.nodes),
    wires: new Set(selection?.wires.slice(0, 1000).map(wireKey)),
    highlight,
    mode,
    maps,
    canCompute,
    editable: mode === "edit",
    crowded: scene.wires.length > MAX_TAB_STOPS || scene.bands.length > 0,
  };
  return h(
    "g",
    { class: "network" },
    h(
      "g",
      { key: "columns" },
      scene.columns.map((column, index) => drawColumn(column, index, look)),
    ),
    h(
      "g",
      { key: "bands" },
      scene.bands.map((band) => drawBand(band, frame)),
    ),
    h(
      "g",
      { key: "wires" },
      scene.wires.map((wire) => drawWire(wire, look)),
    ),
    scene.specks.length > 0 && drawSpecks(scene.specks, look),
    h(
      "g",
      { key: "nodes" },
      scene.nodes.map((id) => drawNode(id, look)),
    ),
    h(
      "g",
      { key: "weights" },
      scene.wires.map((wire) => drawWeight(wire, look)),
    ),
    h(
      "g",
      { key: "pulses" },
      scene.wires.map((wire) => drawPulse(wire, frame)),
    ),
  );
}

/** @param {Column} column @param {number} index @param {Look} look */
function drawColumn({ name, box, ids, lettering }, index, { editable }) {
  const width = box.right - box.left;
  const controls = {
    role: "button",
    tabindex: 0,
    "aria-label": `${name}: select its ${ids.length}`,
  };
  return h(
    "g",
    { transform: `translate(${box.left} ${box.top})` },
    h("rect", { class: "column", width, height: box.bottom - box.top, rx: 14 }),
    h(
      "g",
      { class: "heading", "data-part": "heading", "data-column": index, ...(editable && controls) },
      editable && h("rect", { class: "hit", width, height: 36 * lettering, rx: 14 }),
      h("text", { x: width / 2, y: 24 * lettering, "font-size": 13.5 * lettering }, name),
    ),
  );
}
