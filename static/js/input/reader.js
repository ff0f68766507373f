// The pointer and keys of the page that plays by itself.

import { flipSwitch } from "../document/edits.js";
import { goBack, goOn } from "../features/presenting/walk.js";
import { wheel } from "../gestures/panning.js";
import { PointerTracker, pointerOf } from "../gestures/pointer.js";
import { pressAsReader, reading } from "../gestures/reading.js";
import { findIn } from "../ui/dom.js";
import { listenToClicker } from "./clicker.js";

/** @import { Services } from "../playback/services.js" */

/** @param {HTMLElement} root @param {Services} app @param {AbortSignal} signal */
export function listenAsReader(root, app, signal) {
  const { player } = app;
  const svg = findIn(root, ".canvas", SVGSVGElement);
  new PointerTracker(app, root, svg, signal).listen(svg, ({ target }, start) =>
    reading(app, start, nodeIdAt(app, target)),
  );

  // Plain scrolling belongs to the page that this one is set in.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    wheel(app, event, pointerOf(app, svg, event).screen);
  });

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key } = event;
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || target instanceof HTMLSelectElement || event.altKey) return;
    const id = nodeIdAt(app, target);
    const onControl = target.matches("button, input, [tabindex='0']");
    if (key === "ArrowRight") goOn(app);
    else if (key === "ArrowLeft") goBack(app);
    else if ((key === "Enter" || key === " ") && id) pressAsReader(app, id);
    else if (key === " " && !onControl) player.toggle();
    else return;
    event.preventDefault();
  }
  root.addEventListener("keydown", onKeyDown, { signal });
  listenToClicker(root, app, signal);
}

/**
 * A switch whose other setting was not recorded is not there to be pressed.
 * @param {Services} app @param {EventTarget | null} target
 */
function nodeIdAt({ client, doc: { network } }, target) {
  const id = /** @type {Element} */ (target).closest("[data-id]")?.getAttribute("data-id");
  const input = network.inputs.find((one) => one.id === id && one.switch);
  return input && !client.canCompute(flipSwitch(network, input.id)) ? undefined : (id ?? undefined);
}
