// A class's files, and the gradebook that the open worksheet makes of them.

import { base64Of } from "../../backend/encoding.js";
import { Query } from "../../backend/queries.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { Slice } from "../../state/store.js";

/** @import { Saver } from "../../backend/saver.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{index: number, name: string, hidden: boolean}} Failure */
/**
 * @typedef {object} PageMark
 * @property {string} id
 * @property {number} points
 * @property {"passed" | "failed" | "untouched" | "missing" | "refused"} status
 * @property {number} passed
 * @property {number} total
 * @property {Failure[]} failed
 * @property {string | null} reason
 */
/**
 * @typedef {object} Row
 * @property {string} student
 * @property {string | null} id
 * @property {string} file
 * @property {number} score
 * @property {boolean} late
 * @property {string | null} problem
 * @property {string[]} notices
 * @property {PageMark[]} pages
 * @property {number} source
 * @property {unknown} entry
 */
/** @typedef {{file: string, reason: string}} Skipped */
/**
 * @typedef {object} Book
 * @property {{id: string, title: string, points: number}[]} pages
 * @property {number} out_of
 * @property {Row[]} rows
 * @property {(Failure & {page: string, failed: number, of: number})[]} most_failed
 * @property {string[]} notices
 * @property {Skipped[]} skipped
 * @property {{table: string, moodle: string | null, canvas: string | null}} csv
 * @property {{source: number}[]} hand_ins
 */
/** @typedef {{source: number, name: string, file: string}} Source The file is in base64. */
/**
 * @typedef {object} ClassFiles
 * @property {Source[]} sources
 * @property {Skipped[]} unsent
 * @property {boolean} downloaded Whether their marks have gone into a file.
 */
/** @typedef {{book: Book, whole: object, sources: Source[]}} Marked A book, and what it is of. */

/** @type {ClassFiles} */
const NO_FILES = { sources: [], unsent: [], downloaded: true };
// Of base64 in one request, unless one file is larger.
const BATCH_LENGTH = 2_000_000;

/**
 * @typedef {object} GradebookState
 * @property {ReadonlyMap<symbol, ClassFiles>} classes By worksheet.
 * @property {number} reading How many drops are still being read.
 * @property {string | null} opened The cell whose work was last looked at.
 */

/** @extends {Slice<GradebookState>} */
export class Gradebook extends Slice {
  #app;
  #saver;
  #sourceCount = 0;
  /** The document key that each saved worksheet first had. @type {Map<string | null, symbol>} */
  #firstKeys = new Map();

  /** @param {Services} app @param {Saver} saver */
  constructor(app, saver) {
    const { store, doc, shell } = app;
    super(store, { classes: new Map(), reading: 0, opened: null });
    this.#app = app;
    this.#saver = saver;
    store.watch(
      () => [saver.state.savedId],
      ([id]) => id && this.#firstKeys.set(id, this.#worksheet),
    );
    /** It outlives a look at a student's work. @type {Query<Marked>} */
    this.marked = new Query(
      app,
      () => {
        const [{ whole }, { sources }] = [doc, this.files];
        if (!shell.showsDialog("gradebook") || sources.length === 0) return null;
        return { depends: [whole, sources], ask: () => this.#mark(whole, sources) };
      },
      () => [],
    );
  }

  /** Those given to the open worksheet. */
  get files() {
    return this.state.classes.get(this.#worksheet) ?? NO_FILES;
  }

  /** Null unless it is of these very files and this very worksheet. */
  get book() {
    const { value } = this.marked.state;
    const current = value?.whole === this.#app.doc.whole && value.sources === this.files.sources;
    return current ? value.book : null;
  }

  /** Whether leaving the page would lose marks that are in no file. */
  get atRisk() {
    return [...this.state.classes.values()].some(({ downloaded }) => !downloaded);
  }

  /** Adds to those that are there. The same file twice counts once. @param {File[]} files */
  async add(files) {
    const { shell, site } = this.#app;
    const worksheet = this.#worksheet;
    if (!shell.showsDialog("gradebook")) shell.openDialog("gradebook");
    this.set({ reading: this.state.reading + 1 });
    /** @type {Source[]} */
    const read = [];
    /** @type {Skipped[]} */
    const refused = [];
    for (const file of files) {
      const name = file.webkitRelativePath || file.name;
      try {
        refuseIfOver(file, site.state.limits.file_bytes);
        read.push({ source: (this.#sourceCount += 1), name, file: await base64Of(file) });
      } catch (error) {
        refused.push({ file: name, reason: reasonOf(error) });
      }
    }
    const { sources, unsent } = this.state.classes.get(worksheet) ?? NO_FILES;
    const fresh = read.filter(
      ({ name, file }) => !sources.some((old) => old.name === name && old.file === file),
    );
    this.#keep(worksheet, {
      sources: [...sources, ...fresh],
      unsent: [
        ...unsent.filter((old) => !refused.some((one) => one.file === old.file)),
        ...refused,
      ],
      downloaded: sources.length + fresh.length === 0,
    });
    this.set({ reading: this.state.reading - 1 });
  }

  noteDownload() {
    this.#keep(this.#worksheet, { ...this.files, downloaded: true });
  }

  /** The gradebook comes back with the focus there. @param {string | null} cell */
  noteOpened(cell) {
    this.set({ opened: cell });
  }

  clear() {
    this.#keep(this.#worksheet, NO_FILES);
  }

  /** The same however often the worksheet is opened again. */
  get #worksheet() {
    return this.#firstKeys.get(this.#saver.state.savedId) ?? this.#app.doc.documentKey;
  }

  /** @param {symbol} worksheet @param {ClassFiles} files */
  #keep(worksheet, files) {
    this.set({ classes: new Map(this.state.classes).set(worksheet, files) });
  }

  /**
   * Files that were marked under this worksheet are not sent again.
   * @param {Services["doc"]["whole"]} whole @param {Source[]} sources @returns {Promise<Marked>}
   */
  async #mark(whole, sources) {
    const last = this.marked.state.value;
    const grown = last?.whole === whole && last.sources.every((one, at) => one === sources[at]);
    let book = grown ? last.book : null;
    let rest = sources.slice(grown ? last.sources.length : 0);
    while (!book || rest.length > 0) {
      const files = firstBatch(rest);
      const request = { files, earlier: book?.hand_ins ?? [] };
      book = /** @type {Book} */ (
        await this.#app.client.ask("gradebook", request, { about: whole })
      );
      rest = rest.slice(files.length);
    }
    return { book, whole, sources };
  }
}

/** @param {Source[]} sources */
function firstBatch(sources) {
  let length = 0;
  const over = sources.findIndex(({ file }) => (length += file.length) > BATCH_LENGTH);
  return over < 0 ? sources : sources.slice(0, Math.max(1, over));
}
