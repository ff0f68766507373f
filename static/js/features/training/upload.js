// Sending a user's data file to the server.

import { Unavailable } from "../../backend/http.js";
import { Refusal } from "../../document/network.js";
import { LIMITS } from "../../document/rules.js";

/** @import { Store } from "../../state/store.js" */

/** @param {File} file */
export function isTable({ name }) {
  return /\.(csv|tsv|txt|tab|xlsx?|xlsm)$/i.test(name);
}

/** Reads a file, and opens the dialog in which its columns are chosen. @param {Store} store @param {Blob} blob @param {string} name */
export async function loadTable(store, blob, name) {
  /** @param {number} progress */
  const show = (progress) =>
    store.state.dialog === "table" && store.set({ upload: { name, progress } });
  store.set({ dialog: "table", upload: { name, progress: 0 } });
  try {
    if (blob.size > LIMITS.table_bytes)
      throw new Refusal(`It is larger than the limit of ${LIMITS.table_bytes / 2 ** 20} MB.`);
    const stored = await upload(blob, show);
    if (store.state.upload?.name === name) store.set({ upload: { name, progress: 1, stored } });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (store.state.dialog === "table") store.set({ dialog: null });
    store.report(new Refusal(`Cannot read ${name}. ${error.message}`));
  }
}

/**
 * Only XMLHttpRequest tells how far an upload has got.
 * @param {Blob} blob @param {(progress: number) => void} show
 * @returns {Promise<string>} The hash that it is stored under.
 */
function upload(blob, show) {
  const request = new XMLHttpRequest();
  const latest = () => {
    const text = request.responseText;
    try {
      return JSON.parse(
        text
          .slice(0, text.lastIndexOf("\n") + 1 || undefined)
          .trim()
          .split("\n")
          .at(-1) ?? "",
      );
    } catch {
      return {};
    }
  };
  return new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded, total }) => show((0.2 * loaded) / total);
    request.onprogress = () => show(0.2 + 0.75 * (latest().progress ?? 1));
    request.onloadend = () => {
      const { stored, error } = latest();
      if (stored) resolve(stored);
      else
        reject(
          error ? new Refusal(error) : new Unavailable("The Neuronpad server is not answering."),
        );
    };
    request.open("POST", "api/tables");
    request.send(blob);
  });
}
