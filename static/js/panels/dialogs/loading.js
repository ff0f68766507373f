/** @import { Store } from "../../state/store.js" */

/**
 * What a dialog has asked the server for. It is forgotten when the dialog closes, and asked
 * for again when the key changes; the old answer stays up until the new one comes.
 * @template Value
 */
export class Loading {
  /** @type {string | null} */
  #key = null;
  #watching = false;
  #latest = 0;
  /** @type {Value | null} */
  value = null;
  /** @type {string | null} */
  error = null;

  /** @param {Store} store @param {string} key @param {() => Promise<Value>} load */
  get(store, key, load) {
    if (!this.#watching) {
      store.subscribe((state, before) => state.dialog !== before.dialog && this.#forget());
    }
    this.#watching = true;
    if (key !== this.#key) void this.#load(store, key, load);
    return this.value;
  }

  /** @param {Store} store */
  refresh(store) {
    this.#key = null;
    store.set({});
  }

  #forget() {
    this.#latest += 1;
    this.#key = this.value = this.error = null;
  }

  /** @param {Store} store @param {string} key @param {() => Promise<Value>} load */
  async #load(store, key, load) {
    this.#key = key;
    const ticket = (this.#latest += 1);
    const outcome = await load().then(
      (value) => ({ value, error: null }),
      (error) => ({ value: null, error: String(error.message) }),
    );
    if (ticket !== this.#latest) return;
    Object.assign(this, outcome);
    store.set({});
  }
}
