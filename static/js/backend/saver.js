// Saves every edit. Until the server says that one is on its disk, it is also kept in this
// browser, and whatever is found there when a page opens is sent again.

import { Refusal } from "../document/network.js";
import { adopt, currentBase, describe, receive } from "./client.js";
import { UnknownBase, post } from "./http.js";

/** @import { Network } from "../document/network.js" */
/** @import { State, Store } from "../state/store.js" */
/** @import { Base, NetworkReply } from "./client.js" */

/**
 * A network that has been on this tab's canvas.
 * @typedef {object} Document
 * @property {string} id
 * @property {string} writer With `sequence`, lets the server recognise a save sent twice.
 * @property {number} sequence
 * @property {number} revision The last that the server told of; 0 if it is not in the list.
 * @property {Network} latest
 * @property {Network} saved
 * @property {Network | null} stashed The latest that was offered to the browser to keep.
 * @property {Base | null} base A saved revision of a large network.
 * @property {boolean} sending
 * @property {boolean} kept Whether the browser holds the unsaved edits in a form that will last.
 * @property {string | null} trouble
 */

const OUTBOX = "neuronpad-unsaved:";
const RETRY_DELAY = 2000;
const GESTURE_DELAY = 1500;
// Browsers finish a request for a closed tab only if it is below 64 KiB.
const MAX_KEEPALIVE = 20_000;

