// Which parts of the editor are showing.

import { Slice } from "./store.js";

/** @import { Tool } from "../document/deck.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Store } from "./store.js" */

/** @typedef {"edit" | "present" | "read"} Mode "read" is the page that plays by itself. */
/** @typedef {"inspect" | "explore" | "check" | "train"} Tab */
/**
 * @typedef {"addFile" | "anatomy" | "examples" | "exercise" | "export" | "find" | "help" | "history" | "layer"
 *   | "layered" | "library" | "picture" | "plot" | "revise" | "sequence" | "share" | "table"
 *   | "page" | "weights" | "gradebook" | "hand-in" | "questions"} DialogName
 */
/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} ShellState
 * @property {Mode} mode
 * @property {Tab} tab
 * @property {Tool} tool What the side panel holds in place of the tabs, outside editing.
 * @property {boolean} sheetOpen Whether the side panel is pulled up, on a narrow screen; outside
 *   editing, whether it shows at all.
 * @property {{name: DialogName, plot?: string} | null} dialog A new object each time that one is
 *   opened. `plot` says which is enlarged.
 * @property {{editor: Size, panel: Size}} sizes In pixels, for plots to be drawn to.
 * @property {boolean} loading Until the first network has come.
 * @property {"open" | "mark" | null} dropping What would be done with the files being dragged over it.
 */

/** The tab whose answers a tool shows. @type {Partial<Record<Tool, Tab>>} */
const TAB_OF_TOOL = {
  "truth-table": "explore",
  map: "explore",
  nudge: "explore",
  training: "train",
};

const USUAL_SIZES = { editor: { width: 1366, height: 768 }, panel: { width: 408, height: 712 } };

/** @extends {Slice<ShellState>} */
export class Shell extends Slice {
  #notices;

  /** @param {Store} store @param {Notices} notices */
  constructor(store, notices) {
    const flags = { sheetOpen: false, loading: true, dropping: null };
    super(store, {
      mode: "edit",
      tab: "inspect",
      tool: "arithmetic",
      dialog: null,
      sizes: USUAL_SIZES,
      ...flags,
    });
    this.#notices = notices;
  }

  get shownTool() {
    const { mode, tool, sheetOpen } = this.state;
    return mode !== "edit" && sheetOpen ? tool : null;
  }

  /** Whether it is open, or a part of it stands beside the network in Present. @param {Tab} tab */
  showsTab(tab) {
    const { shownTool } = this;
    if (shownTool) return TAB_OF_TOOL[shownTool] === tab;
    return this.state.mode === "edit" && this.state.tab === tab;
  }

  /** @param {DialogName} name */
  showsDialog(name) {
    return this.state.dialog?.name === name;
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.set({ mode, tool: "arithmetic", sheetOpen: false });
  }

  /** @param {Tool | null} tool */
  showTool(tool) {
    this.set({ tool: tool ?? "arithmetic", sheetOpen: tool !== null });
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
