// What someone is looking at, in the form that a link or a page carries it.

import { nodesOf } from "../../document/network.js";
import { fit } from "../../layout/camera.js";
import { contains } from "../../layout/geometry.js";
import { clearArea } from "../../state/selectors.js";

/** @import { Grain, Playhead, State, Store, Tab } from "../../state/store.js" */

/**
 * @typedef {object} SharedView
 * @property {Grain} [grain]
 * @property {Playhead | null} [playhead]
 * @property {Tab} [tab]
 * @property {string[]} [selected]
 * @property {number[]} [area] Left, top, right and bottom, if only a part is in sight.
 */

const MAX_SELECTED = 50;

/** @param {State} state @returns {SharedView} */
export function viewOf(state) {
  const visible = clearArea(state);
  const whole = [...state.network.positions.values()].every((point) => contains(visible, point));
  return {
    grain: state.grain,
    playhead: state.trainingStep ? null : state.playhead,
    tab: state.tab,
    selected: state.selection.nodes.slice(0, MAX_SELECTED),
    area: whole
      ? undefined
      : [visible.left, visible.top, visible.right, visible.bottom].map(Math.round),
  };
}

/** @param {Store} store @param {SharedView} view */
export function showView(store, { grain = "neuron", playhead = null, selected = [], area, tab }) {
  const { network, viewport } = store.state;
  const [left, top, right, bottom] = area ?? [];
  const usable = area?.every((edge) => Math.abs(edge) < 1e9) && left < right && top < bottom;
  store.set({
    grain,
    playhead,
    camera: usable ? fit({ left, top, right, bottom }, viewport, 4) : null,
  });
  if (tab) store.set({ tab });
  store.select({ nodes: [...new Set(selected)].filter((id) => nodesOf(network).has(id)) });
}
