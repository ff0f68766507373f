// Users' Markdown and TeX, as virtual nodes.

import { memo } from "../document/memo.js";
import { h } from "./dom.js";
import { textField } from "./fields.js";

/** @import { Markups, Tree } from "../backend/markups.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Props, VNode } from "./dom.js" */
/** @import { TextField } from "./fields.js" */

const OPENS_APART = { target: "_blank", rel: "noopener noreferrer" };

/**
 * One block, which holds the text as it was typed until its tree has come.
 * @param {{markups: Markups}} app @param {string} text @returns {VNode[]}
 */
export function markup({ markups }, text) {
  const tree = markups.treeOf(text);
  return [tree ? drawAll(tree) : h("div", { class: "markup" }, h("p", {}, text))];
}

/**
 * A field that shows its text rendered, until it is clicked or tabbed to.
 * @param {Workspace & {markups: Markups}} app @param {TextField} field @param {Props} [props]
 */
export function markupField(app, field, props = {}) {
  const tree = app.markups.treeOf(field.text);
  /** @param {{target: Element, currentTarget: Element}} event */
  function onclick({ target, currentTarget }) {
    if (!target.closest("a")) currentTarget.querySelector("textarea")?.focus();
  }
  return h(
    "div",
    { key: field.label, class: "markup-field", onclick },
    textField(app, { ...field, multiline: true, autosaves: true }, props),
    tree && drawAll(tree),
  );
}

const drawAll = memo(
  /** @type {(trees: Tree[]) => VNode} */
  (trees) => h("div", { class: "markup" }, trees.map(draw)),
);

/** @param {Tree} tree @returns {VNode | string} */
function draw(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, children] = tree;
  return h(tag, tag === "a" ? { ...attributes, ...OPENS_APART } : attributes, children.map(draw));
}
