import { sameWire } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { addNode } from "../layout/build.js";
import { bodyOf, boxBetween, contains, overlap } from "../layout/geometry.js";
import { addAndSelect } from "../state/adding.js";
import { visibleScene } from "../state/selectors.js";
import { panning } from "./panning.js";
import { finishWiring } from "./wiring.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { State, Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const HOLD_TIME = 450;

/** @param {Store} store @param {string[]} ids @param {boolean} toggle */
export function selectNodes(store, ids, toggle) {
  const { nodes, wires } = store.state.selection;
  if (!toggle) return store.select({ nodes: ids });
  const given = new Set(ids);
  const others = nodes.filter((id) => !given.has(id));
  const had = nodes.length - others.length === ids.length;
  store.select({ nodes: had ? others : [...others, ...ids], wires });
}

/** @param {Store} store @param {Wire} wire @param {boolean} toggle */
export function selectWire(store, wire, toggle) {
  const { nodes, wires } = store.state.selection;
  if (!toggle) return store.select({ wires: [wire] });
  const others = wires.filter((other) => !sameWire(other, wire));
  store.select({ nodes, wires: others.length < wires.length ? others : [...wires, wire] });
}

/**
 * A press on empty canvas. A finger pans, unless it is held still first.
 * @param {Store} store @param {Pointer} start @returns {Gesture}
 */
export function selecting(store, start) {
  const { selection, wireDraft } = store.state;
  const pans = panning(store, start);
  /** @type {boolean | undefined} */
  let boxing;
  return {
    drag(pointer) {
      boxing ??= !start.touch || pointer.time - start.time > HOLD_TIME;
      if (!boxing) return pans.drag?.(pointer);
      const marquee = boxBetween(start.canvas, pointer.canvas);
      store.set({ marquee });
      if (wireDraft) return;
      const { nodes, wires } = within(store.state, marquee);
      const kept = start.shiftKey ? selection.nodes : [];
      store.select({ nodes: [...new Set([...kept, ...nodes])], wires });
    },
    drop(pointer) {
      if (!wireDraft) return;
      if (!boxing) return store.set({ wireDraft });
      finishWiring(
        store,
        wireDraft,
        within(store.state, boxBetween(start.canvas, pointer.canvas)).nodes,
      );
    },
    tap() {
      store.set({ wireDraft: null });
      if (!wireDraft && !start.shiftKey) store.select({});
    },
    doubleTap({ canvas, shiftKey }) {
      const kind = shiftKey ? "input" : "neuron";
      addAndSelect(store, (network) => addNode(network, kind, canvas), false);
    },
  };
}

/** The nodes that a box touches; if none, the weights in it. @param {State} state @param {Box} box */
function within(state, box) {
  const { positions } = state.network;
  const wiring = wiringOf(state.network);
  const nodes = [...wiring.order.keys()].filter((id) =>
    overlap(box, bodyOf(wiring, positions, id)),
  );
  const wires = visibleScene(state)
    .wires.filter(({ label }) => nodes.length === 0 && contains(box, label.at))
    .map(({ from, to }) => ({ from, to }));
  return { nodes, wires };
}
