// Answers from the backend that the editor shows. A feature declares what it needs as a function
// of the state, and its drawing only reads the answer.

import { sameItems } from "../document/memo.js";
import { reasonOf } from "../document/network.js";
import { Slice } from "../state/store.js";
import { SLOW_TIME } from "./deadlines.js";
import { Unavailable } from "./interface.js";

/** @import { Scope, Store } from "../state/store.js" */
/** @import { Workspace } from "../state/workspace.js" */

/**
 * @template Value
 * @typedef {object} Need
 * @property {unknown[]} depends It is asked again when one of these changes.
 * @property {() => Promise<Value>} ask
 */

/**
 * @template Value
 * @typedef {{value: Value | null, error: string | null}} QueryState
 */

const RETRY_DELAY = 2000;
// Twenty answers a second look live, and leave the frames to what is under the pointer.
const MIN_INTERVAL = 50;

/**
 * One request is out at a time, and the old answer stays up until the new one comes or is slow.
 * @template Value
 * @extends {Slice<QueryState<Value>>}
 */
export class Query extends Slice {
  #clock;
  #need;
  #scope;
  /** @type {unknown[] | null} */
  #asked = null;
  #busy = false;

  /**
   * @param {Pick<Workspace, "store" | "clock" | "doc">} app
   * @param {() => Need<Value> | false | null} need Nothing while the answer is not on show.
   * @param {Scope} scope When this changes, the answer is forgotten.
   */
  constructor({ store, clock, doc }, need, scope = () => [doc.key]) {
    super(store, { value: null, error: null }, scope);
    this.#clock = clock;
    this.#need = need;
    this.#scope = scope;
    store.watch(scope, () => (this.#asked = null));
    afterWrites(store, () => this.#update());
  }

  /** For an answer that has changed though nothing that it depends on has. */
  refresh() {
    this.#asked = null;
    this.#update();
  }

  #update() {
    const need = !this.#busy && this.#need();
    if (need && !(this.#asked && sameItems(this.#asked, need.depends))) void this.#ask(need);
  }

  /** @param {Need<Value>} need */
  async #ask({ depends, ask }) {
    const scope = this.#scope();
    const restUntil = this.#clock.now() + MIN_INTERVAL;
    [this.#asked, this.#busy] = [depends, true];
    const cancelExpiry = this.#clock.after(SLOW_TIME, () => this.set({ value: null }));
    let outcome;
    try {
      outcome = { value: await ask(), error: null };
    } catch (error) {
      outcome = { value: null, error: reasonOf(error) };
      if (error instanceof Unavailable) this.#clock.after(RETRY_DELAY, () => this.refresh());
    } finally {
      cancelExpiry();
      this.#clock.after(restUntil - this.#clock.now(), () => {
        this.#busy = false;
        this.#update();
      });
    }
    if (sameItems(scope, this.#scope())) this.set(outcome);
  }
}

/**
 * Acts once after all the writes of one event, whose middle states need nothing.
 * @param {Store} store @param {() => void} act
 */
function afterWrites(store, act) {
  let due = false;
  store.subscribe(() => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      act();
    });
  });
}
