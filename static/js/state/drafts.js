// What a gesture shows before it is let go. None of it is in the document yet.

/** @import { Point } from "../document/network.js" */
/** @import { Box } from "../layout/geometry.js" */

/**
 * Wires that are being drawn from `anchors`, or into them if `backward`.
 * @typedef {object} WireDraft
 * @property {string[]} anchors
 * @property {boolean} backward
 * @property {boolean} held False while it waits for a click on the other end.
 * @property {Point | null} point
 * @property {string | null} target
 * @property {string | null} refusal
 * @property {boolean} delayed Whether it would close a loop.
 */
/**
 * @typedef {object} Drafts
 * @property {WireDraft | null} wireDraft
 * @property {{kind: "input" | "neuron" | "annotation", point: Point} | null} ghost Dragged from the palette.
 * @property {Box | null} marquee
 * @property {Partial<Point>} guides
 */

/** @type {Drafts} */
export const NO_DRAFTS = { wireDraft: null, ghost: null, marquee: null, guides: {} };
