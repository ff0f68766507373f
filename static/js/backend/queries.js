import { Refusal } from "../document/network.js";
import { Unavailable } from "./http.js";

/** @import { State, Store } from "../state/store.js" */

const RETRY_DELAY = 2000;
// Twenty answers a second look live, and leave the frames to what is under the pointer.
const MIN_INTERVAL = 50;

/**
 * An answer from the server that a view shows. It is asked for again when what it depends on
 * changes; one request is out at a time, and the old answer stays up until the new one comes.
 * @template Value
 */
export class Query {
  /** @type {Value | null} */
  value = null;
  /** @type {string | null} */
  error = null;

  #scopeOf;
  /** @type {unknown} */
  #scope = null;
  /** @type {unknown[] | null} */
  #asked = null;
  #busy = false;

  /** @param {(state: State) => unknown} scopeOf When this changes, the answer is forgotten. */
  constructor(scopeOf = (state) => state.documentKey) {
    this.#scopeOf = scopeOf;
  }

  /** @param {Store} store @param {unknown[]} depends By identity. @param {() => Promise<Value>} ask */
  get(store, depends, ask) {
    const scope = this.#scopeOf(store.state);
    if (scope !== this.#scope) this.#asked = this.value = this.error = null;
    this.#scope = scope;
    const same = this.#asked?.every((item, index) => item === depends[index]);
    if (!same && !this.#busy) void this.#ask(store, depends, ask);
    return this.value;
  }

  /** @param {Store} store */
  refresh(store) {
    this.#asked = null;
    store.set({});
  }

  /** @param {Store} store @param {unknown[]} depends @param {() => Promise<Value>} ask */
  async #ask(store, depends, ask) {
    const scope = this.#scope;
    [this.#asked, this.#busy] = [depends, true];
    const restUntil = performance.now() + MIN_INTERVAL;
    let outcome;
    try {
      outcome = { value: await ask(), error: null };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Unavailable) setTimeout(() => this.refresh(store), RETRY_DELAY);
      outcome = { value: null, error: error.message };
    } finally {
      setTimeout(() => {
        this.#busy = false;
        store.set({});
      }, restUntil - performance.now());
    }
    if (scope === this.#scope) Object.assign(this, outcome);
    store.set({});
  }
}

/** For a dialog's queries: each showing starts afresh. @param {State} state */
export function eachShowing(state) {
  return state.showings;
}
