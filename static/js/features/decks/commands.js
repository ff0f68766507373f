// Adding, changing and removing a deck's pages.

import {
  changePage,
  indexOfPage,
  insertPages,
  isDeck,
  movePage,
  pageOf,
  removePage,
  titleOfPage,
} from "../../document/deck.js";
import { sameNetwork } from "../../document/equality.js";
import { shorten } from "../../document/numbers.js";
import { captureStart } from "../../document/start.js";
import { withPositions } from "../../layout/tidy.js";
import { openNetwork } from "../../state/commands.js";
import { showView, viewOf } from "../sharing/shared-view.js";
import { openTool } from "./tools.js";

/** @import { App } from "../../app.js" */
/** @import { WholeReply } from "../../backend/client.js" */
/** @import { Deck, Page, View, Whole } from "../../document/deck.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @typedef {Omit<Page, "id">} NewPage */

const DECK_BEGUN = "This is page 1 of a new deck. An edit changes the page that is open.";

/** A student works on the pages, but does not change what they are. @param {Workspace} app */
export function editsPages({ doc }) {
  return doc.deck !== null && doc.deck.role !== "student";
}

/** A lone network stays in My networks as it is, and a new deck opens. @param {App} app */
export function addView(app) {
  const { doc, notices, player, trainer } = app;
  player.pause();
  trainer.pause();
  const { file, page } = doc;
  const view = pageViewOf(app);
  if (!page) {
    const first = { ...pageFor(file), view, id: freshId(app, []) };
    doc.open({ role: "author", pages: [first] });
    return notices.tell(DECK_BEGUN);
  }
  // Inputs that were set for the new page are no change to the one that it is made from.
  const { arrival } = app.decks.state;
  const kept = arrival && page.network && differsInInputsAlone(arrival, file) ? arrival : null;
  addPages(app, [{ network: page.network, view, hide: page.hide }], (deck) =>
    kept ? changePage(deck, page.id, { network: kept }) : deck,
  );
}

/** @param {App} app */
export function addTextPage(app) {
  if (addPages(app, [{}])) app.browser.focus.request(".page-text input");
}

/** @param {App} app */
export function duplicatePage(app) {
  if (app.doc.page) addPages(app, [app.doc.page]);
}

/**
 * Adds a network as a page, or all the pages of a deck.
 * @param {App} app @param {() => Promise<WholeReply>} fetch
 */
export function bringIn(app, fetch) {
  const { client, doc, notices, shell } = app;
  const { documentKey } = doc;
  return notices.attemptLater(async () => {
    const whole = client.receiveWhole(await fetch());
    if (doc.documentKey === documentKey && addPages(app, pagesFor(whole))) shell.closeDialog();
  });
}

/** A network that is made while a deck is being written joins it. @param {Workspace} app @param {Network} network */
export function openOrAdd(app, network) {
  if (!editsPages(app)) return openNetwork(app, network);
  if (addPages(app, [pageFor(network)])) app.shell.closeDialog();
}

/** Makes what is on the screen the view that the page opens at. @param {App} app */
export function keepView(app) {
  const { decks, doc, notices, player } = app;
  player.pause();
  editPage(app, { view: pageViewOf(app) });
  decks.set({ arrival: doc.file });
  notices.tell("The page now opens at this view.");
}

/** The open page shows its view again. @param {App} app @param {string} id */
export function turnToPage(app, id) {
  const { page } = app.doc;
  if (page?.id === id) showView(app, page.view ?? {});
  else app.doc.goToPage(id);
}

/** @param {Workspace} app @param {Partial<Page>} fields @param {string} [id] The open page's by default. */
export function editPage({ doc }, fields, id = doc.page?.id) {
  if (id !== undefined) doc.editDeck((deck) => changePage(deck, id, fields));
}

/** @param {Workspace} app @param {number} by */
export function shiftPage({ doc }, by) {
  const id = doc.page?.id ?? "";
  doc.editDeck((deck) => movePage(deck, id, indexOfPage(deck, id) + by));
}

/** @param {Workspace} app */
export function deletePage({ doc, notices }) {
  const { deck, page } = doc;
  if (!deck || !page || !doc.editDeck((old) => removePage(old, page.id))) return;
  notices.tell(`Deleted “${shorten(titleOfPage(deck, page), 40)}”. Undo brings it back.`);
}

/** A step that is under way is kept as it ends. @param {App} app @returns {View} */
function pageViewOf(app) {
  const { playhead, ...view } = viewOf(app);
  return {
    ...view,
    playhead: playhead && { ...playhead, progress: Math.ceil(playhead.progress) },
    tool: openTool(app) ?? app.doc.page?.view?.tool,
  };
}

/**
 * Puts them after the open page, and shows the first.
 * @param {Workspace} app @param {NewPage[]} added
 * @param {(deck: Deck) => Deck} [prepare] A change that is part of the same edit.
 */
function addPages(app, added, prepare = (deck) => deck) {
  const { deck, page } = app.doc;
  if (!deck || !page) return false;
  /** @type {Page[]} */
  const pages = [];
  for (const one of added) pages.push({ ...one, id: freshId(app, [...deck.pages, ...pages]) });
  const index = indexOfPage(deck, page.id) + 1;
  return app.doc.editDeck((old) => insertPages(prepare(old), pages, index), pages[0].id);
}

/**
 * Random, so that work on a page that has been deleted is not marked as another's.
 * @param {Workspace} app @param {Page[]} pages
 */
function freshId({ random }, pages) {
  let number = Math.floor(random() * 36 ** 6);
  while (pageOf({ pages }, `p${number.toString(36)}`)) number += 1;
  return `p${number.toString(36)}`;
}

/** @param {Whole} whole @returns {NewPage[]} */
function pagesFor(whole) {
  if (!isDeck(whole)) return [pageFor(whole)];
  return whole.pages.map(({ network, answers: _answers, ...page }) => ({
    ...page,
    network: network && asAuthored(network),
  }));
}

/** @param {Network} network @returns {NewPage} */
function pageFor(network) {
  return { title: network.name, network: asAuthored(network) };
}

/** Whoever puts an exercise in a deck is the one who sets it. @param {Network} network @returns {Network} */
function asAuthored(network) {
  if (network.task === undefined) return network;
  return { ...network, role: "author", start: network.start ?? captureStart(network) };
}

/** @param {Network} before @param {Network} after */
function differsInInputsAlone(before, after) {
  const { values, sequence, tick, values_from_data } = after;
  const withInputs = { ...withPositions(before), values, sequence, tick, values_from_data };
  return sameNetwork(withInputs, withPositions(after));
}
