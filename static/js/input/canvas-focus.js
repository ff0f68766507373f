// Keys act on the selection, so the focus on the canvas must not suggest anything else. It stays
// on a part that the user has just gone to, and otherwise goes with the selection.

import { isDelay, sourceOf } from "../document/delays.js";
import { sameWire } from "../document/network.js";
import { partAt } from "../gestures/choose.js";
import { aimWiring } from "../gestures/wiring.js";
import { findIn } from "../ui/dom.js";

/** @import { Part } from "../gestures/choose.js" */
/** @import { Workspace } from "../state/workspace.js" */

export class CanvasFocus {
  #app;
  #canvas;
  /**
   * The part that last had the focus. A dialog or field that closes hands it back there.
   * @type {EventTarget | null}
   */
  #last = null;
  #tabbing = false;
  /** Whether the user has gone to that part since the selection last changed. */
  #reached = false;
  /** Whether that was by keyboard, and no command has been given since. */
  #offered = false;

  /** @param {HTMLElement} root @param {Workspace} app @param {AbortSignal} signal */
  constructor(root, app, signal) {
    this.#app = app;
    this.#canvas = findIn(root, ".canvas", SVGSVGElement);
    const options = { capture: true, signal };
    root.addEventListener("keydown", ({ key }) => (this.#tabbing = key === "Tab"), options);
    root.addEventListener("keyup", () => (this.#tabbing = false), options);
    root.addEventListener("focusin", (event) => this.#arrive(event), { signal });
    app.store.watch(
      () => [app.selection.parts, app.doc.key],
      () => (this.#reached = this.#offered = false),
    );
    app.browser.focus.afterDrawing(() => this.#followSelection());
  }

  /** Tabbing to a part and giving a command selects it first. @param {Part} part */
  adopt(part) {
    if (!this.#offered || isSelected(this.#app, part)) return;
    const wires = wiresOf(part);
    this.#app.selection.select(
      wires ? { wires } : { nodes: part.ids, annotation: part.annotation },
    );
  }

  /** Keeps the place in the tab order, though the part is not selected. */
  stay() {
    this.#reached = true;
  }

  /** @param {FocusEvent} event */
  #arrive({ target }) {
    const app = this.#app;
    const part = partAt(app, target);
    if (!part || (target === this.#last && !this.#tabbing)) return;
    this.#last = target;
    this.#reached = true;
    this.#offered = /** @type {Element} */ (target).matches(":focus-visible");
    if (!this.#offered) return;
    const { wireDraft } = app.drafts.state;
    if (wireDraft && part.name === "body") aimWiring(app, wireDraft, part.ids[0], null);
    if (part.name === "body") app.camera.reveal(part.ids);
    app.selection.pointAt(part.wire, part.name === "body" ? part.ids[0] : null);
  }

  #followSelection() {
    const { nodes, wires } = this.#app.selection.parts;
    if (this.#reached || nodes.length + wires.length === 0) return;
    const active = document.activeElement;
    const part = this.#canvas.contains(active) && partAt(this.#app, active);
    if (!part || isSelected(this.#app, part)) return;

    const kind = isDelay(wires[0]?.from ?? "") ? "[data-delayed]" : ":not([data-delayed])";
    const selector =
      nodes.length > 0
        ? `[data-part=body][data-id="${CSS.escape(nodes[0])}"]`
        : `[data-part=weight][data-from="${CSS.escape(sourceOf(wires[0].from))}"][data-to="${CSS.escape(wires[0].to)}"]${kind}`;
    const selected = this.#canvas.querySelector(`${selector}[tabindex]`);
    this.#last = selected;
    (selected instanceof SVGElement ? selected : this.#canvas).focus({ preventScroll: true });
  }
}

/** @param {Workspace} app @param {Part} part */
export function isSelected(app, part) {
  const selection = app.selection.parts;
  if (part.annotation !== undefined) return selection.annotation === part.annotation;
  const [wire] = wiresOf(part) ?? [];
  if (wire) return selection.wires.some((other) => sameWire(other, wire));
  return part.ids.every((id) => selection.nodes.includes(id));
}

/** @param {Part} part */
function wiresOf({ wire, held }) {
  return wire ? [wire] : held;
}
