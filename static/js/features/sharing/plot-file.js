// A plot as a picture that stands alone: always light, on white, with its key and its axes' names.

import { h, render } from "../../ui/dom.js";
import { FONT_FAMILY, svgText, writeStyles } from "../../ui/svg-file.js";
import { figurePng } from "./figure.js";

/** @import { Workspace } from "../../state/workspace.js" */
/** @import { VNode } from "../../ui/dom.js" */

/** @typedef {{drawing: VNode, title: string, name: string}} PlotFile */

const MARGIN = 12;

/**
 * @param {Workspace} app @param {PlotFile} plot @param {"svg" | "png"} format
 * @param {Element} parent Inside the editor, so that its styles apply.
 */
export async function downloadPlot({ browser }, plot, format, parent) {
  const svg = plotSvg(plot, parent);
  const blob = format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await figurePng(svg);
  browser.download(blob, `${plot.name}.${format}`);
}

/** @param {PlotFile} plot @param {Element} parent */
function plotSvg({ drawing, title }, parent) {
  const holder = Object.assign(document.createElement("div"), { className: "figure-holder" });
  parent.append(holder);
  try {
    render(holder, drawing);
    const marks = drawing.tag === "svg" ? drawing.children : traced(holder.children[0]);
    const contents = h("g", {}, marks);
    const props = { key: "file", class: drawing.tag === "svg" && drawing.props.class };
    render(holder, h("svg", props, contents));
    const svg = /** @type {SVGSVGElement} */ (holder.firstChild);
    const box = svg.getBBox();
    const [x, y] = [box.x, box.y].map((edge) => Math.floor(edge) - MARGIN);
    const [width, height] = [box.width, box.height].map((side) => Math.ceil(side) + 2 * MARGIN);
    const page = { viewBox: `${x} ${y} ${width} ${height}`, width, height };
    render(
      holder,
      h(
        "svg",
        { ...props, ...page, "font-family": FONT_FAMILY },
        h("title", {}, title),
        h("rect", { x, y, width, height, fill: "white" }),
        contents,
      ),
    );
    writeStyles(svg);
    svg.removeAttribute("class");
    return svgText(svg);
  } finally {
    holder.remove();
  }
}

/** The boxes and words of a chart that is laid out in HTML, as shapes. @param {Element} chart */
function traced(chart) {
  return [...chart.querySelectorAll("*")].flatMap((element) => {
    const { backgroundColor, color, fontSize, fontWeight } = getComputedStyle(element);
    const { x, y, width, height } = element.getBoundingClientRect();
    const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
    const lines = [...element.childNodes].flatMap((node) =>
      node instanceof Text ? linesOf(node) : [],
    );
    const painted = backgroundColor !== "rgba(0, 0, 0, 0)";
    return [
      ...(painted ? [h("rect", { x, y, width, height, fill: backgroundColor })] : []),
      ...lines.map(({ text, box }) =>
        h("text", { x: box.left, y: box.top + 0.8 * box.height, style }, text),
      ),
    ];
  });
}

/** As the browser has wrapped it, each with the box of its first word. @param {Text} node */
function linesOf(node) {
  /** @type {{text: string, box: DOMRect}[]} */
  const lines = [];
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const [box, last] = [range.getBoundingClientRect(), lines.at(-1)];
    if (last?.box.top === box.top) last.text += ` ${word}`;
    else lines.push({ text: word, box });
  }
  return lines;
}
