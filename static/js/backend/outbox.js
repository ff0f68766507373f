// Saves that the backend has not confirmed, kept in the browser so that they outlive the tab.
// Entries written by earlier releases must stay readable, so neither keys nor values may change.
//
// The small storage is written at once, even as a tab closes. The large one takes time, and holds
// entries that do not fit in the small one, and the bases that entries are changes to.

import { wholeToJson } from "../document/deck-file.js";
import { applyChanges } from "./changes.js";
import { requestText } from "./encoding.js";

/** @import { Whole } from "../document/deck.js" */
/** @import { Backend, LargeStore, Message } from "./interface.js" */

const PREFIX = "neuronpad-unsaved:";

/** @typedef {Message & {id: string, writer: string}} SaveRequest */
/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {(string | null)[]} texts As they were found in the small storage and the large.
 * @property {SaveRequest | null} request The later of the two; null if it is damaged.
 */

export class Outbox {
  #small;
  #large;
  /** The keys under which this editor has put something in the large storage. @type {Set<string>} */
  #spilled = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Pick<Backend, "storage" | "largeStorage">} backend */
  constructor({ storage, largeStorage }) {
    this.#small = storage;
    this.#large = largeStorage;
  }

  /** @param {SaveRequest} request @returns {boolean} False if the storage is full, or off. */
  keep(request) {
    try {
      this.#small?.setItem(keyOf(request), textOf(request));
      return this.#small !== null;
    } catch {
      return false;
    }
  }

  /**
   * Keeps a save of any size, in a form that needs nothing of the backend.
   * @param {SaveRequest} request @param {Whole | undefined} base What it is changes to.
   * @returns {Promise<boolean>} Whether the browser could.
   */
  async keepWhole(request, base) {
    const key = keyOf(request);
    const fits = this.keep(request);
    if (fits && !request.base) return true;
    this.#spilled.add(key);
    const kept = await this.#useLarge(async (large) => {
      if (!fits) await large.put(key, textOf(request));
      const baseKey = `${key}:${request.base}`;
      if (base && request.base && !(await large.keys()).includes(baseKey)) {
        await large.put(baseKey, requestText({ network: wholeToJson(base) }));
      }
      return true;
    });
    return kept ?? false;
  }

  /** @param {{id: string, writer: string}} save */
  drop(save) {
    const key = keyOf(save);
    this.#small?.removeItem(key);
    if (this.#spilled.delete(key)) void this.#removeLarge(key);
  }

  /** Of every entry, whichever tab wrote it. */
  async keys() {
    const large = (await this.#useLarge((store) => store.keys())) ?? [];
    const small = Array.from({ length: this.#small?.length ?? 0 }, (_, at) => this.#small?.key(at));
    const own = [...small, ...large].flatMap((key) => (key?.startsWith(PREFIX) ? [key] : []));
    return [...new Set(own.map((key) => key.split(":").slice(0, 3).join(":")))];
  }

  /** @param {string} key @returns {Promise<Entry>} */
  async read(key) {
    const large = await this.#useLarge((store) => store.get(key));
    const texts = [this.#small?.getItem(key) ?? null, large];
    const [latest] = texts
      .map(parse)
      .filter((fields) => fields !== null)
      .sort((a, b) => b.sequence - a.sequence);
    const [, id, writer] = key.split(":");
    return { key, texts, request: latest ? { ...latest, id, writer } : null };
  }

  /**
   * The same save with its whole network. Null if it is changes to a base that is not here.
   * @param {SaveRequest} request @returns {Promise<SaveRequest | null>}
   */
  async withBase({ base: hash, ...request }) {
    if (!hash) return request;
    const base = parse(await this.#useLarge((large) => large.get(`${keyOf(request)}:${hash}`)));
    return base && { ...request, network: applyChanges(base.network, request.network) };
  }

  /** Unless a tab that is still open has written a newer one meanwhile. @param {Entry} entry */
  async remove({ key, texts }) {
    const now = await this.read(key);
    if (now.texts.some((text, at) => text !== texts[at])) return;
    this.#small?.removeItem(key);
    await this.#removeLarge(key);
  }

  /** An entry, and its bases. @param {string} key */
  #removeLarge(key) {
    return this.#useLarge(async (large) => {
      const own = (await large.keys()).filter((name) => `${name}:`.startsWith(`${key}:`));
      for (const name of own) await large.remove(name);
    });
  }

  /**
   * One use at a time, so that a removal cannot overtake a write.
   * @template Result @param {(large: LargeStore) => Promise<Result>} use
   * @returns {Promise<Result | null>} Null if the storage is full, or off.
   */
  #useLarge(use) {
    const large = this.#large;
    const result = this.#queue.then(() => (large ? use(large) : null)).catch(() => null);
    this.#queue = result;
    return result;
  }
}

/** @param {{id: string, writer: string}} save */
function keyOf({ id, writer }) {
  return `${PREFIX}${id}:${writer}`;
}

/** @param {SaveRequest} request */
function textOf({ id: _, ...fields }) {
  return requestText(fields);
}

/** @param {string | null} text @returns {Message | null} */
function parse(text) {
  try {
    const fields = JSON.parse(text ?? "");
    return Array.isArray(fields.network.neurons ?? fields.network.pages) ? fields : null;
  } catch {
    return null;
  }
}
