// Connects the pointer, on the canvas and the palette, to the gestures.

import { wireKey } from "../document/network.js";
import { gestureFor, partAt } from "../gestures/choose.js";
import { panning, wheel } from "../gestures/panning.js";
import { placing } from "../gestures/placing.js";
import { PointerTracker, pointerOf } from "../gestures/pointer.js";
import { aimWiringAt } from "../gestures/wiring.js";
import { findIn } from "../ui/dom.js";

/** @import { Workspace } from "../state/workspace.js" */

/** @typedef {{down: boolean, panned: boolean}} SpaceBar Held, it pans; tapped, it plays. */

/**
 * @param {HTMLElement} root @param {Workspace} app
 * @param {SpaceBar} space @param {AbortSignal} signal
 */
export function listenToPointer(root, app, space, signal) {
  const svg = findIn(root, ".canvas", SVGSVGElement);
  const tracker = new PointerTracker(app, root, svg, signal);

  tracker.listen(svg, (event, start) => {
    space.panned ||= space.down;
    if (event.button !== 0 || space.down) return panning(app, start);
    return gestureFor(app, partAt(app, event.target), start);
  });
  tracker.listen(findIn(root, ".tools", HTMLElement), ({ target, button }) => {
    const name = /** @type {Element} */ (target).closest("button")?.dataset.action ?? "";
    if (button !== 0 || !["addInput", "addNeuron"].includes(name)) return null;
    return placing(app, name === "addInput" ? "input" : "neuron");
  });

  svg.addEventListener("pointermove", (event) => {
    if (tracker.dragging || event.pointerType === "touch") return;
    const { wireDraft } = app.drafts.state;
    const { highlight } = app.selection.state;
    if (wireDraft) return aimWiringAt(app, wireDraft, pointerOf(app, svg, event).canvas);
    const wire = partAt(app, event.target)?.wire ?? null;
    if ((wire && wireKey(wire)) !== (highlight && wireKey(highlight))) app.selection.pointAt(wire);
  });
  svg.addEventListener("pointerleave", () => app.selection.pointAt(null));
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      wheel(app, event, pointerOf(app, svg, event).screen);
    },
    { passive: false },
  );
  svg.addEventListener("contextmenu", (event) => event.preventDefault());
  // The click that follows a tap would take the focus from a field that the tap has opened.
  svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  return tracker;
}
