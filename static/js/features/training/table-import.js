// A user's table on its way in: the upload, and then the choice of its columns.

import { Query } from "../../backend/queries.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { OpenSlice } from "../../state/store.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Services } from "../../playback/services.js" */

/**
 * @typedef {object} Preview
 * @property {number} rows
 * @property {string[]} notes
 * @property {{name: string, categories: number, missing: number, first: string[]}[]} columns
 * @property {string[]} inputs
 * @property {string} target
 * @property {boolean} classes
 * @property {string | null} faults
 * @property {number} incomplete
 */

/**
 * @typedef {object} TableImportState
 * @property {string} name
 * @property {number} progress
 * @property {string | null} stored The hash that the backend keeps it under, once it does.
 * @property {Partial<Data>} choice
 * @property {number} firstColumn
 */

/** @type {TableImportState} */
const NO_TABLE = { name: "", progress: 0, stored: null, choice: {}, firstColumn: 0 };

/** @extends {OpenSlice<TableImportState>} */
export class TableImport extends OpenSlice {
  #app;

  /** @param {Services} app */
  constructor(app) {
    const { store, shell, client } = app;
    super(store, NO_TABLE);
    this.#app = app;
    /** @type {Query<Preview>} */
    this.preview = new Query(
      app,
      () => {
        const { stored, choice } = this.state;
        if (!stored || !shell.showsDialog("table")) return null;
        const data = { ...choice, source: "table", stored };
        return { depends: [stored, choice], ask: () => client.ask("preview_table", { data }) };
      },
      () => [shell.state.dialog],
    );
  }

  /**
   * Sends a file, and opens the dialog in which its columns are chosen.
   * @param {Blob} file @param {string} name
   */
  async load(file, name) {
    const { client, notices, shell, site } = this.#app;
    this.#open(name);
    const { dialog } = shell.state;
    const isShown = () => shell.state.dialog === dialog;
    /** @param {number} progress */
    const onProgress = (progress) => isShown() && this.set({ progress });
    try {
      refuseIfOver(file, site.state.limits.table_bytes);
      const { stored } = await client.ask("upload_table", { file }, { onProgress });
      if (isShown()) this.#showColumns(stored);
    } catch (error) {
      if (isShown()) shell.closeDialog();
      notices.warn(`Cannot read ${name}. ${reasonOf(error)}`);
    }
  }

  /** Opens the dialog on a table that is stored already. @param {Data} data */
  reopen({ name = "", stored }) {
    this.#open(name);
    if (stored) this.#showColumns(stored);
  }

  /** @param {string} name */
  #open(name) {
    this.set({ ...NO_TABLE, name });
    this.#app.shell.openDialog("table");
  }

  /** @param {string} stored */
  #showColumns(stored) {
    const { data } = this.#app.doc.network;
    this.set({ stored, choice: data?.stored === stored ? data : {} });
  }
}
