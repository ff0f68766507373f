// Marking a class's files against the exercise on the canvas.

import { base64Of } from "../../backend/encoding.js";
import { Unavailable } from "../../backend/interface.js";
import { hasTargets } from "../../document/cases.js";
import { termsOf } from "../../document/computation.js";
import { writeNetwork } from "../../document/file.js";
import { sameItems } from "../../document/memo.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { atStart, isHandIn } from "../../document/start.js";
import { Slice } from "../../state/store.js";

/** @import { Saver } from "../../backend/saver.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{passed: number, total: number, failed: string[], problem: string | null}} Mark */

/**
 * A failure is ours and not the student's, so it gives no mark, not even 0.
 * @typedef {{mark?: Mark, failure?: string}} Result
 */

/**
 * @typedef {object} Submission
 * @property {symbol} exercise
 * @property {string} name Of the file.
 * @property {string} label The name, with a number if another file has it too.
 * @property {string | null} contents In base64; null if it cannot be read or sent.
 * @property {unknown[] | null} terms What the result was reached under.
 * @property {Result} result
 * @property {Result} [downloaded] The result as it last went into a file.
 */

/**
 * @typedef {object} MarkingState
 * @property {Submission[]} submissions To every exercise that has been on the canvas.
 * @property {string | null} delay Why marking has had to wait.
 */

export const NOT_AN_EXERCISE =
  "This is work that was handed in, and its cases may have been changed. To mark files, open your own copy of the exercise.";

const RETRY_DELAY = 2000;

/** @extends {Slice<MarkingState>} */
export class Marking extends Slice {
  #app;
  #saver;
  #busy = false;
  /** The document key that each saved network first had. @type {Map<string | null, symbol>} */
  #firstKeys = new Map();

  /** @param {Services} app @param {Saver} saver */
  constructor(app, saver) {
    const { store, doc, shell } = app;
    super(store, { submissions: [], delay: null });
    this.#app = app;
    this.#saver = saver;
    store.watch(
      () => [saver.state.savedId],
      ([id]) => id && this.#firstKeys.set(id, this.#exercise),
    );
    store.watch(
      () => [doc.key, shell.showsTab("check"), ...termsOf(doc.file)],
      () => queueMicrotask(() => this.#markRest()),
    );
  }

  /** The open exercise's, by name. One that waits for its turn has no result. */
  get rows() {
    return this.#submissions()
      .map((one) => ({ label: one.label, ...(this.#waits(one) ? {} : one.result) }))
      .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
  }

  /** Whether leaving the page would lose a mark that is in no file. */
  get atRisk() {
    return this.state.submissions.some(({ result, downloaded }) => result !== downloaded);
  }

  /** Whether a network that arrives is likelier to be a student's than one to open. */
  get expectsHandIns() {
    const { doc, shell } = this.#app;
    const teaching = doc.file.role === "author" || this.#submissions().length > 0;
    return !doc.deck && teaching && shell.showsTab("check") && hasTargets(doc.file);
  }

  /** Adds to those that are there. The same file twice is one row. @param {File[]} files */
  async add(files) {
    const { doc, notices, shell, site } = this.#app;
    if (isHandIn(doc.file)) return notices.warn(NOT_AN_EXERCISE);
    const exercise = this.#exercise;
    shell.openTab("check");
    shell.setSheetOpen(true);
    for (const file of files) {
      try {
        refuseIfOver(file, site.state.limits.file_bytes);
        this.#receive(exercise, file.name, await base64Of(file), {});
      } catch (error) {
        this.#receive(exercise, file.name, null, { failure: reasonOf(error) });
      }
    }
    await this.#markRest();
  }

  /** @param {string} fragment Of a link that a student sent. */
  addLink(fragment) {
    const { client, doc, notices } = this.#app;
    const { key } = doc;
    return notices.attemptLater(async () => {
      const network = client.receive(await client.ask("read_link", { fragment }));
      if (doc.key === key) await this.add([new File([writeNetwork(network)], "Pasted link")]);
    });
  }

  noteDownload() {
    const written = new Set(this.#submissions());
    this.set({
      submissions: this.state.submissions.map((one) =>
        written.has(one) && !this.#waits(one) ? { ...one, downloaded: one.result } : one,
      ),
    });
  }

  clear() {
    const cleared = new Set(this.#submissions());
    this.set({ submissions: this.state.submissions.filter((one) => !cleared.has(one)) });
  }

  /** The same however often the exercise is opened again. */
  get #exercise() {
    return this.#firstKeys.get(this.#saver.state.savedId) ?? this.#app.doc.key;
  }

  #submissions(exercise = this.#exercise) {
    return this.state.submissions.filter((one) => one.exercise === exercise);
  }

  /** @param {Submission} submission */
  #waits({ contents, terms }) {
    return contents !== null && !(terms && sameItems(terms, termsOf(this.#app.doc.file)));
  }

  /**
   * @param {symbol} exercise @param {string} name
   * @param {string | null} contents @param {Result} result
   */
  #receive(exercise, name, contents, result) {
    const namesakes = this.#submissions(exercise).filter((one) => one.name === name);
    const again = namesakes.find((one) => one.contents === contents || one.contents === null);
    if (again) return this.#change(again, { contents, result, terms: null });
    const label = namesakes.length > 0 ? `${name} (${namesakes.length + 1})` : name;
    const submission = { exercise, name, label, contents, terms: null, result };
    this.set({ submissions: [...this.state.submissions, submission] });
  }

  /** @param {Submission} submission @param {Partial<Submission>} changes */
  #change(submission, changes) {
    const { submissions } = this.state;
    this.set({
      submissions: submissions.map((one) => (one === submission ? { ...one, ...changes } : one)),
    });
  }

  #next() {
    const { doc, shell } = this.#app;
    const marking = shell.showsTab("check") && hasTargets(doc.file);
    return marking ? this.#submissions().find((one) => this.#waits(one)) : undefined;
  }

  async #markRest() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      for (let next = this.#next(); next; next = this.#next()) await this.#mark(next);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Submission} submission */
  async #mark(submission) {
    const { client, clock, doc } = this.#app;
    const [about, terms] = [atStart(doc.file), termsOf(doc.file)];
    let result;
    try {
      result = { mark: await client.ask("mark", { file: submission.contents }, { about }) };
    } catch (error) {
      if (error instanceof Unavailable) {
        // It goes last, in case it is this one file that the server cannot get through.
        const submissions = this.state.submissions.toSorted(
          (a, b) => Number(a === submission) - Number(b === submission),
        );
        this.set({ submissions, delay: error.message });
        return new Promise((resolve) => clock.after(RETRY_DELAY, () => resolve(null)));
      }
      result = { failure: reasonOf(error) };
    }
    this.set({ delay: null });
    this.#change(submission, { terms, result });
  }
}
