// A deck: pages, each a network with a view and some text. Like a network, it is never changed in
// place.

import { EMPTY, Refusal, titleOf } from "./network.js";

/** @import { Network } from "./network.js" */

/** @typedef {"arithmetic" | "truth-table" | "map" | "nudge" | "training" | "anatomy"} Tool */
/** @typedef {"tools" | "sentence" | "answers"} Hideable */
/** @typedef {{neuron: string, ask: "sum" | "output"}} Question */
/** @typedef {{name?: string, id?: string}} Student */

/**
 * What someone is looking at, in the form that a link or a page carries it.
 * @typedef {object} View
 * @property {import("../playback/steps.js").Grain} [grain]
 * @property {import("../playback/steps.js").Playhead | null} [playhead]
 * @property {number} [tick]
 * @property {import("../state/shell.js").Tab} [tab]
 * @property {string[]} [selected]
 * @property {number[]} [area] Left, top, right and bottom, if only a part is in sight.
 * @property {Tool} [tool] What stands beside the network in Present.
 */

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {string} [title]
 * @property {string} [text] Markdown, with TeX.
 * @property {number} [points]
 * @property {Network} [network] None on a page of text alone.
 * @property {View} [view]
 * @property {Hideable[]} [hide]
 * @property {boolean} [training] False forbids it.
 * @property {Question[]} [questions]
 * @property {(number | null)[]} [answers] The student's, one for each question.
 */

/**
 * @typedef {object} Deck
 * @property {string} [name]
 * @property {"author" | "student"} [role] Whose copy this is. It is never shared.
 * @property {Student} [student]
 * @property {Page[]} pages
 */

/** @typedef {Deck | Network} Whole What is saved and shared as one. */

export const MAX_PAGES = 200;

/** @param {Whole} whole @returns {whole is Deck} */
export function isDeck(whole) {
  return "pages" in whole;
}

/** @param {Whole} whole @returns {Network[]} */
export function networksOf(whole) {
  return isDeck(whole) ? whole.pages.flatMap(({ network }) => network ?? []) : [whole];
}

/**
 * @template {Whole} Kind
 * @param {Kind} whole @param {(network: Network) => Network} change @returns {Kind}
 */
export function changeNetworks(whole, change) {
  if (!isDeck(whole)) return /** @type {Kind} */ (change(whole));
  const pages = whole.pages.map((page) =>
    page.network ? { ...page, network: change(page.network) } : page,
  );
  return { ...whole, pages };
}

/** @param {Whole} whole */
export function titleOfWhole(whole) {
  return isDeck(whole) ? whole.name || "Untitled deck" : titleOf(whole);
}

/** @param {Deck} deck @param {Page} page */
export function titleOfPage(deck, page) {
  return page.title || page.network?.name || `Page ${indexOfPage(deck, page.id) + 1}`;
}

/** Whether it is an exercise, or asks for numbers. @param {Page} page */
export function isMarked({ network, questions = [] }) {
  return network?.task !== undefined || questions.length > 0;
}

/** @param {Deck} deck @param {string | null} id */
export function pageOf({ pages }, id) {
  return pages.find((page) => page.id === id) ?? null;
}

/** −1 if there is no such page. @param {Deck} deck @param {string | null} id */
export function indexOfPage({ pages }, id) {
  return pages.findIndex((page) => page.id === id);
}

/** @param {Page | null} page */
export function networkOfPage(page) {
  return page?.network ?? EMPTY;
}

/** @param {Deck} deck @param {string} id @param {Partial<Page>} fields @returns {Deck} */
export function changePage(deck, id, fields) {
  const pages = deck.pages.map((page) => (page.id === id ? { ...page, ...fields } : page));
  return { ...deck, pages };
}

/** @param {Deck} deck @param {Page[]} added @param {number} index @returns {Deck} */
export function insertPages(deck, added, index) {
  const pages = deck.pages.toSpliced(index, 0, ...added);
  if (pages.length > MAX_PAGES) throw new Refusal(`A deck holds at most ${MAX_PAGES} pages.`);
  return { ...deck, pages };
}

/** @param {Deck} deck @param {string} id @returns {Deck} */
export function removePage(deck, id) {
  if (deck.pages.length === 1) throw new Refusal("A deck needs at least one page.");
  return { ...deck, pages: deck.pages.filter((page) => page.id !== id) };
}

/** @param {Deck} deck @param {string} id @param {number} index Where it ends up. @returns {Deck} */
export function movePage(deck, id, index) {
  const from = indexOfPage(deck, id);
  if (from < 0 || from === index || !(index in deck.pages)) return deck;
  return { ...deck, pages: deck.pages.toSpliced(from, 1).toSpliced(index, 0, deck.pages[from]) };
}
