// Small pieces that every panel is laid out with.

import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { Child, Children, Props } from "./dom.js" */

/** A caption and its controls. @param {string} caption @param {Children} controls */
export function row(caption, ...controls) {
  return h(
    "div",
    { key: caption, class: "row" },
    h("span", {}, caption),
    h("div", {}, ...controls),
  );
}

/** @param {string} title @param {Children} children */
export function section(title, ...children) {
  return h("section", { key: title }, h("h3", {}, title), ...children);
}

/** A section that is drawn only while it is open. @param {string} title @param {boolean} open @param {() => Child[]} draw @param {(open: boolean) => void} toggle */
export function fold(title, open, draw, toggle) {
  const button = h(
    "button",
    { type: "button", class: "fold", "aria-expanded": open, onclick: () => toggle(!open) },
    title,
    icon("down"),
  );
  return h("section", { key: title, "aria-label": title }, h("h3", {}, button), open && draw());
}

/** @param {string} text */
export function note(text) {
  return h("p", { key: "note", class: "quiet" }, text);
}

/** In place of an answer that has not come. @param {{state: {error: string | null}}} query */
export function pending({ state: { error } }) {
  return h("p", { key: "pending", class: "quiet", role: "status" }, error ?? "Loading…");
}

/** For a table that may be wider than the panel. @param {string} label @param {Child} table */
export function scroller(label, table) {
  return h(
    "div",
    { key: label, class: "scroller", role: "group", "aria-label": label, tabindex: 0 },
    table,
  );
}

/** @param {boolean | null} passes */
export function tick(passes) {
  if (passes === null) return h("span", { class: "tick" });
  return h(
    "span",
    { class: ["tick", !passes && "fails"], role: "img", "aria-label": passes ? "passes" : "fails" },
    passes ? "✓" : "✗",
  );
}

/** @param {string} accept @param {(files: File[]) => void} take @param {Props} [props] */
export function fileInput(accept, take, props = {}) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    const files = [...(target.files ?? [])];
    target.value = ""; // so that the same file can be chosen again
    if (files.length > 0) take(files);
  }
  return h("input", { type: "file", accept, multiple: true, onchange, ...props });
}

/** @param {string} text @param {string} accept @param {(files: File[]) => void} take */
export function fileDrop(text, accept, take) {
  /** @param {DragEvent} event */
  function ondrop(event) {
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])]);
  }
  return h("label", { key: "drop", class: "file-drop", ondrop }, text, fileInput(accept, take));
}
