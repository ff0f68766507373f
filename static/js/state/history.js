// Undo and redo, as lists of snapshots. It knows nothing of what a snapshot holds.

const MAX_UNDOS = 1000;

/** @template Snapshot */
export class History {
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  /** Where a gesture that is still going on began. @type {Snapshot | null} */
  #gestureStart = null;
  /** The run that made the latest change, if one did. @type {symbol | undefined} */
  #run;

  get inGesture() {
    return this.#gestureStart !== null;
  }

  get gestureStart() {
    return this.#gestureStart;
  }

  get canUndo() {
    return this.#past.length > 0 || this.inGesture;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Notes a change. All changes up to `finish` are one entry.
   * @param {Snapshot} before
   * @param {symbol} [run] Changes of one run stay one entry even if `finish` comes between them.
   */
  record(before, run) {
    if (run !== this.#run) this.finish();
    const resumes = run !== undefined && run === this.#run;
    this.#gestureStart ??= (resumes && this.#past.pop()) || before;
    this.#run = run;
  }

  finish() {
    if (this.#gestureStart === null) return;
    this.#past = [...this.#past.slice(1 - MAX_UNDOS), this.#gestureStart];
    this.#future = [];
    this.#gestureStart = null;
  }

  /** Drops the gesture, and gives the snapshot to return to. A run cannot be cancelled. */
  cancel() {
    if (this.#run) return null;
    const start = this.#gestureStart;
    this.#gestureStart = null;
    return start;
  }

  /** @param {(snapshot: Snapshot) => Snapshot} change */
  amend(change) {
    this.#past = this.#past.map(change);
    this.#future = this.#future.map(change);
  }

  /** @param {Snapshot} current */
  undo(current) {
    this.finish();
    return this.#travel(this.#past, this.#future, current);
  }

  /** @param {Snapshot} current */
  redo(current) {
    this.finish();
    return this.#travel(this.#future, this.#past, current);
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to @param {Snapshot} current */
  #travel(from, to, current) {
    const snapshot = from.pop();
    if (snapshot === undefined) return null;
    this.#run = undefined;
    to.push(current);
    return snapshot;
  }
}
