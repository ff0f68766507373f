// Enlarging a plot. Every plot in the panel is given its button here, so none needs code of its own,
// and the dialog shows whatever the panel draws for it now, so it stays live.

import { sameItems } from "../document/memo.js";
import { downloadPlot } from "../features/sharing/plot-file.js";
import { drawRun } from "../features/training/bar.js";
import { h } from "../ui/dom.js";
import { note } from "../ui/parts.js";
import { redrawn, sizeOfPlot } from "../ui/plot.js";

/** @import { App } from "../app.js" */
/** @import { Child, VNode } from "../ui/dom.js" */
/** @import { DialogContents } from "./dialog.js" */

/** The classes that mark a plot, each with a title for one that has no label. */
const PLOTS = { plot: "Plot", "gradient-bars": "Gradient by layer" };
const WITHOUT_PLOTS = /^(table|select|svg|math|button|p)$/;
const MAX_WIDTH = 1100;
const MAX_ZOOM = 2.2;
// The width of a chart that is laid out in HTML.
const CHART_WIDTH = 400;

const ICON = h(
  "svg",
  { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true },
  h("path", { d: "M11.5 4H16v4.5M16 4l-4.5 4.5M8.5 16H4v-4.5M4 16l4.5-4.5" }),
);

/** @param {App} app @param {Child[]} panel */
export function withEnlargeButtons({ shell }, panel) {
  const names = { "aria-label": "Enlarge the plot", title: "Enlarge or download" };
  return mapPlots(panel, (drawing, id) => {
    const onclick = () => shell.openDialog("plot", id);
    return h(
      "div",
      { key: drawing.props.key, class: "plot-frame" },
      drawing,
      h("button", { type: "button", class: "plain enlarge", ...names, onclick }, ICON),
    );
  });
}

/** @param {App} app @param {Child[]} panel @returns {DialogContents} */
export function plot(app, panel) {
  const { dialog, sizes } = app.shell.state;
  const small = findPlot(panel, dialog?.plot);
  if (!small) return { title: "Plot", body: note("There is nothing to plot at the moment.") };

  const narrow = sizes.editor.width < 760;
  const width = Math.min(sizes.editor.width - (narrow ? 44 : 70), MAX_WIDTH);
  const height = Math.max(sizes.editor.height - (narrow ? 160 : 112), 240);
  const textZoom = narrow || height < 500 ? 1 : 1.2;
  const drawing = redrawn(small, { width: width / textZoom, height: height / textZoom });
  const size = drawing.tag === "svg" ? sizeOfPlot(drawing) : { width: CHART_WIDTH, height: 0 };
  const zoom = Math.max(1, Math.min(MAX_ZOOM, width / size.width, height / size.height));
  const style = { "--width": `${size.width}px`, "--zoom": String(zoom) };

  const title = String(drawing.props["aria-label"] ?? titleOf(drawing));
  const file = { drawing, title, name: String(drawing.props.key ?? "plot") };
  /** @param {"svg" | "png"} format */
  function download(format) {
    const label = format.toUpperCase();
    /** @param {{currentTarget: Element}} event */
    const onclick = ({ currentTarget }) =>
      downloadPlot(app, file, format, /** @type {Element} */ (currentTarget.closest("dialog")));
    const names = { "aria-label": `Download ${label}`, title: `Download ${label}` };
    return h("button", { type: "button", ...names, onclick }, label);
  }
  const run = app.shell.showsTab("train") && drawRun(app);
  return {
    title,
    tools: h("div", { class: "plot-tools" }, run, download("svg"), download("png")),
    body: h("div", { class: "enlarged", style }, drawing),
  };
}

/** Undefined for anything but a plot. @param {VNode} vnode */
function titleOf({ props }) {
  const classes = [props.class].flat();
  return Object.entries(PLOTS).find(([name]) => classes.includes(name))?.[1];
}

/** @param {Child[]} panel @param {string | undefined} wanted */
function findPlot(panel, wanted) {
  /** @type {Map<string | undefined, VNode>} */
  const plots = new Map();
  mapPlots(panel, (drawing, id) => {
    plots.set(id, drawing);
    return drawing;
  });
  return plots.get(wanted);
}

/**
 * Replaces each plot. Its id is its key and, where plots share one or have none, its turn.
 * @param {Child[]} panel @param {(drawing: VNode, id: string) => VNode} replace
 */
function mapPlots(panel, replace) {
  /** @type {Map<unknown, number>} */
  const turns = new Map();
  /** @type {(vnode: VNode) => VNode} */
  function visit(vnode) {
    const { tag, props } = vnode;
    if (props.class && titleOf(vnode)) {
      const turn = turns.get(props.key) ?? 0;
      turns.set(props.key, turn + 1);
      return replace(vnode, `${props.key} ${turn}`);
    }
    if (WITHOUT_PLOTS.test(tag)) return vnode;
    const children = vnode.children.map((one) => (typeof one === "string" ? one : visit(one)));
    return sameItems(children, vnode.children) ? vnode : { ...vnode, children };
  }
  return panel.map((child) => (child && typeof child === "object" ? visit(child) : child));
}
