// Buttons that drop something down.

import { actionButton, describeKeys } from "./buttons.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { ActionName } from "../actions.js" */
/** @import { App } from "../app.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Children, Props } from "./dom.js" */
/** @import { IconName } from "./icon.js" */

/** @typedef {{title: string, picture?: IconName}} Face A picture stands in for the title. */

/** @param {Workspace} app @param {Face} face @param {Props} props @param {Children} contents */
export function popover({ browser }, { title, picture }, props, ...contents) {
  const name = `menu-${title.toLowerCase()}`;
  const id = browser.idOf(name);
  const opens = { type: "button", popovertarget: id };
  return h(
    "div",
    { key: name, class: name },
    picture
      ? h("button", { ...opens, class: "plain square", "aria-label": title, title }, icon(picture))
      : h("button", { ...opens, class: "plain" }, title, icon("down")),
    h(
      "div",
      { id, class: "menu", popover: "auto", onbeforetoggle: placeMenu, ...props },
      ...contents,
    ),
  );
}

/** @param {App} app @param {Face} face @param {ActionName[][]} groups */
export function menu(app, face, groups) {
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
  const items = groups.map((names) => h("div", { class: "items" }, names.map(item)));
  return popover(app, face, { onkeydown: walkMenu }, items);
}

/** @param {Event} event */
function placeMenu({ target }) {
  const list = /** @type {HTMLElement} */ (target);
  const { bottom, right } = /** @type {Element} */ (list.previousSibling).getBoundingClientRect();
  list.style.top = `${bottom + 6}px`;
  list.style.maxHeight = `calc(100dvh - ${bottom + 14}px)`;
  list.style.left = `max(8px, ${right}px - var(--menu-width))`;
}

/** @param {KeyboardEvent} event */
function walkMenu(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const list = /** @type {HTMLElement} */ (event.currentTarget);
  const items = [...list.querySelectorAll("button")].filter((item) => !item.disabled);
  const at = items.findIndex((item) => item === document.activeElement);
  items.at((at + step) % items.length)?.focus();
}
