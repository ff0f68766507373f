// Which feature takes what is chosen, dropped or pasted.

import { fragmentOf } from "./backend/links.js";
import { hasTargets } from "./document/cases.js";
import { isSequenceFor } from "./document/sequence-text.js";
import { hasTicks } from "./document/sequence.js";
import { isHandIn } from "./document/start.js";
import { isStudentsCopy, isTeachersWorksheet } from "./document/worksheet.js";
import { addFiles } from "./features/decks/dialogs.js";
import { addWeights, isModel, openSource, readNetwork } from "./features/library/files.js";
import { openLink } from "./features/sharing/links.js";
import { pasteTicks } from "./features/ticks/pasting.js";
import { isDrawable } from "./layout/sketch.js";
import { loadImage } from "./ui/images.js";

/** @import { App } from "./app.js" */

const NEEDS_OWN_COPY =
  'To mark students’ work, first open your own copy of the worksheet. One that is written by hand needs "role": "author".';

/** @param {App} app @param {File[]} files Several are a model and its weights. */
export function openFiles(app, files) {
  const [first] = files;
  if (files.some(isZip) && hasGradebook(app)) return app.gradebook.add(files);
  if (files.some(isZip) && isStudentsCopy(app.doc.deck)) return app.notices.warn(NEEDS_OWN_COPY);
  if (isTable(first) && !files.some(isModel)) return app.tableImport.load(first, first.name);
  return openSource(app, files);
}

/**
 * Whether networks that are dropped there are students' work, which must not replace the exercise.
 * @param {App} app @param {{onPanel: boolean, count: number}} place
 */
export function marksDrop({ doc: { deck, network }, shell, marking }, { onPanel, count }) {
  if (shell.state.dialog) return shell.showsDialog("gradebook");
  const onCheck = onPanel && shell.showsTab("check");
  if (deck) return isTeachersWorksheet(deck) && (onCheck || count > 1);
  if (!hasTargets(network)) return false;
  return onCheck || marking.expectsHandIns || (count > 1 && network.task !== undefined);
}

/** @param {App} app @param {File[]} files @param {boolean} onPanel */
export async function dropFiles(app, files, onPanel = false) {
  if (app.shell.showsDialog("addFile")) return addFiles(app, files);
  if (app.shell.showsDialog("weights")) return addWeights(app, files);
  if (app.shell.showsDialog("gradebook")) return app.gradebook.add(files);
  const picture = app.doc.network.inputs.find(isDrawable);
  if (picture && files[0].type.startsWith("image/")) return loadImage(app, picture, files[0]);
  return takeFiles(app, files, onPanel);
}

/** @param {App} app @param {File[]} files @param {boolean} onPanel */
function takeFiles(app, files, onPanel) {
  const networks = !files.some(isModel) && !files.every(isTable);
  const handIns = networks && marksDrop(app, { onPanel, count: files.length });
  if (!handIns) return openFiles(app, files);
  return app.doc.deck || files.some(isZip) ? app.gradebook.add(files) : app.marking.add(files);
}

/** @param {App} app @param {Promise<File[]>} contents */
export async function dropFolders(app, contents) {
  const files = await contents.catch(() => null);
  if (!files?.length) return app.notices.warn("That folder is empty, or cannot be read.");
  if (hasGradebook(app)) return app.gradebook.add(files);
  app.notices.warn(NEEDS_OWN_COPY);
}

/** @param {App} app */
function hasGradebook({ doc: { deck, file }, visits }) {
  if (visits.current) return false;
  return deck ? isTeachersWorksheet(deck) : hasTargets(file) && !isHandIn(file);
}

/** @param {File} file */
function isZip({ name }) {
  return /\.zip$/i.test(name);
}

/**
 * @param {App} app
 * @param {{text: string, files: File[], isParts: boolean, surroundings?: string}} pasted
 *   `isParts` if an editor copied it, and with `surroundings` if it cut it.
 */
export async function paste(app, { text: raw, files, isParts, surroundings }) {
  const { clipboard, marking, notices } = app;
  const text = raw.replaceAll("\r\n", "\n");
  const fragment = fragmentOf(text);
  // A spreadsheet also puts a picture of its cells on the clipboard.
  const pictureOfText = text.trim() && files[0]?.type.startsWith("image/");
  if (fragment) {
    await (marking.expectsHandIns ? marking.addLink(fragment) : openLink(app, fragment));
  } else if (files.length > 0 && !pictureOfText) {
    await takeFiles(app, files, false);
  } else if (text === clipboard.state.copied?.text) {
    clipboard.paste();
  } else if (isParts) {
    await notices.attemptLater(async () => {
      const file = await readNetwork(app, text);
      clipboard.pasteNetwork(file, surroundings ? await readNetwork(app, surroundings) : null);
    });
  } else if (takesSequence(app, text)) {
    pasteTicks(app, text, app.strip.state.cursor ?? undefined);
  } else if (looksLikeTable(text)) {
    await app.tableImport.load(new Blob([text]), "Pasted data");
  } else if (text.trim().startsWith("{") && marking.expectsHandIns) {
    await marking.add([new File([text], "Pasted text")]);
  } else if (text.trim()) {
    await openSource(app, text);
  }
}

/** Outside the strip, a table may be data to train on. @param {App} app @param {string} text */
function takesSequence({ doc: { network }, shell, strip }, text) {
  if (!hasTicks(network) || /"neurons"\s*:/.test(text)) return false;
  return strip.state.cursor !== null || (!shell.showsTab("train") && isSequenceFor(network, text));
}

/** @param {File} file */
function isTable({ name }) {
  return /\.(csv|tsv|txt|tab|dat|xlsx?|xlsm)$/i.test(name);
}

/** A network file is an object; lines with separators in them are a table. @param {string} text */
function looksLikeTable(text) {
  const lines = text
    .slice(0, 50_000)
    .trim()
    .split(/[\r\n]+/);
  return !/^[{[`]/.test(lines[0]) && lines.filter((line) => /[,;\t]/.test(line)).length > 1;
}
