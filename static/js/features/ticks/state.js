// What the strip of ticks is set to. It starts afresh with each network.

import { nodesOf } from "../../document/network.js";
import { tickCountOf } from "../../document/sequence.js";
import { OpenSlice } from "../../state/store.js";

/** @import { Services } from "../../playback/services.js" */

/** @typedef {{id?: string, tick: number}} Cell Without an id, the tick's heading. */
/** @typedef {{left: number, top: number, width: number, height: number}} Sight In em. */
/**
 * @typedef {object} StripState
 * @property {Cell & {byKey?: boolean} | null} cursor The cell that has the focus.
 * @property {Cell & {id: string, typed?: string} | null} editing `typed` is the key that began it.
 * @property {boolean} unfolded Where there is no room for it beside the canvas.
 * @property {Sight} sight The part of the grid that is scrolled into view.
 */

const FIRST_SIGHT = { left: 0, top: 0, width: 100, height: 14 };

/** @extends {OpenSlice<StripState>} */
export class Strip extends OpenSlice {
  /** @param {Services} app */
  constructor({ store, doc }) {
    super(store, { cursor: null, editing: null, unfolded: false, sight: FIRST_SIGHT });
    doc.onChange(({ replaced }) => {
      const { cursor } = this.state;
      const gone =
        cursor &&
        (cursor.tick >= tickCountOf(doc.network) ||
          (cursor.id !== undefined && !nodesOf(doc.network).has(cursor.id)));
      if (replaced || gone) this.set({ cursor: null, editing: null });
    });
  }
}
