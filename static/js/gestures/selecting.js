import { sameWire } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { addNode } from "../layout/build.js";
import { bodyOf, boxBetween, contains, overlap } from "../layout/geometry.js";
import { addAndSelect } from "../state/commands.js";
import { visibleScene } from "../state/selectors.js";
import { panning } from "./panning.js";
import { finishWiring } from "./wiring.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const HOLD_TIME = 450;

/** @param {Workspace} app @param {string[]} ids @param {boolean} toggle */
export function selectNodes(app, ids, toggle) {
  const { nodes, wires } = app.selection.parts;
  if (!toggle) return app.selection.select({ nodes: ids });
  const given = new Set(ids);
  const others = nodes.filter((id) => !given.has(id));
  const had = nodes.length - others.length === ids.length;
  app.selection.select({ nodes: had ? others : [...others, ...ids], wires });
}

/** @param {Workspace} app @param {Wire} wire @param {boolean} toggle */
export function selectWire(app, wire, toggle) {
  const { nodes, wires } = app.selection.parts;
  if (!toggle) return app.selection.select({ wires: [wire] });
  const others = wires.filter((other) => !sameWire(other, wire));
  app.selection.select({ nodes, wires: others.length < wires.length ? others : [...wires, wire] });
}

/**
 * A press on empty canvas. A finger pans, unless it is held still first.
 * @param {Workspace} app @param {Pointer} start @returns {Gesture}
 */
export function selecting(app, start) {
  const { wireDraft } = app.drafts.state;
  const selection = app.selection.parts;
  const pans = panning(app, start);
  /** @type {boolean | undefined} */
  let boxing;
  return {
    drag(pointer) {
      boxing ??= !start.touch || pointer.time - start.time > HOLD_TIME;
      if (!boxing) return pans.drag?.(pointer);
      const marquee = boxBetween(start.canvas, pointer.canvas);
      app.drafts.set({ marquee });
      if (wireDraft) return;
      const { nodes, wires } = within(app, marquee);
      const kept = start.shiftKey ? selection.nodes : [];
      app.selection.select({ nodes: [...new Set([...kept, ...nodes])], wires });
    },
    drop(pointer) {
      if (!wireDraft) return;
      if (!boxing) return app.drafts.set({ wireDraft });
      finishWiring(app, wireDraft, within(app, boxBetween(start.canvas, pointer.canvas)).nodes);
    },
    tap() {
      app.drafts.set({ wireDraft: null });
      if (!wireDraft && !start.shiftKey) app.selection.clear();
    },
    doubleTap({ canvas, shiftKey }) {
      const kind = shiftKey ? "input" : "neuron";
      addAndSelect(app, (network) => addNode(network, kind, canvas), false);
    },
  };
}

/**
 * The nodes that a box touches; if none, the weights in it.
 * @param {Workspace} app @param {Box} box
 */
function within(app, box) {
  const { positions } = app.doc.network;
  const wiring = wiringOf(app.doc.network);
  const nodes = [...wiring.order.keys()].filter((id) =>
    overlap(box, bodyOf(wiring, positions, id)),
  );
  const wires = visibleScene(app)
    .wires.filter(({ label }) => nodes.length === 0 && contains(box, label.at))
    .map(({ from, to }) => ({ from, to }));
  return { nodes, wires };
}
