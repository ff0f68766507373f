// A page's settings, and choosing a file to add as a page.

import { titleOfPage } from "../../document/deck.js";
import { shorten } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown } from "../../ui/fields.js";
import { fileDrop, note, section } from "../../ui/parts.js";
import { readSource } from "../library/files.js";
import { bringIn, editPage } from "./commands.js";

/** @import { App } from "../../app.js" */
/** @import { Hideable, Page, Tool } from "../../document/deck.js" */
/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {[Hideable, string][]} */
const HIDEABLE = [
  ["tools", "The tools: the palette, Explore and Train"],
  ["sentence", "The sentence that tells each step"],
  ["answers", "The answers, until they are stepped to"],
];
/** @type {[Tool | "", string][]} */
const TOOLS = [
  ["", "nothing"],
  ["arithmetic", "the arithmetic"],
  ["anatomy", "a neuron, opened up"],
  ["truth-table", "the truth table"],
  ["map", "the decision map"],
  ["nudge", "a nudge"],
  ["training", "a training run"],
];

/** @type {Dialog} */
export function pageSettings(app) {
  const { deck, page } = app.doc;
  if (!deck || !page) return { title: "Page settings", body: null };
  return {
    title: `Page settings: ${shorten(titleOfPage(deck, page), 40)}`,
    body: page.network
      ? [drawHiding(app, page), drawTool(app, page)]
      : note("A page of text alone has only its title and its text."),
  };
}

/** @param {App} app @param {Page} page */
function drawHiding(app, { hide = [], view }) {
  /** @param {Hideable} what @param {boolean} hidden */
  function choose(what, hidden) {
    const now = hidden ? [...hide, what] : hide.filter((one) => one !== what);
    // The step that the page opens at could be the one that gives the answers.
    const opening = hidden && what === "answers" ? view && { ...view, playhead: undefined } : view;
    editPage(app, { hide: now.length > 0 ? now : undefined, view: opening });
  }
  return section(
    "Hide",
    HIDEABLE.map(([what, label]) => checkbox(label, hide.includes(what), (on) => choose(what, on))),
  );
}

/** @param {App} app @param {Page} page */
function drawTool(app, { view }) {
  const label = "Beside the network in Present";
  const list = dropdown(label, view?.tool ?? "", TOOLS, (tool) =>
    editPage(app, { view: { ...view, tool: tool || undefined } }),
  );
  return section(label, h("div", {}, list));
}

/** @type {Dialog} */
export function addFile(app) {
  return {
    title: "Add a file as a page",
    body: fileDrop("Drop a network, a deck or a model here, or choose one", "", (files) =>
      addFiles(app, files),
    ),
  };
}

/** @param {App} app @param {File[]} files */
export function addFiles(app, files) {
  return bringIn(app, () => readSource(app, files));
}
