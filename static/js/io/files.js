// Networks to and from the user's disk.

import { writeNetwork } from "../model/file.js";
import { Refusal, titleOf } from "../model/network.js";
import { shorten } from "../model/numbers.js";
import { readNetwork } from "./api.js";

/** @import { Network } from "../model/network.js" */
/** @import { Store } from "../state/store.js" */

const MOST_MEGABYTES = 256;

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

/** @param {Network} network */
export function downloadNetwork(network) {
  const blob = new Blob([writeNetwork(network)], { type: "application/json" });
  download(blob, fileNameOf(network, "json"));
}

/** @param {Store} store @param {Network} network */
export function openNetwork(store, network) {
  store.open(network);
  const text = `Opened “${shorten(titleOf(network), 50)}”.`;
  store.set({
    dialog: null,
    notice: { text, action: { label: "Go back", run: () => store.undo() } },
  });
}

/** A bad file leaves the canvas as it was. @param {Store} store @param {File | string} source */
export async function openSource(store, source) {
  const name = typeof source === "string" ? "the pasted text" : source.name;
  try {
    if (typeof source !== "string" && source.size > MOST_MEGABYTES * 2 ** 20) {
      throw new Refusal(`It is larger than the limit of ${MOST_MEGABYTES} MB.`);
    }
    openNetwork(store, await readNetwork(source));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    store.report(new Refusal(`Cannot open ${name}. ${error.message}`));
  }
}
