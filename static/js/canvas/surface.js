// The live canvas: draws the state, and measures the room that it has.

import { memo } from "../document/memo.js";
import { frameOf } from "../playback/frame.js";
import { cameraOf, visibleScene } from "../state/selectors.js";
import { byId, h, render } from "../ui/dom.js";
import { drawNetwork } from "./drawing.js";
import { drawPreviews } from "./previews.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { Frame } from "../playback/frame.js" */
/** @import { Selection, State, Store } from "../state/store.js" */
/** @import { VNode } from "../ui/dom.js" */

/** @typedef {ReadonlyMap<string, string> | null} Maps */

const MARGIN = 14;
const DOT_SPACING = 20;

// Panning and zooming then change one attribute and compare nothing.
const drawOnce = memo(
  /** @type {(scene: Scene, frame: Frame, ...options: [State["mode"], Selection, Wire | null, Maps]) => VNode} */
  (scene, frame, mode, selection, highlight, maps) =>
    drawNetwork(scene, frame, { mode, selection, highlight, maps }),
);

/**
 * @param {Store} store
 * @returns {(state: State, maps?: Maps) => void} Draws.
 */
export function mountSurface(store) {
  const svg = byId("canvas", SVGSVGElement);
  const dots = byId("dots", HTMLElement);
  const [above, below] = [byId("tools", HTMLElement), byId("player", HTMLElement)];

  const observer = new ResizeObserver(() => {
    const { left, top, width, height } = svg.getBoundingClientRect();
    const clear = {
      left: MARGIN,
      right: Math.max(width - MARGIN, 2 * MARGIN),
      top: Math.max(above.getBoundingClientRect().bottom - top, 0) + MARGIN,
      bottom: below.getBoundingClientRect().top - top - MARGIN,
    };
    clear.bottom = Math.max(clear.bottom, clear.top + 60);
    store.set({ viewport: { left, top, width, height, clear } });
  });
  for (const element of [svg, above, below]) observer.observe(element);

  return (state, maps = null) => {
    const { x, y, zoom } = cameraOf(state);
    render(
      svg,
      h(
        "g",
        { transform: `translate(${x} ${y}) scale(${zoom})` },
        drawOnce(
          visibleScene(state),
          frameOf(state),
          state.mode,
          state.selection,
          state.highlight,
          maps,
        ),
        drawPreviews(state),
      ),
    );
    svg.setAttribute("aria-busy", String(state.stale));
    svg.classList.toggle("wiring", state.wireDraft !== null);

    // The dots are painted once, and only moved and stretched after that.
    const stretch = zoom / 2 ** Math.floor(Math.log2(zoom));
    const [dx, dy] = [x, y].map(
      (offset) => (offset % (DOT_SPACING * stretch)) - 1.5 * DOT_SPACING * stretch,
    );
    dots.style.transform = `translate(${dx}px, ${dy}px) scale(${stretch})`;
  };
}
