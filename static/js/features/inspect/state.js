// What the Inspect tab is set to. It starts afresh with each network.

import { OpenSlice } from "../../state/store.js";

/** @import { Services } from "../../playback/services.js" */
/** @import { Hold } from "./holding.js" */

/**
 * @typedef {object} InspectState
 * @property {string} search What is typed in "Find a neuron".
 * @property {number | null} pixel The one that is looked at; null for the middle one.
 * @property {{key: string, size: number} | null} reach Of the slider that was last dragged.
 * @property {Hold | null} focusHold
 * @property {Hold | null} pointerHold
 * @property {string | null} workedOn The neuron whose weights last had the focus.
 */

/** @extends {OpenSlice<InspectState>} */
export class Inspect extends OpenSlice {
  /** @param {Services} app */
  constructor({ store, doc, player }) {
    const holds = { focusHold: null, pointerHold: null, workedOn: null };
    super(store, { search: "", pixel: null, reach: null, ...holds }, () => [doc.key]);
    // A step that the user takes by key must show, though the pointer rests on the panel.
    store.watch(
      () => [player.state.playhead?.key, player.state.playing],
      ([step, playing], [before]) => {
        if (step && step !== before && !playing) this.set({ pointerHold: null });
      },
    );
  }
}
