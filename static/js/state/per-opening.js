/** @import { Store } from "./store.js" */

/**
 * A panel's own settings, which are no part of the document and start afresh with each network.
 * @template {object} Settings
 * @param {() => Settings} initial
 */
export function perOpening(initial) {
  /** @type {{documentKey: symbol, settings: Settings} | null} */
  let current = null;
  return {
    /** @param {Store} store */
    of({ state: { documentKey } }) {
      if (current?.documentKey !== documentKey) current = { documentKey, settings: initial() };
      return current.settings;
    },
    /** @param {Store} store @param {Partial<Settings>} changes */
    set(store, changes) {
      current = {
        documentKey: store.state.documentKey,
        settings: { ...this.of(store), ...changes },
      };
      store.set({});
    },
  };
}
