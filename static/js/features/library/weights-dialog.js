// Asking for a model's second file.

import { h } from "../../ui/dom.js";
import { fileDrop } from "../../ui/parts.js";
import { openSource } from "./files.js";

/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {Dialog} */
export function weights(app) {
  const { incomplete } = app.library.state;
  return {
    title: "One more file",
    body: incomplete && [
      h("p", {}, incomplete.reason),
      fileDrop(
        "Drop the weights here, or choose the file",
        "",
        (files) => void openSource(app, [incomplete.model, ...files]),
      ),
    ],
  };
}
