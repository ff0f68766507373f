// The examples.

import { isLesson, openExample } from "../../backend/examples.js";
import { drawOutline, thumbnailOf } from "../../canvas/thumbnail.js";
import { titleOf } from "../../document/network.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { pending, section } from "../../ui/parts.js";
import { bringIn } from "../decks/commands.js";
import { TOUR, startTour } from "../presenting/tour.js";

/** @import { App } from "../../app.js" */
/** @import { Example } from "../../backend/examples.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {[title: string, ids: string[]][]} */
const GROUPS = [
  ["A single neuron", ["neuron", "decision", "sigmoid", "and", "or", "nand"]],
  ["Layers of neurons", ["xor", "adder", "bird", "deep"]],
  ["Loops that remember", ["latch", "blinker", "serial-adder", "echo"]],
  ["Handwriting", ["digits", "nine"]],
];
const LAST_GROUP = "Learning from data";
const HANDWRITING = new Map([
  ["digits", "M-24-34C10-60 46-24-6-4C48-6 24 64-28 34"],
  ["nine", "M24-32C4-62-44-24-22-4C-6 8 18-10 24-32L10 46"],
]);

/** @type {Dialog} */
export function examples(app) {
  const all = app.library.examples.state.value;
  if (!all) return { title: "Examples", wide: true, body: pending(app.library.examples) };
  // A single lesson is of use as a page. Otherwise the course has them all.
  const beginnings = all
    .filter((example) => (app.decks.picking ? isLesson(example) : example.pages))
    .map(({ id, network }) => textButton(titleOf(network), () => choose(app, id)));
  const groups = Map.groupBy(
    all.filter((example) => !isLesson(example) && !example.pages),
    ({ id }) => GROUPS.find(([, ids]) => ids.includes(id))?.[0] ?? LAST_GROUP,
  );
  const titles = [...GROUPS.map(([title]) => title), LAST_GROUP];
  return {
    title: app.decks.picking ? "Add an example as a page" : "Examples",
    wide: true,
    tools:
      !app.decks.picking && h("div", { class: "chips beginnings" }, "New to neurons?", beginnings),
    body: [
      h(
        "div",
        { class: "examples" },
        titles.map((title) => drawGroup(app, title, groups.get(title) ?? [])),
      ),
      app.decks.picking && section("Lessons", h("div", { class: "chips course" }, beginnings)),
    ],
  };
}

/** @param {App} app @param {string} name */
function choose(app, name) {
  if (!app.decks.picking) return name === TOUR ? startTour(app) : openExample(app, name);
  return bringIn(app, () => app.client.ask("example", { name }));
}

/** @param {App} app @param {string} title @param {Example[]} members */
function drawGroup(app, title, members) {
  const cards = members.map(({ id, network, layers }) =>
    h(
      "li",
      {},
      network.neurons.length > 0 ? thumbnailOf(network) : drawOutline(layers, HANDWRITING.get(id)),
      cardLink(titleOf(network), () => choose(app, id)),
      h("p", {}, network.notes?.split("\n")[0]),
    ),
  );
  return h(
    "section",
    { style: { "--cards": String(cards.length) } },
    h("h3", {}, title),
    h("ul", { class: "gallery" }, cards),
  );
}

/** @param {string} title @param {() => void} onclick */
export function cardLink(title, onclick) {
  return h("button", { type: "button", class: "card-link", onclick }, title);
}
