// Where a talk has got to on its page, for a host to keep across a reload.

/** @import { View } from "../../document/deck.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {Pick<View, "grain" | "playhead" | "tick" | "tool">} TalkPlace */

/** Undefined outside Present. @param {Services} app @returns {TalkPlace | undefined} */
export function placeOfTalk({ doc, player, shell }) {
  if (shell.state.mode !== "present") return undefined;
  const { grain, playhead, trainingStep } = player.state;
  return {
    grain,
    playhead: playhead && !trainingStep ? { ...playhead, progress: 1 } : null,
    tick: doc.network.tick,
    tool: shell.shownTool ?? undefined,
  };
}

/** @param {Services} app @param {TalkPlace} place */
export function resumeTalk({ player, shell }, { grain = "neuron", playhead = null, tick, tool }) {
  shell.setMode("present");
  shell.showTool(tool ?? null);
  player.restore(grain, playhead, tick);
}
