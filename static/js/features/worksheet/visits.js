// A teacher's look at what a student sees, or has done. Nothing on show is saved, and the
// worksheet is one click away.

import { publicCopyOf } from "../../document/handout.js";
import { captureStart } from "../../document/start.js";
import { OpenSlice } from "../../state/store.js";

/** @import { App } from "../../app.js" */
/** @import { Whole } from "../../document/deck.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { PageMark, Row } from "./gradebook-state.js" */

/** @typedef {{name: string, given: number | null, right: number, passes: boolean}} Answer */
/** @typedef {{student: string, page: string, reason: string | null, answers: Answer[]}} Work */
/**
 * @typedef {object} Visit
 * @property {{documentKey: symbol, page: string | undefined}} home
 * @property {Work | null} work Null for the students' copy.
 */

/** @typedef {{visits: ReadonlyMap<symbol, Visit>}} VisitsState By document key, for Undo's sake. */

/** @extends {OpenSlice<VisitsState>} */
export class Visits extends OpenSlice {
  #doc;

  /** @param {Services} app */
  constructor({ store, doc }) {
    super(store, { visits: new Map() });
    this.#doc = doc;
  }

  get current() {
    return this.state.visits.get(this.#doc.documentKey) ?? null;
  }
}

/** @param {App} app */
export function seeAsStudents(app) {
  const { deck, page } = app.doc;
  if (deck) visit(app, { ...publicCopyOf(deck, "start"), role: "student" }, null, page?.id);
}

/**
 * At the first case that it fails.
 * @param {App} app @param {Row} row @param {PageMark} mark @param {string} page Its title.
 */
export function openWork(app, { student, source, entry }, { id, reason }, page) {
  const { client, doc, exercises, gradebook, notices, shell } = app;
  const file = gradebook.files.sources.find((one) => one.source === source)?.file;
  const { dialog } = shell.state;
  return notices.attemptLater(async () => {
    const reply = await client.ask(
      "gradebook_work",
      { file, entry, page: id },
      { about: doc.whole },
    );
    if (shell.state.dialog !== dialog) return;
    const network = { ...client.receive(reply), name: `${student}: ${page}` };
    // With a start and no role, it is work that was handed in.
    const start = network.task === undefined ? undefined : captureStart(network);
    visit(app, { ...network, start }, { student, page, reason, answers: reply.answers });
    if (reply.index !== null && reply.answers.length === 0) exercises.showCase(reply.index);
    shell.openTab("check");
  });
}

/** @param {App} app @param {Whole} whole @param {Work | null} work @param {string} [page] */
function visit({ doc, saver, shell, visits }, whole, work, page) {
  const home = { documentKey: doc.documentKey, page: doc.page?.id };
  shell.closeDialog();
  saver.openUnsaved(whole, page);
  visits.set({ visits: new Map(visits.state.visits).set(doc.documentKey, { home, work }) });
}

/** @param {App} app @param {Visit} visit */
export function goHome({ doc, notices, saver, shell }, { home, work }) {
  notices.clear();
  saver.reopen(home.documentKey, work ? home.page : doc.page?.id);
  if (work) shell.openDialog("gradebook");
}
