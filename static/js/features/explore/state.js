// What the Explore tab is set to. It starts afresh with each network.

import { perOpening } from "../../state/per-opening.js";

/** @import { Change } from "./requests.js" */

export const explore = perOpening(() => ({
  /** Sections that the user has opened or closed. @type {Record<string, boolean | undefined>} */
  open: {},
  showHidden: true,
  firstRow: 0,
  /** @type {string | null} */
  across: null,
  /** Null for the usual one, "" for none. @type {string | null} */
  up: null,
  /** @type {string | null} */
  output: null,
  thumbnails: false,
  /** @type {Change[]} */
  changes: [],
  steepness: 1,
  layer: 1,
  matrixRow: 0,
  matrixColumn: 0,
}));
