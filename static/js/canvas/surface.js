// The live canvas: draws the state, and measures the room that it has.

import { memo } from "../document/memo.js";
import { visibleScene } from "../state/selectors.js";
import { findIn, h } from "../ui/dom.js";
import { drawNetwork } from "./drawing.js";
import { drawPreviews } from "./previews.js";

/** @import { Parts, Wire } from "../document/network.js" */
/** @import { Camera } from "../layout/camera.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { Services } from "../playback/services.js" */
/** @import { Mode } from "../state/shell.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { VNode } from "../ui/dom.js" */
/** @import { Look } from "./drawing.js" */

/** @typedef {ReadonlyMap<string, string> | null} Maps */

const MARGIN = 14;
const DOT_SPACING = 20;

// Panning and zooming then change one attribute and compare nothing.
const drawOnce = memo(
  /** @type {(scene: Scene, frame: Frame, ...options: [Mode, Parts, Wire | null, Maps, Look["canCompute"]]) => VNode} */
  (scene, frame, mode, selection, highlight, maps, canCompute) =>
    drawNetwork(scene, frame, { mode, selection, highlight, maps, canCompute }),
);

/** @param {Services} app @param {Maps} maps */
export function drawCanvas(app, maps) {
  const { camera, tracer, shell, selection, drafts, browser } = app;
  const { x, y, zoom } = camera.current;
  const { parts, highlight } = selection.state;
  return h(
    "svg",
    {
      id: browser.idOf("canvas"),
      class: ["canvas", drafts.state.wireDraft && "wiring"],
      role: "group",
      tabindex: -1,
      "aria-label": "Network",
      "aria-busy": tracer.state.stale,
    },
    h(
      "g",
      { transform: `translate(${x} ${y}) scale(${zoom})` },
      drawOnce(
        visibleScene(app),
        tracer.frame,
        shell.state.mode,
        parts,
        highlight,
        maps,
        app.client.canCompute,
      ),
      drawPreviews(app),
    ),
  );
}

/** The dots are painted once, and only moved and stretched after that. @param {Camera} camera */
export function drawDots({ x, y, zoom }) {
  const stretch = zoom / 2 ** Math.floor(Math.log2(zoom));
  const [dx, dy] = [x, y].map(
    (offset) => (offset % (DOT_SPACING * stretch)) - 1.5 * DOT_SPACING * stretch,
  );
  const transform = `translate(${dx}px, ${dy}px) scale(${stretch})`;
  return h("div", { class: "dots", style: { transform } });
}

/**
 * Keeps the camera told of the room that it has.
 * @param {HTMLElement} root @param {Workspace} app
 * @param {AbortSignal} signal
 */
export function measureCanvas(root, { camera }, signal) {
  const svg = findIn(root, ".canvas", SVGSVGElement);
  const [above, below] = [".tools", ".player"].map((name) => findIn(root, name, HTMLElement));

  function measure() {
    const { top, width, height } = svg.getBoundingClientRect();
    const clear = {
      left: MARGIN,
      right: Math.max(width - MARGIN, 2 * MARGIN),
      top: Math.max(above.getBoundingClientRect().bottom - top, 0) + MARGIN,
      bottom: below.getBoundingClientRect().top - top - MARGIN,
    };
    clear.bottom = Math.max(clear.bottom, clear.top + 60);
    camera.resize({ width, height, clear });
  }

  const observer = new ResizeObserver(measure);
  for (const element of [svg, above, below]) observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}
