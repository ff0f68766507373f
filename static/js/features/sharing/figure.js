// The current step as a picture that stands alone: always light, with every style written out
// as an attribute, because programs other than browsers know little CSS.

import { detailsOf } from "../../canvas/details.js";
import { drawNetwork } from "../../canvas/drawing.js";
import { drawHeadings, headingsOf } from "../../canvas/headings.js";
import { titleOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { ACTUAL_SIZE, projectionOf } from "../../layout/camera.js";
import { fit } from "../../layout/fit.js";
import { FIGURE_FORMAT } from "../../layout/format.js";
import { grow } from "../../layout/geometry.js";
import { sceneOf } from "../../layout/scene.js";
import { widthOfText } from "../../layout/text.js";
import { captionOf } from "../../playback/sentences.js";
import { h, render } from "../../ui/dom.js";
import { FONT_FAMILY, XLINK, svgText, writeStyles } from "../../ui/svg-file.js";

/** @import { Setting } from "../../canvas/drawing.js" */
/** @import { Maps } from "../../canvas/surface.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Frame } from "../../playback/frame.js" */
/** @import { Services } from "../../playback/services.js" */

const LARGE_PAGE = { left: 0, top: 0, right: 1400, bottom: 900 };
const MARGIN = 12;
const CAPTION_SIZE = 17;
const PNG_SCALE = 2;
const MAX_PNG_SIDE = 6000;
const BITMAP_SCALE = 3;
const MAX_BITMAP_SIDE = 1500;

/**
 * @typedef {{network: Network, frame: Frame, sentence: Services["tracer"]["sentence"],
 *   maps: Maps, captioned: boolean}} Figure
 */

/**
 * @param {Services} app @param {Element} parent Inside the editor, so that its styles apply.
 * @param {Figure} figure
 */
export async function figureSvg(app, parent, figure) {
  const { svg, bitmaps } = drawFigure(app, parent, figure);
  await Promise.all(bitmaps.map(sharpen));
  return svgText(svg);
}

/** @param {Services} app @param {Element} parent @param {Figure} figure */
function drawFigure({ selection }, parent, figure) {
  const { network, frame, captioned } = figure;
  const sentence = captionOf(frame, frame.trace ? figure.sentence : []);

  const holder = document.createElement("div");
  holder.className = "figure-holder";
  parent.append(holder);
  try {
    const drawing = drawForPrint(figure, selection.parts.nodes[0] ?? null);
    render(holder, h("svg", {}, drawing));
    const svg = /** @type {SVGSVGElement} */ (holder.firstChild);
    const { x, y, width, height } = svg.getBBox();
    const box = grow(
      { left: x, top: y, right: x + Math.max(width, 240), bottom: y + height },
      MARGIN,
    );

    const size = Math.max(CAPTION_SIZE, width / 70);
    const lines = captioned ? wrap(sentence, (box.right - box.left - 2 * MARGIN) / size) : [];
    const caption = lines.map((line, index) =>
      h("text", { x, y: box.bottom + size * (1.1 + 1.35 * index), "font-size": size }, line),
    );
    const page = {
      x: Math.floor(box.left),
      y: Math.floor(box.top),
      width: Math.ceil(box.right - box.left),
      height: Math.ceil(
        box.bottom - box.top + (lines.length && size * (1.35 * lines.length + 0.6)),
      ),
    };
    const attributes = {
      viewBox: Object.values(page).join(" "),
      width: page.width,
      height: page.height,
      "font-family": FONT_FAMILY,
    };
    render(
      holder,
      h(
        "svg",
        attributes,
        h("title", {}, titleOf(network)),
        h("desc", {}, sentence),
        figure.maps && drawMapOutlines(),
        h("rect", { ...page, fill: "white" }),
        drawing,
        caption,
      ),
    );
    const bitmaps = [...svg.querySelectorAll("image")].filter(
      (image) => !image.matches(".map-thumbnail"),
    );
    for (const map of svg.querySelectorAll(".map-thumbnail")) {
      map.setAttribute("clip-path", `url(#${map.matches(".round") ? "round" : "rounded"})`);
    }
    writeStyles(svg);
    return { svg, bitmaps };
  } finally {
    holder.remove();
  }
}

function drawMapOutlines() {
  const units = { clipPathUnits: "objectBoundingBox" };
  return h(
    "defs",
    {},
    h("clipPath", { id: "round", ...units }, h("circle", { cx: 0.5, cy: 0.5, r: 0.5 })),
    h("clipPath", { id: "rounded", ...units }, h("rect", { width: 1, height: 1, rx: 0.14 })),
  );
}

/** With every detail, unless it is too large for that. @param {Figure} figure @param {string | null} focus */
function drawForPrint({ network, frame, maps }, focus) {
  const format = FIGURE_FORMAT;
  const large = wiringOf(network).cells.size > 0;
  const projection = large ? projectionOf(fit(network, LARGE_PAGE, format, 1), 1) : ACTUAL_SIZE;
  const scene = sceneOf(network, projection, null, focus);
  const pointing = { selection: null, highlight: null, hovered: null };
  /** @type {Setting} */
  const setting = { mode: "figure", format, magnification: 1, maps, offers: [], ...pointing };
  const details = detailsOf(scene, frame, setting);
  const { extent } = details;
  const headings = headingsOf(network, scene, extent, false);
  const controls = { editable: false, steppers: false };
  return h(
    "g",
    { class: "network" },
    drawHeadings(network, headings, extent.top - format.headingHeight, controls),
    drawNetwork(scene, frame, setting, details),
  );
}

/** @param {string} svg @returns {Promise<Blob>} */
export async function figurePng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** @param {string} text @param {number} ems The width of a line. */
function wrap(text, ems) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOfText(longer) <= ems) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Enlarges a bitmap, each pixel to a block. Most programs blur one that they must enlarge
 * themselves, whatever the file asks of them.
 * @param {SVGImageElement} element
 */
async function sharpen(element) {
  const image = Object.assign(new Image(), { src: element.href.baseVal });
  await image.decode();
  const [width, height] = [
    [image.width, element.width.baseVal.value],
    [image.height, element.height.baseVal.value],
  ].map(
    ([pixels, side]) => pixels * Math.ceil(Math.min(BITMAP_SCALE * side, MAX_BITMAP_SIDE) / pixels),
  );
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.imageSmoothingEnabled = false;
  context.drawImage(image, 0, 0, width, height);
  element.setAttributeNS(XLINK, "xlink:href", canvas.toDataURL());
  // Browsers read this, and other programs the attribute.
  element.style.imageRendering = "pixelated";
  element.setAttribute("image-rendering", "optimizeSpeed");
}
