// What a view asks of the drawing, beside its scale.

import { givenNameOf } from "../document/layers.js";
import { wiringOf } from "../document/wiring.js";

/** @import { Network } from "../document/network.js" */

/**
 * @typedef {object} Format
 * @property {boolean} narrow There is no room for names beside the nodes.
 * @property {number} headingHeight 0 for no headings.
 * @property {number} offers How many feature inputs are on offer.
 */

export const HEADING_HEIGHT = { plain: 28, withSteppers: 54 };

/** @type {Format} */
export const FIGURE_FORMAT = { narrow: false, headingHeight: HEADING_HEIGHT.plain, offers: 0 };

const MAX_ROWS_UNDER_HEADINGS = 4;

/** In a talk a tall network needs their room more, unless the headings are the user's own. @param {Network} network */
export function presentsHeadings(network) {
  const { layers, cells } = wiringOf(network);
  const short = layers.every(({ ids }) => ids.length <= MAX_ROWS_UNDER_HEADINGS);
  return short || cells.size > 0 || layers.some(({ ids }) => givenNameOf(network, ids) !== null);
}
