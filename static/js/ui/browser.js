// What one editor asks of the browser, apart from drawing. Nothing here reaches outside its root.

import { browserClock } from "../state/clock.js";
import { findIn } from "./dom.js";
import { Focus } from "./focus.js";

/** @import { Environment } from "../state/workspace.js" */

/**
 * @typedef {object} Browser
 * @property {(name: string) => string} idOf An element's id, which no other editor has.
 * @property {Focus} focus
 * @property {(blob: Blob, name: string) => void} download
 * @property {() => void} openFilePicker
 * @property {(accept: string, take: (file: File) => void) => void} pickFile
 * @property {(command: "cut" | "copy") => boolean} runClipboardCommand Sends a clipboard event.
 * @property {(text: string) => boolean} copyText False if the browser would not.
 */

const DOWNLOAD_TIME = 60_000;

/**
 * @param {HTMLElement} root @param {string} idPrefix
 * @param {AbortSignal} signal @returns {Environment}
 */
export function browserEnvironment(root, idPrefix, signal) {
  const focus = new Focus(root, signal);

  /** Unlike navigator.clipboard, this works over plain HTTP. @param {"cut" | "copy"} command */
  function runClipboardCommand(command) {
    focus.dropHighlight();
    focus.claimClipboard();
    return document.execCommand(command);
  }

  /** @param {string} text */
  function copyText(text) {
    /** @param {ClipboardEvent} event */
    function fill(event) {
      event.preventDefault();
      event.stopImmediatePropagation();
      event.clipboardData?.setData("text/plain", text);
    }
    const copying = new AbortController();
    const options = { capture: true, signal: copying.signal };
    root.addEventListener("beforecopy", (event) => event.preventDefault(), options);
    root.addEventListener("copy", fill, options);
    const copied = runClipboardCommand("copy");
    copying.abort();
    return copied;
  }

  const browser = {
    idOf: (/** @type {string} */ name) => idPrefix + name,
    focus,
    download,
    openFilePicker: () => findIn(root, ".file-picker", HTMLInputElement).click(),
    pickFile,
    runClipboardCommand,
    copyText,
  };
  return { clock: browserClock(signal), random: Math.random, browser };
}

/** @type {Browser["download"]} */
function download(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/** @type {Browser["pickFile"]} */
function pickFile(accept, take) {
  const picker = Object.assign(document.createElement("input"), { type: "file", accept });
  picker.onchange = () => picker.files?.length && take(picker.files[0]);
  picker.click();
}
