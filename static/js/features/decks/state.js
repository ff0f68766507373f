// What the editor knows of a deck that is being put together, beside the deck itself.

import { OpenSlice } from "../../state/store.js";
import { DrawnParts } from "./drawn-parts.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/**
 * @typedef {object} DecksState
 * @property {Network | null} arrival The page's network when it was turned to, its view was kept
 *   or a talk ended.
 * @property {object | null} picker The opening of a dialog in which a choice adds a page.
 * @property {{id: string, x: number, y: number, to: number | null} | null} drag A thumbnail that is
 *   held, where it was pressed, and the place that it has been dragged to.
 */

/** @extends {OpenSlice<DecksState>} */
export class Decks extends OpenSlice {
  #shell;
  drawn = new DrawnParts();

  /** @param {Workspace} app */
  constructor({ store, doc, shell }) {
    super(store, { arrival: null, picker: null, drag: null });
    this.#shell = shell;
    store.watch(
      () => [doc.key, doc.inTalk],
      () => this.set({ arrival: doc.page?.network ?? null }),
    );
    store.watch(
      () => [doc.documentKey],
      () => this.drawn.clear(),
    );
  }

  /** Whether what is chosen in the open dialog becomes a page, and does not replace the deck. */
  get picking() {
    const { picker } = this.state;
    return picker !== null && picker === this.#shell.state.dialog;
  }

  /** @param {"examples" | "library"} dialog */
  pickFrom(dialog) {
    this.#shell.openDialog(dialog);
    this.set({ picker: this.#shell.state.dialog });
  }
}
