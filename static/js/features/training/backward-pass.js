// How far δ has got in the example that is being played.

/** @import { Frame } from "../../playback/frame.js" */

/** The neurons that the backward pass has yet to reach. @param {Frame} frame */
export function awaitingDeltas({ timeline, index, arrived }) {
  const later = timeline.steps.slice(index + Number(arrived));
  return new Set(
    later.flatMap(({ kind, neurons }) => (kind === "error" || kind === "backward" ? neurons : [])),
  );
}
