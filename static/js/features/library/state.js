// What the dialogs of examples, saved networks and revisions show. Only the examples are kept
// from one opening to the next.

import { fetchExamples } from "../../backend/examples.js";
import { Query } from "../../backend/queries.js";
import { OpenSlice } from "../../state/store.js";
import { fetchEntries, fetchRevisions } from "./requests.js";

/** @import { Example } from "../../backend/examples.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { Saver } from "../../backend/saver.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { DialogName } from "../../state/shell.js" */
/** @import { Revision, SavedEntry } from "./requests.js" */

/** @typedef {"Networks" | "Deleted" | "Short links"} Shelf */

/**
 * @typedef {object} LibraryState
 * @property {Shelf} shelf
 * @property {string} search
 * @property {number} pages
 * @property {string | null} renaming The id of the entry whose name is being edited.
 * @property {string | null} purging The id of the entry that asks whether to delete it for good.
 * @property {string} historyOf The id of the network whose revisions are listed.
 * @property {{model: File, beside: File[], reason: string} | null} incomplete A model that waits
 *   for more of its weights.
 */

/** @extends {OpenSlice<LibraryState>} */
export class Library extends OpenSlice {
  /** @param {Services} app @param {Saver} saver */
  constructor(app, saver) {
    const { store, shell, client } = app;
    super(store, {
      shelf: "Networks",
      search: "",
      pages: 1,
      renaming: null,
      purging: null,
      historyOf: "",
      incomplete: null,
    });

    /** @type {<Value>(name: DialogName, need: () => Need<Value> | false) => Query<Value>} */
    const inDialog = (name, need) =>
      new Query(
        app,
        () => shell.showsDialog(name) && need(),
        () => [shell.state.dialog],
      );

    /** @type {Query<Example[]>} */
    this.examples = new Query(
      app,
      () =>
        shell.showsDialog("examples") &&
        !this.examples.state.value && {
          depends: [shell.state.dialog],
          ask: () => fetchExamples(client),
        },
      () => [],
    );
    /** @type {Query<{entries: SavedEntry[], more: boolean}>} */
    this.networks = inDialog("library", () => {
      const { shelf, search, pages } = this.state;
      // The status stays "saving" throughout a training run, so it alone would miss the first save.
      const depends = [shelf, search, pages, saver.state.status, saver.state.savedId];
      return shelf !== "Short links" && { depends, ask: () => fetchEntries(client, this.state) };
    });
    /** @type {Query<{token: string, name: string, created: number}[]>} */
    this.links = inDialog(
      "library",
      () =>
        this.state.shelf === "Short links" && { depends: [], ask: () => client.ask("list_links") },
    );
    /** @type {Query<Revision[]>} */
    this.revisions = inDialog("history", () => {
      const id = this.state.historyOf;
      return { depends: [id], ask: () => fetchRevisions(client, id) };
    });
  }

  /**
   * Changes the list, and puts away whatever an entry was asking.
   * @param {Partial<LibraryState>} changes
   */
  show(changes) {
    this.set({ renaming: null, purging: null, ...changes });
  }
}
