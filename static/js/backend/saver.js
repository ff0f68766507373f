// Saves every edit. Until the backend says that one is on its disk, it is also kept in the
// outbox, and whatever is found there when an editor opens is sent again.

import { lookUp, reasonOf } from "../document/network.js";
import { Slice } from "../state/store.js";
import { encodeNetwork } from "./changes.js";
import { UnknownBase } from "./interface.js";

/** @import { Network } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Base } from "./changes.js" */
/** @import { Client, NetworkReply } from "./client.js" */
/** @import { Outbox, SaveRequest } from "./outbox.js" */

/**
 * What is known of a network that has been on this editor's canvas.
 * @typedef {object} SaveRecord
 * @property {string} id
 * @property {string} writer With `sequence`, lets the backend recognise a save sent twice.
 * @property {number} sequence
 * @property {number} revision The last that the backend told of; 0 if it is not in the list.
 * @property {Network} latest
 * @property {Network} saved
 * @property {Network | null} stashed The latest that was put in the outbox.
 * @property {Base | null} base A saved revision of a large network.
 * @property {boolean} sending
 * @property {boolean} kept Whether the outbox holds the unsaved edits in a form that will last.
 * @property {string | null} error Why the last save failed.
 */
/**
 * @typedef {object} SaverState
 * @property {"untouched" | "saving" | "saved"} status
 * @property {string | null} error
 * @property {string | null} savedId The open network's id in My networks, once it has joined them.
 */

const RETRY_DELAY = 2000;
const GESTURE_DELAY = 1500;

/** @extends {Slice<SaverState>} */
export class Saver extends Slice {
  #app;
  #outbox;
  /** By document key. @type {Map<symbol, SaveRecord>} */
  #records = new Map();
  #scheduled = false;
  /** @type {(() => void)[]} */
  #awaitingSettled = [];

  /** @param {Workspace & {client: Client}} app @param {Outbox} outbox */
  constructor(app, outbox) {
    const { store, doc } = app;
    super(store, { status: "untouched", error: null, savedId: null });
    this.#app = app;
    this.#outbox = outbox;
    this.#records.set(doc.key, newRecord(doc.file));
    store.watch(
      () => [doc.key, doc.file, doc.state.inGesture],
      ([key, file], [oldKey, oldFile]) =>
        key === oldKey ? this.#followEdit(file !== oldFile) : this.#followDocument(),
    );
  }

  /** Whether closing the editor now could lose an edit. */
  get atRisk() {
    return this.#unsaved().some(({ kept, error }) => !kept || error);
  }

  /**
   * Resolves once nothing is on its way to the backend, or that has failed.
   * @returns {Promise<void>}
   */
  settled() {
    return new Promise((resolve) => {
      this.#awaitingSettled.push(resolve);
      this.#report();
    });
  }

  /** Sends what closed tabs left unsaved. @returns {Promise<string | null>} Why it could not. */
  async recover() {
    try {
      await this.#outbox.deliver((request) => this.#send(request));
      return null;
    } catch (error) {
      return `Edits from a closed tab are waiting in this browser. ${reasonOf(error)}`;
    }
  }

