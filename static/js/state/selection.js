// What the next command acts on, and what is being pointed at.

import { nodesOf, weightOf } from "../document/network.js";
import { Slice } from "./store.js";

/** @import { Network, Parts, Wire } from "../document/network.js" */
/** @import { Store } from "./store.js" */

/** @type {Parts} */
export const NOTHING = { nodes: [], wires: [] };

/** @typedef {{parts: Parts, highlight: Wire | null, hovered: string | null}} SelectionState */

/** @extends {Slice<SelectionState>} */
export class Selection extends Slice {
  /** @param {Store} store */
  constructor(store) {
    super(store, { parts: NOTHING, highlight: null, hovered: null });
  }

  get parts() {
    return this.state.parts;
  }

  /** @param {Partial<Parts>} parts */
  select(parts) {
    this.set({ parts: { ...NOTHING, ...parts } });
  }

  clear() {
    this.set({ parts: NOTHING });
  }

  /**
   * Selects as much of some parts as a network has.
   * @param {Parts} parts @param {Network} network
   */
  restore(parts, network) {
    const nodes = parts.nodes.filter((id) => nodesOf(network).has(id));
    const wires = parts.wires.filter((wire) => weightOf(network, wire) !== undefined);
    const whole = nodes.length === parts.nodes.length && wires.length === parts.wires.length;
    const gone = parts.annotation !== undefined && !network.annotations?.[parts.annotation];
    this.set({ parts: whole && !gone ? parts : { nodes, wires } });
  }

  /**
   * @param {Wire | null} highlight The wire whose term is under the pointer or the focus.
   * @param {string | null} [hovered] Or the node.
   */
  pointAt(highlight, hovered = null) {
    this.set({ highlight, hovered });
  }
}
