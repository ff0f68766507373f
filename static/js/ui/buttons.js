// Buttons and menus, made from the table of actions.

import { ACTIONS, isEnabled } from "../actions.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { ActionName, App } from "../actions.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Children, Props } from "./dom.js" */

const APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/** @type {Record<string, string | undefined>} */
const KEY_NAMES = {
  Mod: APPLE ? "⌘" : "Ctrl",
  " ": "Space",
  "-": "−",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "Page Up",
  PageDown: "Page Down",
};

/** @param {string} chord */
export function describeKeys(chord) {
  const keys = chord === "+" ? [chord] : chord.split("+");
  return keys.map((key) => KEY_NAMES[key] ?? (key.length > 1 ? key : key.toUpperCase())).join("+");
}

/**
 * @param {App} app @param {ActionName} name @param {Props} [props]
 * @param {Children} children In place of the action's icon and label.
 */
export function actionButton(app, name, props = {}, ...children) {
  const action = ACTIONS[name];
  const shortcut = action.keys ? ` (${describeKeys(action.keys[0])})` : "";
  return h(
    "button",
    {
      key: name,
      type: "button",
      title: (action.hint ?? action.label) + shortcut,
      disabled: !isEnabled(app, action),
      "data-action": name,
      onclick: () => action.run(app),
      ...props,
    },
    ...(children.length > 0
      ? children
      : [action.icon && icon(action.icon), h("span", {}, action.label)]),
  );
}

/** @param {string} label @param {() => void} onclick @param {Props} [props] */
export function textButton(label, onclick, props = {}) {
  return h("button", { key: label, type: "button", onclick, ...props }, label);
}

/** @param {Store} store @param {string} label @param {() => string} textOf */
export function copyButton(store, label, textOf) {
  return textButton(label, () => {
    /** @param {ClipboardEvent} event */
    function fill(event) {
      event.preventDefault();
      event.stopImmediatePropagation();
      event.clipboardData?.setData("text/plain", textOf());
    }
    // Unlike navigator.clipboard, this works over plain HTTP.
    addEventListener("copy", fill, true);
    const text = document.execCommand("copy") ? "Copied." : "This browser would not copy it.";
    removeEventListener("copy", fill, true);
    store.set({ notice: { text } });
  });
}

/** @param {App} app @param {ActionName} name */
export function iconButton(app, name) {
  const { label, icon: picture } = ACTIONS[name];
  return actionButton(
    app,
    name,
    { class: "plain square", "aria-label": label },
    picture && icon(picture),
  );
}

/** @param {App} app @param {string} title @param {ActionName[][]} groups */
export function menu(app, title, groups) {
  const id = `menu-${title.toLowerCase()}`;
  /** @param {ActionName} name */
  function item(name) {
    const { label, keys, run } = ACTIONS[name];
    const onclick = () => {
      document.getElementById(id)?.hidePopover();
      run(app);
    };
    const shortcut = keys && h("kbd", { "aria-hidden": true }, describeKeys(keys[0]));
    return actionButton(app, name, { onclick, title: ACTIONS[name].hint }, label, shortcut);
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
