// The current step as a picture that stands alone: always light, with every style written out
// as an attribute, because programs other than browsers know little CSS.

import { drawNetwork } from "../../canvas/drawing.js";
import { widthOfText } from "../../layout/text.js";
import { titleOf } from "../../document/network.js";
import { grow } from "../../layout/geometry.js";
import { sceneOf } from "../../layout/scene.js";
import { plainText } from "../../playback/sentences.js";
import { h, render } from "../../ui/dom.js";

/** @import { Maps } from "../../canvas/surface.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Frame } from "../../playback/frame.js" */
/** @import { Services } from "../../playback/services.js" */

const MARGIN = 12;
const CAPTION_SIZE = 17;
const PNG_SCALE = 2;
const MAX_PNG_SIDE = 6000;
const BITMAP_SCALE = 3;
const MAX_BITMAP_SIDE = 1500;
const XLINK = "http://www.w3.org/1999/xlink";

const SHAPE_STYLES = ["stroke-width", "stroke-dasharray", "stroke-linecap"];
const TEXT_STYLES = ["font-size", "text-anchor"];

/**
 * @typedef {{network: Network, frame: Frame, sentence: Services["tracer"]["sentence"],
 *   maps: Maps, captioned: boolean}} Figure
 */

/**
 * @param {Services} app @param {Element} parent Inside the editor, so that its styles apply.
 * @param {Figure} figure
 */
export async function figureSvg(app, parent, figure) {
  const svg = drawFigure(app, parent, figure);
  await Promise.all([...svg.querySelectorAll("image")].map(sharpen));
  // XML has no way to write these characters.
  const text = new XMLSerializer().serializeToString(svg).toWellFormed();
  return text.replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

/** @param {Services} app @param {Element} parent @param {Figure} figure */
function drawFigure({ selection }, parent, figure) {
  const { network, frame, maps, captioned } = figure;
  const scene = sceneOf(network, null, selection.parts.nodes[0] ?? null);
  const sentence = plainText(frame.trace ? figure.sentence : []);

  const holder = document.createElement("div");
  holder.className = "figure-holder";
  parent.append(holder);
  try {
    const drawing = drawNetwork(scene, frame, {
      mode: "figure",
      selection: null,
      highlight: null,
      maps,
    });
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
      "font-family": "Inter, Helvetica, Arial, 'DejaVu Sans', sans-serif",
    };
    render(
      holder,
      h(
        "svg",
        attributes,
        h("title", {}, titleOf(network)),
        h("desc", {}, sentence),
        h("rect", { ...page, fill: "white" }),
        drawing,
        caption,
      ),
    );
    writeStyles(svg);
    return svg;
  } finally {
    holder.remove();
  }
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

/** @param {SVGSVGElement} svg */
function writeStyles(svg) {
  const elements = [...svg.querySelectorAll("*")];
  const styles = elements.map(stylesOf);
  elements.forEach((element, index) => {
    for (const { name, value } of [...element.attributes]) {
      if (/^(class|role|data-.*|aria-.*|href)$/.test(name)) element.removeAttribute(name);
      if (name === "href") element.setAttributeNS(XLINK, "xlink:href", value);
    }
    for (const [name, value] of styles[index]) element.setAttribute(name, value);
  });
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
}

/** @param {Element} element @returns {[string, string][]} */
function stylesOf(element) {
  const style = getComputedStyle(element);
  /** @type {(names: string[]) => [string, string][]} */
  const plain = (names) =>
    names.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]);
  /** @type {(name: "fill" | "stroke") => [string, string][]} */
  const paint = (name) => {
    const [red, green, blue, alpha = 1] = style[name].match(/[\d.]+/g)?.map(Number) ?? [];
    if (red === undefined) return [[name, "none"]];
    const hex = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
    const opacity = alpha * Number(style.getPropertyValue(`${name}-opacity`));
    return [[name, `#${hex}`], ...(opacity < 1 ? [pair(`${name}-opacity`, opacity)] : [])];
  };

  if (element.matches("g")) return style.opacity === "1" ? [] : plain(["opacity"]);
  if (element.matches("image")) return [pair("image-rendering", "optimizeSpeed")];
  if (element.matches("text")) {
    const weight = pair("font-weight", Number(style.fontWeight) > 500 ? "bold" : "normal");
    return [...paint("fill"), ...plain(TEXT_STYLES), weight];
  }
  if (!element.matches("path, rect, circle")) return [];
  return [
    ...paint("fill"),
    ...paint("stroke"),
    ...(style.stroke === "none" ? [] : plain(SHAPE_STYLES)),
  ];
}

/** @param {string} name @param {string | number} value @returns {[string, string]} */
function pair(name, value) {
  return [name, String(value)];
}
