// The trees that the backend makes of Markdown, kept by their text.

import { Refusal } from "../document/network.js";
import { Slice } from "../state/store.js";
import { Unavailable } from "./interface.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Client } from "./client.js" */

/** @typedef {string | [tag: string, attributes: Record<string, string>, children: Tree[]]} Tree */

// The service's limits: on one text, and on a request.
const MAX_LENGTH = 20_000;
const MAX_BATCH = { characters: 40_000, texts: 500 };
const MAX_KEPT = 1000;
const RETRY_DELAY = 5000;

// Whatever might be markup. Only the backend knows whether it is.
const SIGNS = [
  /\$\S[^]*\$|\$\$/,
  /\*\S[^]*\*|(^|[^\p{L}\p{N}])_\S/u,
  /`|~~~|\]\(|<(https?|mailto):|<\S+@|\\[$*_]/i,
  /^[ \t]*([-*]|#{1,6}|\d+[.)])[ \t]|-[ :]*\||\|[ :]*-/m,
];

/** @param {string} text */
export function mayHaveMarkup(text) {
  return text.length <= MAX_LENGTH && SIGNS.some((sign) => sign.test(text));
}

/** @typedef {{trees: ReadonlyMap<string, Tree[] | null>}} MarkupsState */

/** @extends {Slice<MarkupsState>} */
export class Markups extends Slice {
  #clock;
  #client;
  /** @type {Set<string>} */
  #wanted = new Set();
  #busy = false;

  /** @param {Workspace} app @param {Client} client */
  constructor({ store, clock, doc }, client) {
    super(store, { trees: new Map() });
    this.#clock = clock;
    this.#client = client;
    // Ahead of time, so that turning a page does not first show its source.
    store.watch(
      () => [doc.documentKey],
      () => {
        for (const { text = "", network } of doc.deck?.pages ?? []) {
          for (const each of [text, network?.task ?? ""]) this.treeOf(each);
        }
      },
    );
  }

  /**
   * Null for plain text, and until the answer has come. What is missing is asked for once the
   * drawing is over.
   * @param {string} text
   */
  treeOf(text) {
    const tree = this.state.trees.get(text);
    if (tree === undefined && !this.#wanted.has(text) && mayHaveMarkup(text)) {
      this.#wanted.add(text);
      queueMicrotask(() => void this.#ask());
    }
    return tree ?? null;
  }

  async #ask() {
    if (this.#busy || this.#wanted.size === 0) return;
    this.#busy = true;
    let room = MAX_BATCH.characters;
    const texts = [...this.#wanted]
      .slice(0, MAX_BATCH.texts)
      .filter((text) => (room -= text.length) >= 0);
    /** @type {(Tree[] | null)[]} */
    let trees = [];
    try {
      const request = { texts: texts.map((text) => text.toWellFormed()) };
      ({ trees } = await this.#client.ask("markup", request));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Unavailable) return void this.#clock.after(RETRY_DELAY, this.#goOn);
    }
    const kept = new Map([...this.state.trees].slice(-MAX_KEPT));
    texts.forEach((text, index) => {
      kept.set(text, trees[index] ?? null);
      this.#wanted.delete(text);
    });
    this.set({ trees: kept });
    this.#goOn();
  }

  #goOn = () => {
    this.#busy = false;
    void this.#ask();
  };
}
