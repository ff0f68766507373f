// Asking for the files that hold a model's weights.

import { listOf, shorten } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { fileDrop, note } from "../../ui/parts.js";
import { addWeights } from "./files.js";

/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {Dialog} */
export function weights(app) {
  const { incomplete } = app.library.state;
  return {
    title: "One more file",
    body: incomplete && [
      h("p", { role: "status" }, incomplete.reason),
      incomplete.beside.length > 0 &&
        note(`So far: ${shorten(listOf(incomplete.beside.map(({ name }) => name)), 200)}.`),
      fileDrop("Drop the weights here, or choose them", "", (files) => void addWeights(app, files)),
    ],
  };
}
