// What the Inspect tab is set to. It starts afresh with each network.

import { OpenSlice } from "../../state/store.js";

/** @import { Workspace } from "../../state/workspace.js" */

/**
 * @typedef {object} InspectState
 * @property {string} search What is typed in "Find a neuron".
 * @property {number | null} pixel The one that is looked at; null for the middle one.
 * @property {{key: string, size: number} | null} reach Of the slider that was last dragged.
 */

/** @extends {OpenSlice<InspectState>} */
export class Inspect extends OpenSlice {
  /** @param {Workspace} app */
  constructor({ store, doc }) {
    super(store, { search: "", pixel: null, reach: null }, () => [doc.key]);
  }
}
