import { viewOf } from "../canvas/surface.js";
import { nodesOf, sameWire } from "../document/network.js";
import { boxOf } from "../layout/bodies.js";
import { addNode } from "../layout/build.js";
import { CONSTANT } from "../layout/extras.js";
import { boxBetween, centreOf, contains, overlap } from "../layout/geometry.js";
import { addAndSelect } from "../state/commands.js";
import { panning } from "./panning.js";
import { finishWiring } from "./wiring.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Services } from "../playback/services.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */
import { hides } from "../state/selectors.js";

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
 * @param {Services} app @param {Pointer} start @returns {Gesture}
 */
export function selecting(app, start) {
  const { wireDraft } = app.drafts.state;
  const selection = app.selection.parts;
  // As it was at the press, since the weights on show change with the selection.
  const view = viewOf(app);
  const pans = panning(app, start);
  /** @type {boolean | undefined} */
  let boxing;
  return {
    drag(pointer) {
      boxing ??= !start.touch || pointer.time - start.time > HOLD_TIME;
      if (!boxing) return pans.drag?.(pointer);
      app.drafts.set({ marquee: boxBetween(start.canvas, pointer.canvas) });
      if (wireDraft) return;
      const { nodes, wires } = within(view, boxBetween(start.drawing, pointer.drawing));
      const kept = start.shiftKey ? selection.nodes : [];
      app.selection.select({ nodes: [...new Set([...kept, ...nodes])], wires });
    },
    drop(pointer) {
      if (!wireDraft) return;
      if (!boxing) return app.drafts.set({ wireDraft });
      finishWiring(app, wireDraft, within(view, boxBetween(start.drawing, pointer.drawing)).nodes);
    },
    tap() {
      app.drafts.set({ wireDraft: null });
      if (!wireDraft && !start.shiftKey) app.selection.clear();
    },
    doubleTap({ canvas, shiftKey }) {
      if (hides(app, "tools")) return;
      const kind = shiftKey ? "input" : "neuron";
      addAndSelect(app, (network) => addNode(network, kind, canvas), false);
    },
  };
}

/**
 * The nodes that a box touches; if none, the weights in it.
 * @param {ReturnType<typeof viewOf>} view @param {Box} box In the drawing.
 */
function within({ scene, frame, details }, box) {
  const ids = [...nodesOf(frame.network).keys()];
  const nodes = ids.filter((id) => overlap(box, boxOf(scene.bodies.of(id))));
  const wires = [...(nodes.length > 0 ? [] : details.weights)]
    .filter(([{ from }, label]) => from !== CONSTANT && contains(box, centreOf(label.box)))
    .map(([{ from, to }]) => ({ from, to }));
  return { nodes, wires };
}
