// Words for what stays behind when a network is sent.

import { countOf, listOf } from "../../document/numbers.js";
import { ownDataOf } from "../../document/privacy.js";

/** @import { Network } from "../../document/network.js" */

/** Such as "your table and the row that is in the inputs"; empty if none. @param {Network} network */
export function describeOwnData(network) {
  const { table, examples, cases, inputs } = ownDataOf(network);
  const parts = [
    table && "your table",
    examples > 0 && `your ${examples === 1 ? "example" : countOf(examples, "example")}`,
    cases > 0 && `${countOf(cases, "case")} made from your data`,
    inputs && "the inputs’ values, which came from your data",
  ];
  return listOf(parts.filter((part) => typeof part === "string"));
}
