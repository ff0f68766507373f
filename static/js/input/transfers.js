// Connects the clipboard's events, and files that are dropped, to what is done with them.

import { dropFiles, dropFolders, marksDrop, paste } from "../incoming.js";
import { filesInFolders } from "../ui/folders.js";
import { isTyping } from "./keyboard.js";

/** @import { App } from "../app.js" */

// Marks nodes that are to be added to a network, as against a file that is to be opened.
const PARTS_TYPE = "application/x-neuronpad-parts";
const SURROUNDINGS_TYPE = "application/x-neuronpad-surroundings";

/** @param {HTMLElement} root @param {App} app @param {AbortSignal} signal */
export function listenToTransfers(root, app, signal) {
  const { shell, clipboard } = app;
  const forCanvas = () =>
    !isTyping(document.activeElement) && !shell.state.dialog && shell.state.mode === "edit";
  const copiesNodes = () =>
    forCanvas() && getSelection()?.isCollapsed !== false && app.selection.parts.nodes.length > 0;

  /** @param {ClipboardEvent} event */
  function onCopy(event) {
    if (!copiesNodes() || !event.clipboardData) return;
    event.preventDefault();
    const text = event.type === "cut" ? clipboard.cut() : clipboard.copy();
    event.clipboardData.setData("text/plain", text);
    event.clipboardData.setData(PARTS_TYPE, "1");
    if (event.type === "cut")
      event.clipboardData.setData(SURROUNDINGS_TYPE, clipboard.surroundingsText());
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const data = event.clipboardData;
    if (!forCanvas() || !data) return;
    event.preventDefault();
    const text = data.getData("text/plain");
    void paste(app, {
      text,
      files: [...data.files],
      isParts: data.types.includes(PARTS_TYPE),
      surroundings: data.getData(SURROUNDINGS_TYPE),
    });
  }

  /** @param {DragEvent} event */
  function onDragOver(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const place = { onPanel: isOnPanel(event), count: event.dataTransfer.items.length };
    shell.setDropping(marksDrop(app, place) ? "mark" : "open");
  }

  /** @param {DragEvent} event */
  function onDrop(event) {
    shell.setDropping(null);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    const inFolders = event.dataTransfer && filesInFolders(event.dataTransfer);
    void (inFolders ? dropFolders(app, inFolders) : dropFiles(app, files, isOnPanel(event)));
  }

  // Of highlighted text and selected nodes, the later is copied. A click on the canvas, which has
  // no text to select, does not end a highlight by itself.
  app.store.watch(
    () => [app.selection.parts],
    ([{ nodes }]) => nodes.length > 0 && app.browser.focus.dropHighlight(),
  );
  // WebKit cuts and copies only selected text, unless it is told that there is something else.
  for (const type of ["beforecut", "beforecopy"]) {
    root.addEventListener(type, (event) => copiesNodes() && event.preventDefault(), { signal });
  }
  root.addEventListener("copy", onCopy, { signal });
  root.addEventListener("cut", onCopy, { signal });
  root.addEventListener("paste", onPaste, { signal });
  root.addEventListener("dragover", onDragOver, { signal });
  root.addEventListener("dragleave", () => shell.setDropping(null), { signal });
  root.addEventListener("drop", onDrop, { signal });
}

/** @param {Event} event */
function isOnPanel({ target }) {
  return target instanceof Element && target.closest(".side-panel") !== null;
}
