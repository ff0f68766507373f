// Copy and paste. Copied nodes go on the system clipboard as a network file of their own.

import { withoutOwnData } from "../document/data.js";
import { remove } from "../document/edits.js";
import { writeNetwork } from "../document/file.js";
import { nodesOf } from "../document/network.js";
import { openSource, readNetwork } from "../features/library/files.js";
import { addCopies } from "../layout/build.js";
import { withPositions } from "../layout/tidy.js";
import { addAndSelect } from "./adding.js";

/** @import { Network } from "../document/network.js" */
/** @import { Store } from "./store.js" */

// Marks nodes that are to be added to a network, as against a file that is to be opened.
const PARTS_TYPE = "application/x-neuronpad-parts";

/**
 * The clipboard's text cannot hold wires from nodes that were not copied; this can.
 * @type {{network: Network, ids: string[], documentKey: symbol, text: string} | null}
 */
let copied = null;

/** @param {Store} store @param {DataTransfer} clipboard */
export function copyTo(store, clipboard) {
  const { network, selection, documentKey } = store.state;
  const chosen = new Set(selection.nodes);
  const others = [...nodesOf(network).keys()].filter((id) => !chosen.has(id));
  const { inputs, neurons, values, positions } = remove(withoutOwnData(network), {
    nodes: others,
    wires: [],
  });
  const text = writeNetwork({ inputs, neurons, values, positions });
  copied = { network, ids: selection.nodes, documentKey, text };
  clipboard.setData("text/plain", text);
  clipboard.setData(PARTS_TYPE, "1");
}

export function hasCopied() {
  return copied !== null;
}

/** @param {Store} store */
export function pasteCopied(store) {
  if (!copied) return;
  const { network: source, ids, documentKey } = copied;
  addAndSelect(store, (network) =>
    addCopies(network, source, ids, documentKey === store.state.documentKey),
  );
}

/** @param {Store} store @param {DataTransfer} clipboard */
export async function pasteFrom(store, clipboard) {
  const text = clipboard.getData("text/plain").replaceAll("\r\n", "\n");
  // A spreadsheet also puts a picture of its cells on the clipboard.
  if (
    clipboard.files.length > 0 &&
    !(text.trim() && clipboard.files[0].type.startsWith("image/"))
  ) {
    await openSource(store, [...clipboard.files]);
  } else if (text === copied?.text) {
    pasteCopied(store);
  } else if (clipboard.types.includes(PARTS_TYPE)) {
    const source = withPositions(await readNetwork(text));
    addAndSelect(store, (network) =>
      addCopies(network, source, [...nodesOf(source).keys()], false),
    );
  } else if (text.trim()) {
    await openSource(store, text);
  }
}
