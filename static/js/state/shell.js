// Which parts of the editor are showing.

import { Slice } from "./store.js";

/** @import { Notices } from "./notices.js" */
/** @import { Store } from "./store.js" */

/** @typedef {"edit" | "present" | "read"} Mode "read" is the page that plays by itself. */
/** @typedef {"inspect" | "explore" | "check" | "train"} Tab */
/**
 * @typedef {"addFile" | "anatomy" | "examples" | "exercise" | "export" | "find" | "help" | "history" | "layer"
 *   | "layered" | "library" | "picture" | "plot" | "revise" | "sequence" | "share" | "table"
 *   | "page" | "weights"} DialogName
 */
/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} ShellState
 * @property {Mode} mode
 * @property {Tab} tab
 * @property {boolean} sheetOpen Whether the side panel is pulled up, on a narrow screen.
 * @property {{name: DialogName, plot?: string} | null} dialog A new object each time that one is
 *   opened. `plot` says which is enlarged.
 * @property {{editor: Size, panel: Size}} sizes In pixels, for plots to be drawn to.
 * @property {boolean} loading Until the first network has come.
 * @property {"open" | "mark" | null} dropping What would be done with the files being dragged over it.
 */

const USUAL_SIZES = { editor: { width: 1366, height: 768 }, panel: { width: 408, height: 712 } };

/** @extends {Slice<ShellState>} */
export class Shell extends Slice {
  #notices;

  /** @param {Store} store @param {Notices} notices */
  constructor(store, notices) {
    const flags = { sheetOpen: false, loading: true, dropping: null };
    super(store, { mode: "edit", tab: "inspect", dialog: null, sizes: USUAL_SIZES, ...flags });
    this.#notices = notices;
  }

  /** @param {Tab} tab */
  showsTab(tab) {
    return this.state.mode === "edit" && this.state.tab === tab;
  }

  /** @param {DialogName} name */
  showsDialog(name) {
    return this.state.dialog?.name === name;
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.set({ mode, sheetOpen: false });
  }

  /** @param {Tab} tab */
  openTab(tab) {
    this.set({ tab });
  }

  /** @param {boolean} sheetOpen */
  setSheetOpen(sheetOpen) {
    this.set({ sheetOpen });
  }

  /** @param {DialogName} name @param {string} [plot] */
  openDialog(name, plot) {
    this.#notices.clear();
    this.set({ dialog: { name, plot } });
  }

  /** @param {ShellState["sizes"]} sizes */
  resize(sizes) {
    this.set({ sizes });
  }

  closeDialog() {
    this.set({ dialog: null });
  }

  finishLoading() {
    this.set({ loading: false });
  }

  /** @param {ShellState["dropping"]} dropping */
  setDropping(dropping) {
    if (dropping !== this.state.dropping) this.set({ dropping });
  }
}
