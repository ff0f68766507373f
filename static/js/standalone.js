// Puts together the page that plays by itself: the editor's player, fed by recorded traces.

import { mountSurface } from "./canvas/surface.js";
import { fromJson } from "./document/file.js";
import { rowOf } from "./document/network.js";
import { readTrace } from "./document/trace.js";
import { showView } from "./features/sharing/shared-view.js";
import { wheel } from "./gestures/panning.js";
import { PointerTracker, pointerOf } from "./gestures/pointer.js";
import { pressAsReader, reading } from "./gestures/reading.js";
import { Player } from "./playback/player.js";
import { drawOverlays, expireNotices } from "./shell/overlays.js";
import { drawPlayerBar } from "./shell/player-bar.js";
import { drawReader } from "./shell/reader-bars.js";
import { Store } from "./state/store.js";
import { byId } from "./ui/dom.js";
import { drawOnChange } from "./ui/drawing-loop.js";

/** @import { NetworkJson } from "./document/file.js" */
/** @import { Curve, TraceJson } from "./document/trace.js" */
/** @import { SharedView } from "./features/sharing/shared-view.js" */

/**
 * @type {{network: NetworkJson, inputs: number[][],
 *   view: SharedView,
 *   traces: TraceJson[], curves: Curve[]}}
 */
const recording = JSON.parse(byId("recording", HTMLScriptElement).text);
const traces = new Map(recording.inputs.map((row, index) => [row.join(), recording.traces[index]]));

const store = new Store();
const player = new Player(store);
store.subscribe(({ network }, before) => {
  if (network === before.network) return;
  const trace = traces.get(rowOf(network).join());
  if (trace) return store.set({ trace: readTrace(network, trace, recording.curves), stale: false });
  queueMicrotask(() => {
    store.undo();
    store.set({ notice: { text: "This page holds only its cases. Pick one of those." } });
  });
});
store.set({ mode: "read", sheetOpen: innerWidth >= 1000 });
store.open(fromJson(recording.network));

const svg = byId("canvas", SVGSVGElement);
/** @param {EventTarget | null} target */
const nodeAt = (target) =>
  /** @type {Element} */ (target).closest("[data-id]")?.getAttribute("data-id") ?? undefined;
new PointerTracker(store, svg).listen(svg, ({ target }, start) =>
  reading(store, start, nodeAt(target)),
);
// Plain scrolling belongs to the page that this one is set in.
svg.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  wheel(store, event, pointerOf(store, svg, event).screen);
});
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || target instanceof HTMLSelectElement || event.altKey) return;
  if (key === "ArrowRight" || key === "PageDown") player.stepForward();
  else if (key === "ArrowLeft" || key === "PageUp") player.stepBack();
  else if ((key === "Enter" || key === " ") && nodeAt(target)) pressAsReader(store, nodeAt(target));
  else if (key === " " && target === document.body) player.toggle();
  else return;
  event.preventDefault();
});

expireNotices(store);
const drawSurface = mountSurface(store);
drawOnChange(store, (state) => {
  drawSurface(state);
  drawReader(store);
  drawPlayerBar({ store, player });
  drawOverlays(store);
});
showView(store, { ...recording.view, area: undefined });
