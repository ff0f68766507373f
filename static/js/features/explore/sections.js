// Which sections of the Explore tab are open. A closed one costs nothing.

/** @import { Input } from "../../document/network.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {"Truth table" | "Decision map" | "Nudge" | "Silence" | "Formulas" | "Weight matrices"} Section */

const MAX_MAPPED_INPUTS = 100;

/** @param {Exploring} app @param {Section} section */
export function showsSection({ doc, shell, explore }, section) {
  const { inputs, neurons } = doc.network;
  if (!shell.showsTab("explore") || neurons.length === 0) return false;
  return explore.state.open[section] ?? startsOpen(inputs, section);
}

/** @param {Input[]} inputs @param {Section} section */
function startsOpen(inputs, section) {
  if (section === "Truth table") return inputs.some((input) => input.switch && !input.column);
  const mappable = inputs.length <= MAX_MAPPED_INPUTS && inputs.some((input) => !input.shape);
  return section === "Decision map" && mappable;
}
