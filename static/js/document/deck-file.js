// Between a deck and its file. Each function takes a lone network too.

import { isDeck, isMarked, networksOf } from "./deck.js";
import { block, fromJson, numberText, toJson, writeNetwork } from "./file.js";
import { hasHiddenCases } from "./start.js";

/** @import { Deck, Page, View, Whole } from "./deck.js" */
/** @import { NetworkJson } from "./file.js" */

/** @typedef {Omit<Page, "network"> & {network?: NetworkJson}} PageJson */
/** @typedef {Omit<Deck, "pages"> & {pages: PageJson[]}} DeckJson */
/** @typedef {DeckJson | NetworkJson} WholeJson */

export const DECK_ENVELOPE = { format: "neuronpad-deck", version: 1 };

/** @type {(keyof Page)[]} */
// prettier-ignore
const PAGE_FIELDS = [
  "id", "title", "text", "points", "network", "view", "hide", "training", "questions", "answers",
];

/** @param {WholeJson} json @returns {Whole} */
export function wholeFromJson(json) {
  if (!("pages" in json)) return fromJson(json);
  const pages = json.pages.map(({ network, ...page }) =>
    network ? { ...page, network: fromJson(network) } : page,
  );
  const deck = { ...json, pages };
  return { ...deck, role: deck.role ?? roleOnOpening(deck) };
}

/** @param {Deck} deck @returns {Deck["role"]} */
function roleOnOpening(deck) {
  if (!deck.pages.some(isMarked)) return undefined;
  return networksOf(deck).some(hasHiddenCases) ? "author" : "student";
}

/** The file as plain data, for a request. @param {Whole} whole */
export function wholeToJson(whole) {
  if (!isDeck(whole)) return toJson(whole);
  const pages = whole.pages.map((page) => ({
    ...page,
    network: page.network && toJson(page.network),
  }));
  return { ...whole, ...DECK_ENVELOPE, pages };
}

/** The file's text. @param {Whole} whole */
export function writeWhole(whole) {
  if (!isDeck(whole)) return writeNetwork(whole);
  const { name, role, student, pages } = whole;
  const members = membersOf({ ...DECK_ENVELOPE, name, role, student });
  return `${block("{}", [...members, `"pages": ${block("[]", pages.map(writePage), "  ")}`], "")}\n`;
}

/** @param {Page} given */
function writePage(given) {
  const page = { ...given, view: given.view && plainView(given.view) };
  const indent = "    ";
  const members = PAGE_FIELDS.flatMap((key) => {
    if (key !== "network" || !page.network) return membersOf({ [key]: page[key] });
    return `"network": ${writeNetwork(page.network).trimEnd().replaceAll("\n", `\n  ${indent}`)}`;
  });
  return block("{}", members, indent);
}

/** In Python's order, and like it without what is the default. @param {View} view @returns {View} */
function plainView({ grain, playhead, tick, selected, tab, area, tool }) {
  return {
    grain: grain === "neuron" ? undefined : grain,
    playhead: playhead
      ? { key: playhead.key, index: playhead.index, progress: playhead.progress }
      : undefined,
    tick,
    selected: selected?.length ? selected : undefined,
    tab: tab === "inspect" ? undefined : tab,
    area,
    tool,
  };
}

/** @param {object} record @returns {string[]} */
function membersOf(record) {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `"${key}": ${line(value)}`);
}

/** @param {unknown} value @returns {string} */
function line(value) {
  if (Array.isArray(value)) return `[${value.map(line).join(", ")}]`;
  if (typeof value === "number") return numberText(value);
  if (typeof value === "string") return JSON.stringify(value.toWellFormed());
  return value && typeof value === "object" ? `{${membersOf(value).join(", ")}}` : String(value);
}
