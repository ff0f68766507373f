// Copied nodes. They go on the system clipboard as a network file of their own, which cannot hold
// cases, or wires to the other nodes, so the editor also remembers where they came from.

import { remove } from "../document/edits.js";
import { writeNetwork } from "../document/file.js";
import { Refusal, nameOf, nodesOf, withFeatures, withSources } from "../document/network.js";
import { withoutOwnData } from "../document/privacy.js";
import { byPlaceAndName, putBack, surroundingsOf, wasCutFrom } from "../layout/moves.js";
import { withPositions } from "../layout/tidy.js";
import { addAndSelect } from "./commands.js";
import { copyInto, missingSources } from "./feature-copies.js";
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
    return this.#take(this.#app.selection.parts.nodes);
  }

  /** @param {string[]} ids */
  #take(ids) {
    const { network: source, key } = this.#app.doc;
    // A file cannot hold a feature without its sources.
    const chosen = new Set(withSources(source, ids));
    const others = [...nodesOf(source).keys()].filter((id) => !chosen.has(id));
    const kept = remove(withoutOwnData(source), { nodes: others, wires: [] });
    const { inputs, neurons, values, sequence, tick, positions } = kept;
    const text = writeNetwork({ inputs, neurons, values, sequence, tick, positions });
    this.set({ copied: { source, ids, key, text } });
    return text;
  }

  cut() {
    const nodes = withFeatures(this.#app.doc.network, this.#app.selection.parts.nodes);
    const text = this.#take(nodes);
    // Wires that are selected as well stay, since no paste would bring them back.
    this.#app.doc.edit((network) => remove(network, { nodes, wires: [] }));
    return text;
  }

  /** For the system clipboard too, so that a cut outlasts a reload. */
  surroundingsText() {
    const { copied } = this.state;
    return copied ? writeNetwork(surroundingsOf(withoutOwnData(copied.source), copied.ids)) : "";
  }

  /** Nodes that have left this network return to it; any others are copied. */
  paste() {
    if (!this.state.copied) return;
    const { source, ids, key } = this.state.copied;
    addAndSelect(this.#app, (network) => {
      if (key === this.#app.doc.key) {
        const gone = ids.every((id) => !nodesOf(network).has(id));
        return gone ? moveBack(network, source, ids) : copyInto(network, source, ids, true);
      }
      return wasCutFrom(network, source, ids)
        ? moveBack(network, source, ids, byPlaceAndName)
        : copyInto(network, withoutOwnData(source), ids, false);
    });
  }

  /**
   * Nodes that were copied in another editor, or before a reload.
   * @param {Network} file @param {Network | null} surroundings If they were cut.
   */
  pasteNetwork(file, surroundings) {
    const source = withPositions(file);
    const ids = [...nodesOf(source).keys()];
    const sources = new Set(source.inputs.flatMap(({ of = [] }) => of));
    addAndSelect(this.#app, (network) => {
      // The sources of a feature are in the file even if they were not cut.
      const cut = ids.filter((id) => !(sources.has(id) && nodesOf(network).has(id)));
      return surroundings && wasCutFrom(network, surroundings, cut)
        ? moveBack(network, withPositions(surroundings), cut, byPlaceAndName)
        : copyInto(network, source, ids, false);
    });
  }
}

/** @type {typeof putBack} */
function moveBack(network, source, ids, keyOf) {
  const [lost] = missingSources(network, source, ids);
  if (lost !== undefined) {
    throw new Refusal(`It has a feature of ${nameOf(source, lost)}, which is no longer here.`);
  }
  return putBack(network, source, ids, keyOf);
}
