// The backend of the page that plays by itself: passes that were computed beforehand.

import { Refusal } from "../document/network.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Curve, TraceJson } from "../document/trace.js" */
/** @import { SharedView } from "../features/sharing/shared-view.js" */
/** @import { Backend } from "./interface.js" */

/**
 * @typedef {object} Recording
 * @property {NetworkJson} network
 * @property {number[][]} inputs The rows that were recorded.
 * @property {TraceJson[]} traces One for each row.
 * @property {Curve[]} curves
 * @property {SharedView} view
 */

/** @param {Recording} recording @returns {Backend} */
export function recordedBackend({ inputs, traces, curves }) {
  const traceOf = new Map(inputs.map((row, index) => [row.join(), traces[index]]));
  return {
    address: "",
    storage: null,
    holds: (row) => traceOf.has(row.join()),
    async call(operation, request) {
      const trace = operation === "forward" && traceOf.get(request.rows[0].join());
      if (!trace) throw new Refusal("This page holds only its cases. Pick one of those.");
      return { traces: [trace], curves };
    },
  };
}
