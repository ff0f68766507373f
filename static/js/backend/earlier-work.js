// A worksheet that is opened again, by its link, file or name, brings back the work done on it.

import { wholeFromJson } from "../document/deck-file.js";
import { isDeck } from "../document/deck.js";
import { reasonOf } from "../document/network.js";
import { hasWork, isSameWorksheet, isStudentsCopy } from "../document/worksheet.js";

/** @import { Deck, Whole } from "../document/deck.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Client, WholeReply } from "./client.js" */
/** @import { Place } from "./save-record.js" */
/** @import { Saver } from "./saver.js" */

/** @typedef {Workspace & {client: Client, saver: Saver}} Opener */

/** @param {Opener} app @param {WholeReply} reply @param {Place} source */
export async function openOrResume(app, reply, source) {
  const resumed = "pages" in reply.network && (await resume(app, wholeFromJson(reply.network)));
  if (!resumed) app.saver.open(reply, source);
}

/**
 * Opens the latest work on a worksheet, at the last page that was begun.
 * @param {Opener} app @param {Whole} whole One that holds work is never replaced.
 * @returns {Promise<boolean>} Whether there was any.
 */
export async function resume(app, whole) {
  const { client, doc, notices, saver } = app;
  if (!isDeck(whole) || !isStudentsCopy(whole) || whole.student || whole.pages.some(hasWork)) {
    return false;
  }
  try {
    const id = await findWork(app, whole);
    if (id === null) return false;
    saver.open(await client.ask("open_network", { id }));
  } catch (error) {
    // A list that cannot be read must not keep a student from the worksheet.
    reasonOf(error);
    return false;
  }
  const begun = doc.deck?.pages.findLast(hasWork);
  if (begun) {
    doc.goToPage(begun.id);
    notices.tell("This is your earlier work on it. Hand in can also start a fresh copy.");
  }
  return true;
}

/** The list has the latest first. @param {Opener} app @param {Deck} handout */
async function findWork({ client, saver }, handout) {
  await saver.settled();
  /** @type {{networks: {id: string}[]}} */
  const { networks } = await client.ask("search_networks", { search: handout.name ?? "" });
  for (const { id } of networks) {
    const saved = wholeFromJson((await client.ask("read_network", { id })).network);
    if (isDeck(saved) && isStudentsCopy(saved) && isSameWorksheet(saved, handout)) return id;
  }
  return null;
}
