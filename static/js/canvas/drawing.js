// A scene and a frame as SVG. Pure, so the editor, thumbnails and figures all share it.

import { h } from "../dom/view.js";
import { centreOf } from "../model/geometry.js";
import { wireKey } from "../model/network.js";
import { countOf } from "../model/numbers.js";
import { drawNode } from "./nodes.js";
import { drawPulse, drawWeight, drawWire } from "./wires.js";

/** @import { Wire } from "../model/network.js" */
/** @import { Band, Column, Scene } from "../model/scene.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { Selection, State } from "../state/store.js" */

/** @typedef {State["mode"] | "figure"} Mode */

/**
 * @typedef {object} Look What all the parts of one drawing need to know.
 * @property {Frame} frame
 * @property {Set<string>} nodes The selected ones.
 * @property {Set<string>} wires The selected ones, by key.
 * @property {Wire | null} highlight
 * @property {ReadonlyMap<string, string> | null} [maps] Pictures that neurons wear.
 * @property {Mode} mode
 * @property {boolean} editable Whether there are ports, and weights to take hold of.
 * @property {boolean} crowded Too many wires for each to be a tab stop.
 */

const MOST_TAB_STOPS = 24;

/**
 * @param {Scene} scene @param {Frame} frame
 * @param {{mode: Mode, selection: Selection | null, highlight: Wire | null, maps?: Look["maps"]}} options
 */
export function drawNetwork(scene, frame, { mode, selection, highlight, maps }) {
  /** @type {Look} */
  const look = {
    frame,
    nodes: new Set(selection?.nodes),
    wires: new Set(selection?.wires.slice(0, 1000).map(wireKey)),
    highlight,
    mode,
    maps,
    editable: mode === "edit",
    crowded: scene.wires.length > MOST_TAB_STOPS,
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
function drawColumn({ name, box, ids }, index, { editable }) {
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
      editable && h("rect", { class: "hit", width, height: 36, rx: 14 }),
      h("text", { x: width / 2, y: 24 }, name),
    ),
  );
}

/** @param {Band} band @param {Frame} frame */
function drawBand({ start, end, count, to }, frame) {
  const middle = (start.right + end.left) / 2;
  const outline =
    `M${start.right} ${start.top}C${middle} ${start.top} ${middle} ${end.top} ${end.left} ${end.top}` +
    `V${end.bottom}C${middle} ${end.bottom} ${middle} ${start.bottom} ${start.right} ${start.bottom}Z`;
  const active = !frame.finished && frame.step.layer === to;
  const y = (centreOf(start).y + centreOf(end).y) / 2;
  const size = Math.max(14, (end.left - start.right) / 16);
  return h(
    "g",
    { class: ["band", active && "active"] },
    h("path", { d: outline }),
    h("text", { x: middle, y, "font-size": size }, countOf(count, "wire")),
  );
}
