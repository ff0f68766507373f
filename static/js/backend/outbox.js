// Saves that the backend has not confirmed, kept in the browser so that they outlive the tab.
// Entries written by earlier releases must stay readable, so neither keys nor values may change.

import { Refusal } from "../document/network.js";
import { requestText } from "./encoding.js";

/** @import { KeyValueStore, Message } from "./interface.js" */

const PREFIX = "neuronpad-unsaved:";

/** @typedef {Message & {id: string, writer: string}} SaveRequest */

export class Outbox {
  #storage;

  /** @param {KeyValueStore | null} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {SaveRequest} request @returns {boolean} False if the storage is full, or off. */
  keep({ id, ...fields }) {
    try {
      this.#storage?.setItem(keyOf(id, fields.writer), requestText(fields));
      return this.#storage !== null;
    } catch {
      return false;
    }
  }

  /** @param {string} id @param {string} writer */
  drop(id, writer) {
    this.#storage?.removeItem(keyOf(id, writer));
  }

  /**
   * Sends each entry, and stops at the first that is refused.
   * @param {(request: SaveRequest) => Promise<unknown>} send
   */
  async deliver(send) {
    const storage = this.#storage;
    if (!storage) return;
    const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
    for (const key of keys.filter((name) => name.startsWith(PREFIX))) {
      const text = storage.getItem(key);
      if (text) await send({ ...parseEntry(text), id: key.split(":")[1] });
      // A tab that is still open may have written a newer one meanwhile.
      if (storage.getItem(key) === text) storage.removeItem(key);
    }
  }
}

/** @param {string} id @param {string} writer */
function keyOf(id, writer) {
  return `${PREFIX}${id}:${writer}`;
}

/** @param {string} text */
function parseEntry(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("They are damaged.");
  }
}
