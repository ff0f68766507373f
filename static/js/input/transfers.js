// What arrives and leaves by the clipboard, by dropping, and by the file picker.

import { markFiles } from "../features/exercises/marking.js";
import { isModel, openSource } from "../features/library/files.js";
import { fragmentOf, openLink } from "../features/sharing/links.js";
import { isDrawable } from "../layout/sketch.js";
import { copyTo, pasteFrom } from "../state/clipboard.js";
import { removeSelection } from "../state/commands.js";
import { byId } from "../ui/dom.js";
import { loadImage } from "../ui/images.js";
import { isTyping } from "./keyboard.js";

/** @import { App } from "../actions.js" */

/** @param {App} app */
export function listenToTransfers({ store, autosave }) {
  const forCanvas = () =>
    !isTyping(document.activeElement) && !store.state.dialog && store.state.mode === "edit";

  /** @param {ClipboardEvent} event */
  function copy(event) {
    const textSelected = getSelection()?.isCollapsed === false;
    if (!forCanvas() || textSelected || store.state.selection.nodes.length === 0) return;
    if (!event.clipboardData) return;
    event.preventDefault();
    copyTo(store, event.clipboardData);
    if (event.type === "cut") removeSelection(store);
    else store.set({}); // Paste has become possible.
  }
  document.addEventListener("copy", copy);
  document.addEventListener("cut", copy);
  document.addEventListener("paste", (event) => {
    if (!forCanvas() || !event.clipboardData) return;
    event.preventDefault();
    const clipboard = event.clipboardData;
    const fragment = fragmentOf(clipboard.getData("text/plain"));
    if (fragment) void openLink(store, autosave, fragment).then((notice) => store.set({ notice }));
    else store.attemptLater(() => pasteFrom(store, clipboard));
  });

  const picker = byId("file-picker", HTMLInputElement);
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // so that the same file can be chosen again
    if (files.length > 0) void openSource(store, files);
  });

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    const { task, inputs } = store.state.network;
    const picture = inputs.find(isDrawable);
    if (picture && files[0].type.startsWith("image/")) loadImage(store, picture, files[0]);
    else if (files.length > 1 && task !== undefined && !files.some(isModel))
      void markFiles(store, files);
    else void openSource(store, files);
  });
}