  /** @param {NetworkReply & {id?: string, revision?: number}} reply With an id if it is in the list. */
  open(reply) {
    const { client, doc } = this.#app;
    const network = client.receive(reply);
    const { id, revision = 0, base } = reply;
    const known = [...this.#records.values()].find((record) => record.id === id);
    const key = Symbol();
    // The backend's copy may be behind this editor's, if a save is still on its way.
    if (known && (known.revision === revision || isUnsaved(known))) {
      this.#records.set(key, known);
      doc.open(known.latest, key);
      return;
    }
    if (id) {
      const stored = { id, revision, base: base ? { hash: base, network } : null };
      this.#records.set(key, { ...newRecord(network), ...stored });
    }
    doc.open(network, key);
  }

  /** Saves without waiting for a gesture to end. @param {boolean} retrying Also what has failed. */
  saveNow(retrying = false) {
    for (const record of this.#unsaved()) {
      if (!record.sending && (retrying || !record.error)) void this.#save(record);
      else if (record.stashed !== record.latest) this.#stash(record);
    }
  }

  /** The editor is going, so nothing can wait for its turn. What fails stays in the outbox. */
  flush() {
    for (const record of this.#unsaved()) this.#send(this.#stash(record)).catch(reasonOf);
  }

  get #current() {
    return lookUp(this.#records, this.#app.doc.key);
  }

  #unsaved() {
    return [...new Set(this.#records.values())].filter(isUnsaved);
  }

  #followDocument() {
    const { key, file } = this.#app.doc;
    if (!this.#records.has(key)) this.#records.set(key, newRecord(file));
    this.#report();
  }

  /** @param {boolean} edited False if only a gesture began or ended. */
  #followEdit(edited) {
    const { file, inGesture } = this.#app.doc.state;
    const record = this.#current;
    if (edited) {
      record.latest = file;
      this.#report();
    }
    if (!inGesture && isUnsaved(record) && record.latest !== record.stashed) {
      queueMicrotask(() => this.saveNow());
    } else if (edited) {
      this.#saveLater(GESTURE_DELAY);
    }
  }

  /** @param {number} delay */
  #saveLater(delay) {
    if (this.#scheduled) return;
    this.#scheduled = true;
    this.#app.clock.after(delay, () => {
      this.#scheduled = false;
      this.saveNow(true);
    });
  }

  /** Puts the next save in the outbox, and returns it. @param {SaveRecord} record */
  #stash(record) {
    record.sequence += 1;
    const request = requestFor(record, record.latest, record.base ?? this.#app.client.base);
    // Changes to a base that was never saved are of no use once the backend has forgotten it.
    record.kept = this.#outbox.keep(request) && (record.base !== null || !request.base);
    record.stashed = record.latest;
    return request;
  }

  /** @param {SaveRequest} request */
  #send(request) {
    return this.#app.client.ask("save_network", request);
  }

  /** @param {SaveRecord} record */
  async #save(record) {
    const network = record.latest;
    record.sending = true;
    try {
      const reply = await this.#send(this.#stash(record)).catch((error) => {
        if (!(error instanceof UnknownBase)) throw error;
        return this.#send(requestFor(record, network, null));
      });
      this.#confirm(record, network, reply);
    } catch (error) {
      record.error = reasonOf(error);
      this.#saveLater(RETRY_DELAY);
    } finally {
      record.sending = false;
    }
    if (!record.error && this.#app.doc.state.inGesture) this.#saveLater(GESTURE_DELAY);
    else this.saveNow();
    this.#report();
  }

  /**
   * @param {SaveRecord} record @param {Network} saved
   * @param {{id: string, revision: number, base: string | null}} reply
   */
  #confirm(record, saved, { id, revision, base: hash }) {
    const { client, notices } = this.#app;
    this.#outbox.drop(record.id, record.writer);
    if (id !== record.id) {
      notices.tell("Another tab changed this network too. Both versions are in My networks.");
    }
    const base = hash ? { hash, network: saved } : null;
    // A revision that has just been saved is the nearest base, and every worker can find it.
    if (base && record === this.#current) client.base = base;
    Object.assign(record, { id, revision, saved, base, error: null, stashed: null });
  }

  #report() {
    const unsaved = this.#unsaved();
    const savedId = this.#current.revision ? this.#current.id : null;
    this.set({
      status: unsaved.length > 0 ? "saving" : savedId ? "saved" : "untouched",
      error: unsaved.find(({ error }) => error)?.error ?? null,
      savedId,
    });
    if (unsaved.some(({ error }) => !error)) return;
    for (const resolve of this.#awaitingSettled.splice(0)) resolve();
  }
}

/**
 * Also when an edit was undone, since its save may have landed unheard.
 * @param {SaveRecord} record
 */
function isUnsaved({ latest, saved, stashed }) {
  return latest !== saved || stashed !== null;
}

/** @param {SaveRecord} record @param {Network} network @param {Base | null} base */
function requestFor({ id, writer, sequence, revision }, network, base) {
  return { id, writer, sequence, revision, ...encodeNetwork(network, base) };
}

/** @param {Network} network @returns {SaveRecord} */
function newRecord(network) {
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
    error: null,
  };
}

function randomId() {
  // crypto.randomUUID is withheld over plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
