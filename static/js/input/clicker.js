// A presenter's clicker sends Page Down and Page Up, which must work whatever has the focus.

import { goBack, goOn } from "../features/presenting/walk.js";

/** @import { Walking } from "../features/presenting/walk.js" */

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
    go(app);
  }
  root.addEventListener("keydown", onKeyDown, { capture: true, signal });
}
