// Reading and changing the saved networks.

import { wholeFromJson } from "../../document/deck-file.js";
import { isDeck } from "../../document/deck.js";
import { fromJson } from "../../document/file.js";
import { countOf } from "../../document/numbers.js";
import { describeChanges } from "./differences.js";

/** @import { App } from "../../app.js" */
/** @import { Client } from "../../backend/client.js" */
/** @import { Saver } from "../../backend/saver.js" */
/** @import { Whole } from "../../document/deck.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { LibraryState } from "./state.js" */

/**
 * @typedef {object} SavedEntry
 * @property {string} id
 * @property {string} name
 * @property {number[]} layers
 * @property {number} [pages] If it is a deck.
 * @property {boolean} forked
 * @property {boolean} deleted
 * @property {number} edited
 * @property {number} links How many short links to it are out.
 * @property {Network | null} network Null if it is too large for a thumbnail.
 */

/** @typedef {{revision: number, saved: number, network: Whole | null, changes?: string}} Revision */

// Larger revisions are listed by their time alone.
const MAX_PREVIEWED_BYTES = 30_000;

/** @param {Client} client @param {Pick<LibraryState, "shelf" | "search" | "pages">} shown */
export async function fetchEntries(client, { shelf, search, pages }) {
  const deleted = shelf === "Deleted";
  /** @type {SavedEntry[]} */
  const entries = [];
  let more = true;
  for (let page = 0; more && page < pages; page += 1) {
    const reply = await client.ask("search_networks", { search, skip: entries.length, deleted });
    more = reply.more;
    for (const { network, ...entry } of reply.networks) {
      entries.push({ ...entry, deleted, network: network ? fromJson(network) : null });
    }
  }
  return { entries, more };
}

/** @param {Client} client @param {string} id @returns {Promise<Revision[]>} */
export async function fetchRevisions(client, id) {
  /** @type {{revision: number, saved: number, bytes: number}[]} */
  const listed = await client.ask("revisions", { id });
  const networks = await Promise.all(
    listed.map(({ revision, bytes }) =>
      bytes > MAX_PREVIEWED_BYTES ? null : fetchRevision(client, id, revision),
    ),
  );
  return listed.map(({ revision, saved }, index) => {
    const [network, before] = [networks[index], networks[index + 1]];
    const changes = network && before ? describeChanges(before, network) : undefined;
    return { revision, saved, network, changes };
  });
}

/** @param {Client} client @param {string} id @param {number} revision */
async function fetchRevision(client, id, revision) {
  return wholeFromJson((await client.ask("read_network", { id, revision })).network);
}

/** @param {App} app @param {string} id */
export function openSaved({ client, notices, saver, shell }, id) {
  return notices.attemptLater(async () => {
    saver.open(await client.ask("open_network", { id }));
    shell.closeDialog();
  });
}

/**
 * @param {App} app @param {"rename" | "duplicate" | "delete" | "restore" | "purge"} verb
 * @param {{id: string, name?: string}} request
 */
export function changeSaved({ client, library, notices, saver, trainer }, verb, request) {
  const { id, name = "" } = request;
  return notices.attemptLater(async () => {
    // A save that landed afterwards would undo a delete, or be missing from a copy.
    trainer.pause();
    await saver.settled();
    const reply = await client.ask(`${verb}_network`, request);
    const removes = verb === "delete" || verb === "purge";
    const wasOpen = id === saver.id;
    if (removes) saver.noteDeleted(id, verb === "purge");
    if (verb === "rename") saver.noteRenamed(id, name, reply.revision);
    saver.noteChange(id);
    library.networks.refresh();
    if (removes && wasOpen) saver.open(await client.ask("start"));
    if (reply.links > 0) {
      notices.tell(`Deleted for good, with ${countOf(reply.links, "short link")} withdrawn.`);
    }
  });
}

/** @param {App} app @param {string} id @param {string} name */
export function renameSaved(app, id, name) {
  if (!isOnCanvas(app.saver, id)) return changeSaved(app, "rename", { id, name });
  app.doc.rename(name);
}

/** In its latest version. @param {Saver} saver @param {string} id */
function isOnCanvas({ state }, id) {
  return id === state.savedId && state.status !== "outdated";
}

/**
 * Going back is a new edit, so it loses nothing.
 * @param {App} app @param {string} id
 * @param {number} revision
 */
export function goBackTo({ camera, client, doc, notices, saver, shell }, id, revision) {
  return notices.attemptLater(async () => {
    const earlier = await fetchRevision(client, id, revision);
    if (!isOnCanvas(saver, id)) saver.open(await client.ask("open_network", { id }));
    if (isDeck(earlier)) doc.editDeck(() => earlier);
    else doc.edit(() => earlier);
    shell.closeDialog();
    camera.fit();
  });
}

/** @param {App} app */
export function downloadAll({ browser, client, notices, saver }) {
  return notices.attemptLater(async () => {
    await saver.settled();
    browser.download((await client.ask("download_all")).file, "my-networks.zip");
    if (saver.state.error) notices.warn("The file lacks the edits that are not saved yet.");
  });
}

/** @param {App} app @param {string} token */
export function withdrawListed({ client, library, notices }, token) {
  return notices.attemptLater(async () => {
    await client.ask("withdraw_link", { token });
    library.links.refresh();
  });
}
