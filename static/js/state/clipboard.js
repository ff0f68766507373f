// Copied nodes. They go on the system clipboard as a network file of their own, which cannot hold
// wires from nodes that were not copied, so the editor also remembers where they came from.

import { withoutOwnData } from "../document/data.js";
import { remove } from "../document/edits.js";
import { writeNetwork } from "../document/file.js";
import { nodesOf } from "../document/network.js";
import { addCopies } from "../layout/copies.js";
import { withPositions } from "../layout/tidy.js";
import { addAndSelect, removeSelection } from "./commands.js";
import { Slice } from "./store.js";

/** @import { Network } from "../document/network.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {{source: Network, ids: string[], key: symbol, text: string}} Copied */

/** @typedef {{copied: Copied | null}} ClipboardState */

/** @extends {Slice<ClipboardState>} */
export class NodeClipboard extends Slice {
  #app;

  /** @param {Workspace} app */
  constructor(app) {
    super(app.store, { copied: null });
    this.#app = app;
  }

  /** @returns {string} The text for the system clipboard. */
  copy() {
    const { network: source, key } = this.#app.doc;
    const ids = this.#app.selection.parts.nodes;
    const chosen = new Set(ids);
    const others = [...nodesOf(source).keys()].filter((id) => !chosen.has(id));
    const kept = remove(withoutOwnData(source), { nodes: others, wires: [] });
    const { inputs, neurons, values, positions } = kept;
    const text = writeNetwork({ inputs, neurons, values, positions });
    this.set({ copied: { source, ids, key, text } });
    return text;
  }

  cut() {
    const text = this.copy();
    removeSelection(this.#app);
    return text;
  }

  paste() {
    if (!this.state.copied) return;
    const { source, ids, key } = this.state.copied;
    const sameDocument = key === this.#app.doc.key;
    addAndSelect(this.#app, (network) => addCopies(network, source, ids, sameDocument));
  }

  /** Nodes that were copied in another editor. @param {Network} file */
  pasteNetwork(file) {
    const source = withPositions(file);
    const ids = [...nodesOf(source).keys()];
    addAndSelect(this.#app, (network) => addCopies(network, source, ids, false));
  }
}