function randomId() {
  // crypto.randomUUID is withheld over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id @param {string} body */
function put(id, body) {
  return post(`networks/${id}`, body, { method: "PUT", keepalive: body.length < MAX_KEEPALIVE });
}

/**
 * Storage may be full, or switched off.
 * @template Result @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export class Autosave {
  #store;
  /** @type {Map<symbol, Document>} */
  #documents = new Map();
  #timer = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.#documents.set(store.state.documentKey, newDocument(store.state.file));
    store.subscribe((state, before) => this.#follow(state, before));
    addEventListener("pagehide", () => this.#lastChance());
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveAll());
    addEventListener("beforeunload", (event) => {
      this.#lastChance();
      if (this.#unsaved().some(({ kept, trouble }) => !kept || trouble)) event.preventDefault();
    });
  }

  /** The id in the list of the network on the canvas, if it has joined the list. */
  get currentId() {
    const current = this.#documents.get(this.#store.state.documentKey);
    return current?.revision ? current.id : null;
  }

  /** Resolves once nothing is on its way to the server, or that has failed. @returns {Promise<void>} */
  async settled() {
    while (this.#unsaved().some(({ trouble }) => !trouble)) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  /** Sends what closed tabs left unsaved. */
  async recover() {
    const keys = withStorage((storage) => Object.keys(storage)) ?? [];
    for (const key of keys.filter((name) => name.startsWith(OUTBOX))) {
      const body = localStorage.getItem(key);
      try {
        if (body) await put(key.split(":")[1], body);
        if (localStorage.getItem(key) === body) localStorage.removeItem(key);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const text = `Edits from a closed tab are waiting in this browser. ${error.message}`;
        return { text, isError: true };
      }
    }
    return null;
  }

  /** @param {NetworkReply & {id?: string, revision?: number}} offer With an id if it is in the list. */
  open(offer) {
    const network = receive(offer);
    const { id, revision = 0, base } = offer;
    const known = [...this.#documents.values()].find((one) => one.id === id);
    const documentKey = Symbol();
    // The server's copy may be behind this tab's, if a save is still on its way.
    if (known && (known.revision === revision || isUnsaved(known))) {
      this.#documents.set(documentKey, known);
      this.#store.open(known.latest, documentKey);
      return;
    }
    if (id) {
      const stored = { id, revision, base: base ? { hash: base, network } : null };
      this.#documents.set(documentKey, { ...newDocument(network), ...stored });
    }
    this.#store.open(network, documentKey);
  }

  /** @param {State} state @param {State} before */
  #follow(state, before) {
    if (state.documentKey !== before.documentKey) {
      const known = this.#documents.get(state.documentKey);
      if (!known) this.#documents.set(state.documentKey, newDocument(state.file));
      this.#report();
      return;
    }
    const current = this.#documents.get(state.documentKey);
    if (!current) return;
    const edited = state.file !== before.file;
    if (edited) {
      current.latest = state.file;
      this.#report();
    }
    if (!this.#store.inGesture && isUnsaved(current) && current.latest !== current.stashed) {
      queueMicrotask(() => this.#saveAll());
    } else if (edited) {
      this.#saveLater(GESTURE_DELAY);
    }
  }

  #unsaved() {
    return [...new Set(this.#documents.values())].filter(isUnsaved);
  }

  /** @param {number} delay */
  #saveLater(delay) {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#saveAll(true);
    }, delay);
  }

  #saveAll(retrying = false) {
    for (const one of this.#unsaved()) {
      if (!one.sending && (retrying || !one.trouble)) void this.#save(one);
      else if (one.stashed !== one.latest) this.#stash(one);
    }
  }

  /** The tab is going: nothing can wait for its turn. */
  #lastChance() {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    for (const one of this.#unsaved()) put(one.id, this.#stash(one)).catch(() => {});
  }

  /** Keeps the next save in the browser, and returns its body. @param {Document} one */
  #stash(one) {
    one.sequence += 1;
    const { writer, sequence, revision } = one;
    const body = describe(one.latest, { writer, sequence, revision }, one.base ?? currentBase());
    const stored = withStorage((storage) => (storage.setItem(keyOf(one), body), true));
    // Changes to a base that was never saved are of no use once the server has forgotten it.
    one.kept = stored === true && (one.base !== null || !/"base":"\w+"}$/.test(body));
    one.stashed = one.latest;
    return body;
  }

  /** @param {Document} one */
  async #save(one) {
    const network = one.latest;
    one.sending = true;
    try {
      const reply = await put(one.id, this.#stash(one)).catch((error) => {
        if (!(error instanceof UnknownBase)) throw error;
        const { writer, sequence, revision } = one;
        return put(one.id, describe(network, { writer, sequence, revision }, null));
      });
      withStorage((storage) => storage.removeItem(keyOf(one)));
      if (reply.id !== one.id) {
        const text = "Another tab changed this network too. Both versions are in My networks.";
        this.#store.set({ notice: { text } });
      }
      const base = reply.base ? { hash: reply.base, network } : null;
      if (base && one === this.#documents.get(this.#store.state.documentKey)) adopt(base);
      Object.assign(one, { id: reply.id, revision: reply.revision, saved: network, base });
      Object.assign(one, { trouble: null, stashed: null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      one.trouble = error.message;
      this.#saveLater(RETRY_DELAY);
    } finally {
      one.sending = false;
    }
    if (!one.trouble && this.#store.inGesture) this.#saveLater(GESTURE_DELAY);
    else this.#saveAll();
    this.#report();
  }

  #report() {
    const unsaved = this.#unsaved();
    const trouble = unsaved.find((one) => one.trouble)?.trouble ?? null;
    const status = unsaved.length > 0 ? "saving" : this.currentId ? "saved" : "untouched";
    const { saving, listedAs } = this.#store.state;
    if (saving.status === status && saving.trouble === trouble && listedAs === this.currentId)
      return;
    this.#store.set({ saving: { status, trouble }, listedAs: this.currentId });
  }
}

/**
 * Also when an edit was undone, since its save may have landed unheard.
 * @param {Document} one
 */
function isUnsaved({ latest, saved, stashed }) {
  return latest !== saved || stashed !== null;
}

/** @param {Document} one */
function keyOf({ id, writer }) {
  return `${OUTBOX}${id}:${writer}`;
}

/** @param {Network} network @returns {Document} */
function newDocument(network) {
  return {
    id: randomId(),
    writer: randomId(),
    sequence: 0,
    revision: 0,
    latest: network,
    saved: network,
    stashed: null,
    base: null,
    sending: false,
    kept: false,
    trouble: null,
  };
}
