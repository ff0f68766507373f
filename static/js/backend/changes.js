// A small network or deck travels whole. A large one is sent once, and from then on as its changes to
// that base.

import { DECK_ENVELOPE, wholeToJson } from "../document/deck-file.js";
import { indexOfPage, isDeck } from "../document/deck.js";
import { toJson } from "../document/file.js";

/** @import { Deck, Page, Whole } from "../document/deck.js" */
/** @import { Network, Neuron } from "../document/network.js" */
/** @import { Message } from "./interface.js" */

/** @typedef {{hash: string, network: Whole}} Base A document that the backend has. */

// With more of its neurons changed than this, a network becomes the new base.
const MAX_CHANGED = 0.25;

/**
 * The fields of a request that carry a network.
 * @param {Whole} network @param {Base | null} base
 * @param {boolean} [placed] False where positions do not matter.
 */
export function encodeNetwork(network, base, placed = true) {
  const changes = base && changesTo(base.network, network, placed);
  return { network: changes ?? wholeToJson(network), base: changes ? base.hash : undefined };
}

/** Null if too little can be borrowed. @param {Whole} base @param {Whole} whole @param {boolean} placed */
function changesTo(base, whole, placed) {
  if (isDeck(whole)) return isDeck(base) ? deckChanges(base, whole) : null;
  const neurons = !isDeck(base) && changedNeurons(whole, base, placed);
  return neurons ? toJson(whole, neurons) : null;
}

/** Each page borrows its network from a page of the base, if it can. @param {Deck} base @param {Deck} deck */
function deckChanges(base, deck) {
  const loans = deck.pages.map((page) => loanFor(base, page));
  if (!loans.some(Boolean)) return null;
  const pages = deck.pages.map((page, index) => ({
    ...page,
    network: loans[index] ?? (page.network && toJson(page.network)),
  }));
  return { ...deck, ...DECK_ENVELOPE, pages };
}

/** @param {Deck} base @param {Page} page */
function loanFor(base, { id, network }) {
  if (!network) return null;
  const same = base.pages.findIndex((one) => one.network === network);
  if (same >= 0) return { page: same };
  // A new page is most often made from another, and shares its neurons.
  const kin = base.pages.findIndex((one) => one.network?.neurons === network.neurons);
  const page = kin >= 0 ? kin : indexOfPage(base, id);
  const lender = base.pages[page]?.network;
  const neurons = lender && changedNeurons(network, lender, true);
  return neurons ? { page, changes: toJson(network, neurons) } : null;
}

/**
 * The list of neurons, with [start, stop] for a run of the base's, and an index in place of
 * weights that are the base's. Null if too little can be borrowed.
 * @param {Network} network @param {Network} base @param {boolean} placed
 */
function changedNeurons(network, base, placed) {
  const indexOf = new Map(base.neurons.map((neuron, index) => [neuron.weights, index]));
  /** @type {(number[] | (Omit<Neuron, "weights"> & {weights: Neuron["weights"] | number}))[]} */
  const items = [];
  let changed = 0;
  for (const neuron of network.neurons) {
    const index = neuron.weights.size > 0 ? indexOf.get(neuron.weights) : undefined;
    const [here, there] = [network, base].map(({ positions }) => positions.get(neuron.id));
    const last = items.at(-1);
    if (index === undefined) {
      changed += 1;
      items.push({ ...neuron, ...here });
    } else if (base.neurons[index] !== neuron || (placed && here !== there)) {
      items.push({ ...neuron, ...here, weights: index });
    } else if (Array.isArray(last) && last[1] === index) {
      last[1] += 1;
    } else {
      items.push([index, index + 1]);
    }
  }
  const borrows = changed < network.neurons.length;
  return borrows && changed <= Math.max(1, MAX_CHANGED * network.neurons.length) ? items : null;
}

/**
 * The whole network that some changes stand for, as the backend would read them.
 * @param {Message} base @param {Message} changes @returns {Message}
 */
export function applyChanges(base, changes) {
  if (!changes.pages) return applyNetworkChanges(base, changes);
  const pages = changes.pages.map((/** @type {Message} */ page) => {
    const loan = page.network;
    if (loan?.page === undefined) return page;
    const { network } = base.pages[loan.page];
    return {
      ...page,
      network: loan.changes ? applyNetworkChanges(network, loan.changes) : network,
    };
  });
  return { ...changes, pages };
}

/** @param {Message} base @param {Message} changes @returns {Message} */
function applyNetworkChanges(base, changes) {
  const neurons = changes.neurons.flatMap((/** @type {any} */ item) => {
    if (Array.isArray(item)) return base.neurons.slice(item[0], item[1]);
    if (typeof item.weights !== "number") return item;
    const { weights, delayed } = base.neurons[item.weights];
    return { ...item, weights, ...(delayed && { delayed }) };
  });
  return { ...changes, neurons };
}
