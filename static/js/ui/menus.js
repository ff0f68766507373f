// Buttons that drop something down.

import { actionButton, describeKeys } from "./buttons.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { ActionName } from "../actions.js" */
/** @import { App } from "../app.js" */

/** @param {App} app @param {string} title @param {ActionName[][]} groups */
export function menu(app, title, groups) {
  const id = app.browser.idOf(`menu-${title.toLowerCase()}`);
  /** @param {ActionName} name */
  function item(name) {
    const { label, hint, keys, run } = app.actions[name];
    /** @param {{currentTarget: Element}} event */
    function onclick({ currentTarget }) {
      /** @type {HTMLElement} */ (currentTarget.closest("[popover]")).hidePopover();
      run(app);
    }
    const shortcut = keys && h("kbd", { "aria-hidden": true }, describeKeys(keys[0]));
    return actionButton(app, name, { onclick, title: hint }, label, shortcut);
  }
  return h(
    "div",
    { key: id },
    h("button", { type: "button", popovertarget: id }, title, icon("down")),
    h(
      "div",
      { id, class: "menu", popover: "auto", onbeforetoggle: placeMenu, onkeydown: walkMenu },
      groups.map((names) => h("div", {}, names.map(item))),
    ),
  );
}

/** @param {Event} event */
function placeMenu({ target }) {
  const popover = /** @type {HTMLElement} */ (target);
  const { bottom, right } = /** @type {Element} */ (
    popover.previousSibling
  ).getBoundingClientRect();
  popover.style.top = `${bottom + 6}px`;
  popover.style.left = `max(8px, ${right}px - var(--menu-width))`;
}

/** @param {KeyboardEvent} event */
function walkMenu(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const popover = /** @type {HTMLElement} */ (event.currentTarget);
  const items = [...popover.querySelectorAll("button")].filter((item) => !item.disabled);
  const at = items.findIndex((item) => item === document.activeElement);
  items.at((at + step) % items.length)?.focus();
}
