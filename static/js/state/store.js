// An editor's state is in slices, each with one owner. The store holds none of it: it tells the
// rest of the editor that a slice was written, and refuses writes while the editor is drawn.

import { sameItems } from "../document/memo.js";

/** @typedef {() => unknown[]} Scope Some state, as a list that is compared by identity. */

export class Store {
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {(() => void)[]} */
  #listeners = [];
  #writing = false;
  #written = false;
  #drawing = false;

  /**
   * Reacts when one of the selected values changes. Watchers run in the order that they were
   * added, before the write returns, and may write in their turn.
   * @template {unknown[]} Values
   * @param {() => [...Values]} select @param {(now: Values, before: Values) => void} react
   */
  watch(select, react) {
    let last = select();
    this.#watchers.push(() => {
      const [now, before] = [select(), last];
      if (sameItems(now, before)) return;
      last = now;
      react(now, before);
    });
  }

  /** Hears of every write, once the watchers have finished. @param {() => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** Several writes inside one are seen together. @param {() => void} change */
  write(change) {
    this.refuseWhileDrawing("write state");
    this.#written = true;
    if (this.#writing) return change();
    this.#writing = true;
    try {
      change();
      while (this.#written) {
        this.#written = false;
        for (const check of this.#watchers) check();
      }
    } finally {
      this.#writing = false;
    }
    for (const listener of this.#listeners) listener();
  }

  /** @template Drawing @param {() => Drawing} draw May only read. */
  drawing(draw) {
    this.#drawing = true;
    try {
      return draw();
    } finally {
      this.#drawing = false;
    }
  }

  /** @param {string} what */
  refuseWhileDrawing(what) {
    if (this.#drawing) throw new Error(`Drawing must not ${what}.`);
  }

  /** Replies that are still on their way then set nothing off. */
  close() {
    this.#watchers = [];
    this.#listeners = [];
  }
}

/**
 * State that only its own class can write.
 * @template {object} State
 */
export class Slice {
  #store;
  #state;

  /**
   * @param {Store} store @param {State} initial
   * @param {Scope} [scope] The slice starts afresh when this changes.
   */
  constructor(store, initial, scope) {
    this.#store = store;
    this.#state = initial;
    if (scope) store.watch(scope, () => this.set(initial));
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  /** @protected @param {Partial<State>} changes */
  set(changes) {
    this.#store.write(() => (this.#state = { ...this.#state, ...changes }));
  }
}

/**
 * A slice with no rules to keep, such as a panel's settings, which whoever holds it may write.
 * @template {object} State
 * @extends {Slice<State>}
 */
export class OpenSlice extends Slice {
  /** @public @param {Partial<State>} changes */
  set(changes) {
    super.set(changes);
  }
}
