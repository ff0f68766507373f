// The forms in dialogs, which act only when they are submitted.

import { h } from "./dom.js";

/** @import { Workspace } from "../state/workspace.js" */
/** @import { Children } from "./dom.js" */

/** @param {string} caption @param {Children} control */
export function labelled(caption, ...control) {
  return h(
    "label",
    { key: caption, class: "row" },
    h("span", {}, caption),
    h("div", {}, ...control),
  );
}

/**
 * @param {Workspace} app @param {string} verb @param {(answers: FormData) => void} submit
 * @param {Children} fields
 */
export function form({ notices }, verb, submit, ...fields) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    notices.attempt(() => submit(new FormData(event.currentTarget)));
  }
  return h(
    "form",
    { onsubmit, novalidate: true },
    ...fields,
    h("div", { key: "submit", class: "buttons end" }, h("button", { class: "primary" }, verb)),
  );
}
