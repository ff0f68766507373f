// Parts that are put out of action for a moment, in what is computed and drawn.

import { computationOf } from "../document/computation.js";
import { Slice } from "../state/store.js";

/** @import { Parts } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */

/** @typedef {{parts: Parts | null}} SilenceState */

/** @extends {Slice<SilenceState>} */
export class Silence extends Slice {
  /** It lasts only while the panel that says so is showing. @param {Workspace} app */
  constructor({ store, doc, shell }) {
    const scope = () => [doc.key, ...computationOf(doc.network), shell.state.tab, shell.state.mode];
    super(store, { parts: null }, scope);
  }

  /** @param {Parts} parts */
  begin(parts) {
    this.set({ parts });
  }

  end() {
    this.set({ parts: null });
  }
}
