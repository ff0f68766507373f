// What an edit did, in a few words.

import { isDeck, pageOf, titleOfPage } from "../../document/deck.js";
import { same } from "../../document/equality.js";
import { biasOf, labelOf, nameOf, nodesOf, notationOf, rowOf } from "../../document/network.js";
import { formatNamed, shorten } from "../../document/numbers.js";

/** @import { Deck, Page, Whole } from "../../document/deck.js" */
/** @import { Network, Neuron } from "../../document/network.js" */

const MAX_TOLD = 2;

/** @param {Whole} before @param {Whole} after */
export function describeChanges(before, after) {
  if (isDeck(before) && isDeck(after)) return describeDeckChanges(before, after);
  return isDeck(before) || isDeck(after) ? undefined : describeNetworkChanges(before, after);
}

/** @param {Deck} before @param {Deck} after */
function describeDeckChanges(before, after) {
  /** @type {(deck: Deck, page: Page) => string} */
  const name = (deck, page) => `“${shorten(titleOfPage(deck, page), 30)}”`;
  const changes = [
    ...after.pages.flatMap((page) => {
      const old = pageOf(before, page.id);
      if (!old) return `added ${name(after, page)}`;
      if (same(old, page)) return [];
      if (!old.network || !page.network || same(old.network, page.network)) {
        return `changed ${name(after, page)}`;
      }
      return `${describeNetworkChanges(old.network, page.network)} on ${name(after, page)}`;
    }),
    ...before.pages
      .filter(({ id }) => !pageOf(after, id))
      .map((page) => `removed ${name(before, page)}`),
  ];
  if (before.name !== after.name) changes.push("renamed");
  if (!same(before.student, after.student)) changes.push("changed the student’s name");
  return changes.length > 0 ? briefly(changes) : "reordered the pages";
}

/** @param {Network} before @param {Network} after */
function describeNetworkChanges(before, after) {
  const [was, is] = [nodesOf(before), nodesOf(after)];
  const changes = [
    ...[...is.values()].filter(({ id }) => !was.has(id)).map((node) => `added ${labelOf(node)}`),
    ...[...was.values()].filter(({ id }) => !is.has(id)).map((node) => `removed ${labelOf(node)}`),
    ...after.neurons.flatMap((neuron) => {
      const old = before.neurons.find(({ id }) => id === neuron.id);
      return old ? neuronChanges(after, old, neuron) : [];
    }),
  ];
  if (JSON.stringify(before.data) !== JSON.stringify(after.data)) changes.push("changed the data");
  if (before.name !== after.name) changes.push("renamed");
  if (changes.length === 0 && rowOf(before).join() !== rowOf(after).join()) return "set the inputs";
  if (changes.length === 0) return "changed the layout, text or cases";
  return briefly(changes);
}

/** @param {string[]} changes */
function briefly(changes) {
  const more = changes.length - MAX_TOLD;
  return changes.slice(0, MAX_TOLD).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** @param {Network} network @param {Neuron} old @param {Neuron} neuron */
function neuronChanges(network, old, neuron) {
  const name = labelOf(neuron);
  const changes = [...neuron.weights]
    .filter(([from, weight]) => String(old.weights.get(from)) !== String(weight))
    .map(([from, weight]) => {
      const wire = `${nameOf(network, from)} → ${name}`;
      return Array.isArray(weight) ? wire : formatNamed(wire, weight);
    });
  if (old.weights.size > neuron.weights.size) changes.push(`fewer wires into ${name}`);
  if (old.activation !== neuron.activation) changes.push(`${name} is ${neuron.activation}`);
  if (old.initial !== neuron.initial)
    changes.push(formatNamed(`initial ${name}`, neuron.initial ?? 0));
  if (biasOf(old) !== biasOf(neuron)) {
    const notation = notationOf(neuron);
    changes.push(formatNamed(`${notation} of ${name}`, neuron[notation] ?? 0));
  }
  return changes;
}
