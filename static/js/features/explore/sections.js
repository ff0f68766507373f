// Which sections of the Explore tab are open. A closed one costs nothing.

import { plainInputsOf } from "../../document/network.js";

/** @import { Tool } from "../../document/deck.js" */
/** @import { Input } from "../../document/network.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {"Truth table" | "Decision map" | "Nudge" | "Silence" | "Formulas" | "Weight matrices"} Section */

/** @type {ReadonlyMap<Tool, Section>} */
export const SECTION_OF_TOOL = new Map([
  ["nudge", "Nudge"],
  ["truth-table", "Truth table"],
  ["map", "Decision map"],
]);
const MAX_MAPPED_INPUTS = 100;

/** @param {Exploring} app @param {Section} section */
export function showsSection({ doc, shell, explore }, section) {
  const { network } = doc;
  if (!shell.showsTab("explore") || network.neurons.length === 0) return false;
  if (shell.shownTool) return SECTION_OF_TOOL.get(shell.shownTool) === section;
  return explore.state.open[section] ?? startsOpen(plainInputsOf(network), section);
}

/** @param {Input[]} inputs @param {Section} section */
function startsOpen(inputs, section) {
  if (section === "Truth table") return inputs.some((input) => input.switch && !input.column);
  const mappable = inputs.length <= MAX_MAPPED_INPUTS && inputs.some((input) => !input.shape);
  return section === "Decision map" && mappable;
}
