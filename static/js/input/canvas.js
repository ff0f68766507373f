// Connects the pointer, on the canvas and the palette, to the gestures.

import { wireKey } from "../document/network.js";
import { gestureFor, partAt } from "../gestures/choose.js";
import { panning, wheel } from "../gestures/panning.js";
import { placing } from "../gestures/placing.js";
import { PointerTracker, pointerOf } from "../gestures/pointer.js";
import { aimWiringAt } from "../gestures/wiring.js";
import { byId } from "../ui/dom.js";

/** @import { Store } from "../state/store.js" */

/** @typedef {{down: boolean, panned: boolean}} SpaceBar Held, it pans; tapped, it plays. */

/** @param {Store} store @param {SpaceBar} space */
export function listenToPointer(store, space) {
  const svg = byId("canvas", SVGSVGElement);
  const tracker = new PointerTracker(store, svg);

  tracker.listen(svg, (event, start) => {
    space.panned ||= space.down;
    if (event.button !== 0 || space.down) return panning(store, start);
    return gestureFor(store, partAt(store, event.target), start);
  });
  tracker.listen(byId("tools", HTMLElement), ({ target, button }) => {
    const name = /** @type {Element} */ (target).closest("button")?.dataset.action ?? "";
    if (button !== 0 || !["addInput", "addNeuron"].includes(name)) return null;
    return placing(store, name === "addInput" ? "input" : "neuron");
  });

  svg.addEventListener("pointermove", (event) => {
    if (tracker.dragging || event.pointerType === "touch") return;
    const { wireDraft, highlight } = store.state;
    if (wireDraft) return aimWiringAt(store, wireDraft, pointerOf(store, svg, event).canvas);
    const wire = partAt(store, event.target)?.wire ?? null;
    if ((wire && wireKey(wire)) !== (highlight && wireKey(highlight)))
      store.set({ highlight: wire });
  });
  svg.addEventListener("pointerleave", () => store.set({ highlight: null }));
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      wheel(store, event, pointerOf(store, svg, event).screen);
    },
    { passive: false },
  );
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  // The click that follows a tap would take the focus from a field that the tap has opened.
  svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  return tracker;
}
