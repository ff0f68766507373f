// Words for what stays behind when a network is sent.

import { networksOf } from "../../document/deck.js";
import { countOf, listOf } from "../../document/numbers.js";
import { ownDataOf } from "../../document/privacy.js";

/** @import { Whole } from "../../document/deck.js" */

const KINDS = /** @type {const} */ (["table", "examples", "cases", "inputs"]);

/** Such as "your table and the row that is in the inputs"; empty if none. @param {Whole} whole */
export function describeOwnData(whole) {
  const pages = networksOf(whole).map(ownDataOf);
  const [table, examples, cases, inputs] = KINDS.map((kind) =>
    pages.reduce((total, own) => total + Number(own[kind]), 0),
  );
  const parts = [
    table > 0 && (table > 1 ? "your tables" : "your table"),
    examples > 0 && `your ${examples === 1 ? "example" : countOf(examples, "example")}`,
    cases > 0 && `${countOf(cases, "case")} made from your data`,
    inputs > 0 && "the inputs’ values, which came from your data",
  ];
  return listOf(parts.filter((part) => typeof part === "string"));
}
