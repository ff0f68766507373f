// How far δ has got in the example that is being played.

/** @import { Frame } from "../../playback/frame.js" */

/** The neurons that the backward pass has yet to reach at this tick. @param {Frame} frame */
export function awaitingDeltas({ timeline, index, arrived, step }) {
  const later = timeline.steps
    .slice(index + Number(arrived))
    .filter(({ tick }) => tick === step.tick);
  return new Set(
    later.flatMap(({ kind, neurons }) => (kind === "error" || kind === "backward" ? neurons : [])),
  );
}
