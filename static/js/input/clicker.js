// A presenter's clicker sends Page Down and Page Up, which must work whatever has the focus.

import { goBack, goOn } from "../features/presenting/walk.js";

/** @import { Walking } from "../features/presenting/walk.js" */

// Of the height in sight, so that a line that was cut in half is shown again.
const SCROLL_SHARE = 0.85;
// In pixels. Less is only the space around a line.
const MIN_UNSEEN = 4;

/** @param {HTMLElement} root @param {Walking} app @param {AbortSignal} signal */
export function listenToClicker(root, app, signal) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { mode, dialog } = app.shell.state;
    const go = { PageDown: goOn, PageUp: goBack }[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    // Any other dialog may need the keys to scroll.
    if (!go || modified || mode === "edit" || (dialog && dialog.name !== "plot")) return;
    event.preventDefault();
    event.stopPropagation();
    for (const menu of root.querySelectorAll(":popover-open")) {
      if (menu instanceof HTMLElement) menu.hidePopover();
    }
    app.shell.closeDialog();
    app.fields.leave();
    app.fields.closeInline();
    if (!scrollWords(root, go === goOn ? 1 : -1)) go(app);
  }
  root.addEventListener("keydown", onKeyDown, { capture: true, signal });
}

/**
 * A page of text that is too long for the screen is read to its end before it is turned.
 * @param {HTMLElement} root @param {1 | -1} by @returns {boolean} False if there is no more.
 */
function scrollWords(root, by) {
  const words = root.querySelector(".slide.words");
  if (!words) return false;
  const { scrollTop, scrollHeight, clientHeight } = words;
  const unseen = by > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
  if (unseen < MIN_UNSEEN) return false;
  words.scrollTop += by * SCROLL_SHARE * clientHeight;
  return true;
}
