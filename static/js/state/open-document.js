// The network on the canvas. Every edit passes through here, so here are its checks and its undo.

import { sameNetwork } from "../document/equality.js";
import { keepTerms } from "../document/exercise.js";
import { EMPTY } from "../document/network.js";
import { keepPrivate } from "../document/privacy.js";
import { refuseIfTooLarge } from "../document/rules.js";
import { atTick, keepSequence, tickOfChange } from "../document/sequence.js";
import { sameWiring } from "../document/wiring.js";
import { withPositions } from "../layout/tidy.js";
import { History } from "./history.js";
import { NOTHING } from "./selection.js";
import { Slice } from "./store.js";

/** @import { Network, Parts } from "../document/network.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * @typedef {object} DocumentState
 * @property {Network} file The document as it would be saved.
 * @property {Network} network The same, with a position for every node, and at the tick on show.
 * @property {symbol} key Changes whenever another network takes the canvas.
 * @property {boolean} inGesture
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */
/** @typedef {{file: Network, key: symbol, selected: Parts, tick?: number}} Snapshot */
/** @typedef {(network: Network) => Network} Edit May throw a Refusal. */

/** @extends {Slice<DocumentState>} */
export class OpenDocument extends Slice {
  #app;
  /** @type {History<Snapshot>} */
  #history = new History();

  /** @param {Pick<Workspace, "store" | "site" | "notices" | "selection">} app */
  constructor(app) {
    const flags = { inGesture: false, canUndo: false, canRedo: false };
    super(app.store, { file: EMPTY, network: EMPTY, key: Symbol(), ...flags });
    this.#app = app;
  }

  get file() {
    return this.state.file;
  }

  get network() {
    return this.state.network;
  }

  get key() {
    return this.state.key;
  }

  /**
   * Reacts to every edit, undo and newly opened network.
   * @param {(change: {before: Network, replaced: boolean}) => void} react
   */
  onChange(react) {
    this.#app.store.watch(
      () => [this.key, this.file, this.network],
      ([key, file], [oldKey, oldFile, before]) => {
        if (key !== oldKey || file !== oldFile) react({ before, replaced: key !== oldKey });
      },
    );
  }

  /** This is no edit: the file and its history stay as they are. @param {number} tick */
  goToTick(tick) {
    this.set({ network: atTick(this.network, tick) });
  }

  /** One entry in the history. @param {Edit} change @returns {boolean} False if it was refused. */
  edit(change) {
    this.finishGesture();
    const done = this.adjust(change);
    this.finishGesture();
    return done;
  }

  /**
   * Part of a gesture, such as a drag. All parts up to `finishGesture` are one entry.
   * @param {Edit} change
   * @param {symbol} [run] Parts of one training run are one entry, even across a pan or a pinch.
   */
  adjust(change, run) {
    const { notices, site } = this.#app;
    return notices.attempt(() => {
      const before = this.network;
      const changed = change(before);
      if (changed === before || (!run && sameNetwork(before, changed))) return;
      const file = keepPrivate(before, keepTerms(before, keepSequence(before, changed)));
      if (!sameWiring(before, file)) refuseIfTooLarge(file, {}, site.state.limits);
      // A drag works on the network as it was when it began, but the ticks may have played on.
      const { tick } = this.state.inGesture && !run ? before : file;
      this.#step((current) => {
        this.#history.record(current, run);
        return { ...current, file, tick };
      });
    });
  }

  /** One that ends where it began leaves no entry, and so leaves Redo as it was. */
  finishGesture() {
    const start = this.#history.gestureStart;
    if (!start) return;
    this.#step(({ selected, tick }) => {
      const unchanged = sameNetwork(withPositions(start.file), this.network);
      if (unchanged && this.#history.cancel()) return { ...start, selected, tick };
      return this.#history.finish();
    });
  }

  cancelGesture() {
    this.#step(() => this.#history.cancel());
  }

  /** Puts another network on the canvas. Undo brings the old one back. @param {Network} file */
  open(file, key = Symbol()) {
    this.finishGesture();
    this.#step((current) => {
      if (current.file !== EMPTY) this.#history.record(current);
      this.#history.finish();
      return { file, key, selected: NOTHING };
    });
  }

  undo() {
    this.finishGesture();
    this.#step((current) => showingChange(current, this.#history.undo(current)));
  }

  redo() {
    this.finishGesture();
    this.#step((current) => showingChange(current, this.#history.redo(current)));
  }

  /**
   * For a change that was made to a network while it was off the canvas.
   * @param {(file: Network, key: symbol) => Network} change
   */
  amendHistory(change) {
    this.#history.amend((one) => ({ ...one, file: change(one.file, one.key) }));
  }

  /**
   * Moves the history, the document and the selection together.
   * @param {(current: Snapshot) => Snapshot | null | void} move Gives what to show, if anything.
   */
  #step(move) {
    const { store, selection } = this.#app;
    store.write(() => {
      const { tick } = this.network;
      const next = move({ file: this.file, key: this.key, selected: selection.parts, tick });
      const { inGesture, canUndo, canRedo } = this.#history;
      this.set({ inGesture, canUndo, canRedo });
      if (!next) return;
      const network = atTick(withPositions(next.file), next.tick ?? next.file.tick ?? 0);
      this.set({ file: next.file, network, key: next.key });
      selection.restore(next.selected, this.network);
    });
  }
}

/**
 * Undo and redo stay at the tick on show, unless what they change is an input at another.
 * @param {Snapshot} current @param {Snapshot | null} next
 */
function showingChange({ file, key, tick }, next) {
  if (next?.key !== key || tick === undefined) return next;
  return { ...next, tick: tickOfChange(file, next.file, tick) };
}
