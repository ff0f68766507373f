// The network's named inputs, each one click away.

import { h } from "../../dom/view.js";
import { applyCase } from "../../model/edits.js";
import { asList, nameOf, valueOf } from "../../model/network.js";
import { formatNumber, shorten } from "../../model/numbers.js";
import { section } from "../fields.js";

/** @import { Case, Network } from "../../model/network.js" */
/** @import { Store } from "../../state/store.js" */

const MOST_CASES = 200;

/** Whether the inputs are set to this case now. @param {Network} network @param {Case} one */
export function isCurrent(network, one) {
  return network.inputs.every((input) => {
    const wanted = asList(one.inputs?.get(input.id) ?? []);
    return asList(valueOf(network, input)).every((value, index) => value === (wanted[index] ?? 0));
  });
}

/** @param {Case} one @param {number} index */
export function caseName(one, index) {
  return one.name || `Case ${index + 1}`;
}

/** @param {Store} store */
export function drawCases(store) {
  const { network } = store.state;
  const cases = network.cases?.slice(0, MOST_CASES) ?? [];
  if (cases.length === 0) return null;
  const wanted = [...(cases.find((one) => isCurrent(network, one))?.expect ?? [])]
    .slice(0, 10)
    .map(([id, value]) => `${nameOf(network, id)} = ${formatNumber(value)}`);
  return section(
    "Cases",
    caseChips(store),
    cases.some((one) => one.expect?.size) &&
      h("p", { class: "quiet wanted" }, wanted.length > 0 && `Wanted: ${wanted.join(", ")}`),
  );
}

/** @param {Store} store */
export function caseChips(store) {
  const { network } = store.state;
  const chips = network.cases?.slice(0, MOST_CASES).map((one, index) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": isCurrent(network, one),
        onclick: () => store.edit((old) => applyCase(old, one)),
      },
      shorten(caseName(one, index), 36),
    ),
  );
  return chips?.length
    ? h("div", { class: "chips", role: "group", "aria-label": "Cases" }, chips)
    : null;
}
