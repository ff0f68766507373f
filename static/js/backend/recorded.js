// The backend of the page that plays by itself: passes that were computed beforehand.

import { Refusal } from "../document/network.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Curve, TraceJson } from "../document/trace.js" */
/** @import { SharedView } from "../features/sharing/shared-view.js" */
/** @import { Backend } from "./interface.js" */
/** @import { Tree } from "./markups.js" */

/**
 * @typedef {object} Recording
 * @property {NetworkJson} network
 * @property {number[][]} [inputs] The rows that were recorded, where each stands alone.
 * @property {TraceJson[]} [traces] One for each row.
 * @property {Curve[]} [curves]
 * @property {{inputs: number[][]}[]} [sequences] In their place, each with the answer for it.
 * @property {[string, Tree[]][]} [markup] Each text that has any, with its tree.
 * @property {SharedView} view
 */

/** @param {Recording} recording @returns {Backend} */
export function recordedBackend({ inputs = [], traces = [], curves, sequences, markup }) {
  const trees = new Map(markup);
  const replies =
    sequences ?? inputs.map((row, index) => ({ inputs: [row], traces: [traces[index]], curves }));
  const replyTo = new Map(replies.map((reply) => [JSON.stringify(reply.inputs), reply]));
  return {
    address: "",
    storage: null,
    holds: (rows) => replyTo.has(JSON.stringify(rows)),
    async call(operation, request) {
      if (operation === "markup") {
        return { trees: request.texts.map((/** @type {string} */ text) => trees.get(text)) };
      }
      const reply = operation === "forward" && replyTo.get(JSON.stringify(request.rows));
      if (!reply) throw new Refusal("This page holds only its cases. Pick one of those.");
      return reply;
    },
  };
}
