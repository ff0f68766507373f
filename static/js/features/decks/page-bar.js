// A page's title and text, above its network or in place of one, and the menus that change the deck.

import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { markup, markupField } from "../../ui/markup.js";
import { menu } from "../../ui/menus.js";
import { editPage, editsPages } from "./commands.js";

/** @import { ActionName } from "../../actions.js" */
/** @import { App } from "../../app.js" */
/** @import { Page } from "../../document/deck.js" */

/** @type {ActionName[][]} */
const ADD = [
  ["addView", "addTextPage"],
  ["addExample", "addSaved", "addFile"],
];
/** @type {ActionName[][]} */
const PAGE = [
  ["keepView", "pageSettings"],
  ["duplicatePage", "movePageEarlier", "movePageLater", "deletePage"],
];

/** @param {App} app */
export function drawPageBar(app) {
  const { page } = app.doc;
  if (!page) return null;
  const words = page.network && drawWords(app, page);
  const menus =
    editsPages(app) &&
    h(
      "div",
      { key: "menus", class: "page-menus" },
      menu(app, { title: "Add" }, ADD),
      menu(app, { title: "Page" }, PAGE),
    );
  if (!words && !menus) return null;
  return h("section", { key: "page", class: "page-bar", "aria-label": "Page" }, words, menus);
}

/** It covers the canvas. @param {App} app */
export function drawTextPage(app) {
  const { page } = app.doc;
  if (!page || page.network) return null;
  return h("section", { key: "text", class: "page-text" }, drawWords(app, page));
}

/** @param {App} app @param {Page} page */
function drawWords(app, page) {
  const { id, title = "", text = "" } = page;
  const props = { key: id, class: "page-words" };
  if (!editsPages(app)) {
    if (!title && !text) return null;
    const body = text && h("div", { class: "page-body", tabindex: 0 }, markup(app, text));
    return h("div", props, title && h("h2", {}, title), body);
  }
  /** @type {(field: "title" | "text") => (typed: string) => void} */
  const commitTo = (field) => (typed) =>
    editPage(app, { [field]: typed.trim() ? typed : undefined }, id);
  return h(
    "div",
    props,
    textField(
      app,
      { label: "Page title", text: title, commit: commitTo("title") },
      { placeholder: "Title" },
    ),
    markupField(
      app,
      { label: "Page text", text, commit: commitTo("text") },
      { placeholder: "Text, with **Markdown** and $\\TeX$", rows: 1 },
    ),
  );
}
