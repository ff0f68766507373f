// A user's table on its way in: the upload, and then the choices of how it is read and used.

import { Query } from "../../backend/queries.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { OpenSlice } from "../../state/store.js";

/** @import { Data, Reading } from "../../document/data.js" */
/** @import { Services } from "../../playback/services.js" */

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {number} categories
 * @property {boolean} has_numbers
 * @property {number} missing
 * @property {string | null} unsuited Why it is no input by default.
 * @property {string[]} first
 */

/**
 * @typedef {object} Preview
 * @property {Partial<Data>} choice That it answers.
 * @property {number} rows
 * @property {Reading} reading
 * @property {string[]} sheets
 * @property {string[]} notes
 * @property {{text: string, answers: Record<string, string>} | null} question By decimal mark.
 * @property {Column[]} columns
 * @property {string[]} inputs
 * @property {string} target
 * @property {boolean} classes
 * @property {string | null} faults
 * @property {number} incomplete
 * @property {number} gaps
 * @property {number} without_target
 */

/**
 * @typedef {object} TableImportState
 * @property {string} name
 * @property {number} progress
 * @property {string | null} stored The hash that the backend keeps it under, once it does.
 * @property {Partial<Data>} choice
 * @property {Pick<Preview, "reading" | "sheets">} lastGuess For while there is no preview.
 * @property {boolean | null} showsReading Null until the user folds or unfolds its controls.
 * @property {number} firstColumn
 */

/** @typedef {"number" | "category" | "ignored"} Use */

/** @type {TableImportState} */
const NO_TABLE = {
  name: "",
  progress: 0,
  stored: null,
  choice: {},
  lastGuess: { reading: {}, sheets: [] },
  showsReading: null,
  firstColumn: 0,
};

/** @extends {OpenSlice<TableImportState>} */
export class TableImport extends OpenSlice {
  #app;

  /** @param {Services} app */
  constructor(app) {
    const { store, shell, client } = app;
    super(store, NO_TABLE);
    this.#app = app;
    /** @type {Query<Preview>} */
    this.preview = new Query(
      app,
      () => {
        const { stored, choice } = this.state;
        if (!stored || !shell.showsDialog("table")) return null;
        const data = { ...choice, source: "table", stored };
        const ask = async () => ({ ...(await client.ask("preview_table", { data })), choice });
        return { depends: [stored, choice], ask };
      },
      () => [shell.state.dialog],
    );
  }

  /**
   * Sends a file, and opens the dialog in which its columns are chosen.
   * @param {Blob} file @param {string} name @param {Data} [saved] What was chosen for it before.
   */
  async load(file, name, saved) {
    const { client, notices, shell, site } = this.#app;
    this.#open(name);
    const { dialog } = shell.state;
    const isShown = () => shell.state.dialog === dialog;
    /** @param {number} progress */
    const onProgress = (progress) => isShown() && this.set({ progress });
    try {
      refuseIfOver(file, site.state.limits.table_bytes);
      const { stored, reading, sheets } = await client.ask(
        "upload_table",
        { file },
        { onProgress },
      );
      if (!isShown()) return;
      // These come only if the guesses could not read it.
      if (reading) this.set({ lastGuess: { reading, sheets }, showsReading: true });
      this.#showColumns(stored, saved);
    } catch (error) {
      if (isShown()) shell.closeDialog();
      notices.warn(`Cannot read ${name}. ${reasonOf(error)}`);
    }
  }

  /** Opens the dialog on the network's own table. @param {Data} data */
  async reopen(data) {
    const { name = "", stored, file = "" } = data;
    if (!stored) {
      const bytes = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
      return this.load(new Blob([bytes]), name, data);
    }
    this.#open(name);
    this.#showColumns(stored, data);
  }

  /** The user's choices, over the latest guesses. */
  get guess() {
    const { choice, lastGuess } = this.state;
    const { reading, sheets } = this.preview.state.value ?? lastGuess;
    return { reading: { ...reading, ...choice.reading }, sheets };
  }

  /** An encoding other than Unicode is often guessed wrongly, so that guess starts in view. */
  get showsReading() {
    return this.state.showsReading ?? !/^(ascii|utf)/.test(this.guess.reading.encoding ?? "utf");
  }

  /** @param {Partial<Data>} changes */
  choose(changes) {
    const { guess, showsReading } = this;
    this.set({ lastGuess: guess, showsReading, choice: { ...this.state.choice, ...changes } });
  }

  /** Corrects a guess, and forgets the choices that rested on it. @param {Reading} changes */
  correct(changes) {
    const reading = this.#chosenReading();
    if (changes.decimal) return this.choose({ reading: { ...reading, ...changes } });
    const { numbers: _numbers, categories: _categories, ...ofFile } = reading;
    const anotherTable = changes.sheet ?? changes.separator;
    this.#readAs({ ...(anotherTable ? { encoding: reading.encoding } : ofFile), ...changes });
  }

  guessAgain() {
    this.#readAs({});
  }

  /** @param {Preview} preview @param {string} name @param {Use} use */
  useColumn(preview, name, use) {
    const { inputs = preview.inputs } = this.state.choice;
    const reading = this.#chosenReading();
    /** @type {(names: string[] | undefined, belongs: boolean) => string[] | undefined} */
    const updated = (names = [], belongs) => {
      const others = names.filter((other) => other !== name);
      return belongs ? [...others, name] : others.length > 0 ? others : undefined;
    };
    this.choose({
      target: this.state.choice.target ?? preview.target,
      inputs: updated(inputs, use !== "ignored") ?? [],
      reading: {
        ...reading,
        numbers: updated(reading.numbers, use === "number"),
        categories: updated(reading.categories, use === "category"),
      },
    });
  }

  /** A table from release 0.1.0 has none, and starts from how that read it. */
  #chosenReading() {
    return this.state.choice.reading ?? this.guess.reading;
  }

  /** The columns may now have other names, so their roles start afresh. @param {Reading} reading */
  #readAs(reading) {
    this.set({ firstColumn: 0 });
    this.choose({ reading, inputs: undefined, target: undefined, predict: undefined });
  }

  /** @param {string} name */
  #open(name) {
    this.set({ ...NO_TABLE, name });
    this.#app.shell.openDialog("table");
  }

  /** @param {string} stored @param {Data} [saved] */
  #showColumns(stored, saved) {
    const { data } = this.#app.doc.network;
    const isSameFile = data?.stored === stored || data?.reading?.hash === stored;
    const before = saved ?? (isSameFile ? data : undefined);
    this.set({ stored, choice: before ? { ...before, file: undefined } : { reading: {} } });
  }
}
