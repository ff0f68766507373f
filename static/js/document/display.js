// How the page shows a network. A setting at its default is left out of the file.

/** @import { Display, Network } from "./network.js" */

export const MAX_DISPLAY_DIGITS = 12;

/** @param {Network} network @param {Display} changes @returns {Network} */
export function setDisplay(network, changes) {
  const chosen = Object.entries({ ...network.display, ...changes }).filter(([, value]) => value);
  return { ...network, display: chosen.length > 0 ? Object.fromEntries(chosen) : undefined };
}
