// Models in and out: asking for a model's second file, and exporting.

import { h } from "../../ui/dom.js";
import { fileDrop, note } from "../../ui/parts.js";
import { downloadExport } from "../explore/requests.js";
import { offer } from "../sharing/share-dialog.js";
import { openSource } from "./files.js";

/** @import { Dialog } from "../../shell/dialog.js" */

/** @type {Dialog} */
export function weights({ store }) {
  const { incomplete } = store.state;
  return {
    title: "One more file",
    body: incomplete && [
      h("p", {}, incomplete.reason),
      fileDrop(
        "Drop the weights here, or choose the file",
        "",
        (files) => void openSource(store, [incomplete.model, ...files]),
      ),
    ],
  };
}

/** @type {Dialog} */
export function exporting({ store }) {
  /** @param {"onnx" | "numpy" | "torch"} format */
  const save = (format) => () => downloadExport(store, format);
  return {
    title: "Export",
    body: [
      offer("ONNX model", "Rows in and rows out, in float64, at opset 17.", save("onnx")),
      offer("NumPy program", "A short Python file with predict(rows).", save("numpy")),
      offer("PyTorch module", "A Python file with an nn.Module called Network.", save("torch")),
      note("Each gives the answers that this page does, ties included."),
    ],
  };
}
