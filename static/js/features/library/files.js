// Networks to and from the user's disk.

import { receive } from "../../backend/client.js";
import { MissingFile, call, post } from "../../backend/http.js";
import { withoutOwnData } from "../../document/data.js";
import { writeNetwork } from "../../document/file.js";
import { Refusal } from "../../document/network.js";
import { LIMITS } from "../../document/rules.js";
import { isTable, loadTable } from "../training/upload.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */

/** @param {Network} network @param {string} extension */
export function fileNameOf(network, extension) {
  const words = (network.name ?? "").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["network"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The user's own data stays out of it. @param {Network} network */
export function downloadNetwork(network) {
  const blob = new Blob([writeNetwork(withoutOwnData(network))], { type: "application/json" });
  download(blob, fileNameOf(network, "json"));
}

/** @param {Store} store @param {Network} network */
export function openNetwork(store, network) {
  store.open(network);
  store.set({ dialog: null });
}

/** @param {Blob | string} contents Of a file that may or may not be a network. */
export async function readNetwork(contents) {
  checkSize(new Blob([contents]));
  return receive(await post("read", contents));
}

/** Spares the user an upload that would be refused. @param {Blob} blob */
export function checkSize({ size }) {
  if (size <= LIMITS.file_bytes) return;
  throw new Refusal(`It is larger than the limit of ${LIMITS.file_bytes / 2 ** 20} MB.`);
}

/** @param {File} file @param {File[]} others */
async function readFiles(file, others) {
  if (!isModel(file)) return readNetwork(file);
  checkSize(new Blob([file, ...others]));
  const body = new FormData();
  body.append("file", file);
  for (const other of others) body.append("beside", other);
  return receive(await call("read", { method: "POST", body }));
}

/** A network file is an object; lines with separators in them are a table. @param {string} text */
function looksLikeTable(text) {
  const lines = text
    .slice(0, 50_000)
    .trim()
    .split(/[\r\n]+/);
  return !/^[{[`]/.test(lines[0]) && lines.filter((line) => /[,;\t]/.test(line)).length > 1;
}

/** @param {File} file */
export function isModel({ name }) {
  return /\.onnx$/i.test(name);
}

/**
 * A bad file leaves the canvas as it was.
 * @param {Store} store @param {File[] | string} source Several files are a model and its weights.
 */
export async function openSource(store, source) {
  const files = typeof source === "string" ? [] : source;
  const file = files.find(isModel) ?? files[0];
  const name = file?.name ?? "the pasted text";
  if (file && isTable(file)) return loadTable(store, file, name);
  if (typeof source === "string" && looksLikeTable(source)) {
    return loadTable(store, new Blob([source]), "Pasted data");
  }
  const slow = setTimeout(() => store.set({ notice: { text: `Opening ${name}…` } }), 500);
  try {
    const others = files.filter((other) => other !== file && !isModel(other));
    openNetwork(
      store,
      await (typeof source === "string" ? readNetwork(source) : readFiles(file, others)),
    );
    store.set({ notice: null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const reason = `Cannot open ${name}. ${error.message}`;
    if (error instanceof MissingFile)
      store.set({ dialog: "weights", incomplete: { model: file, reason } });
    else store.report(new Refusal(reason));
  } finally {
    clearTimeout(slow);
  }
}
