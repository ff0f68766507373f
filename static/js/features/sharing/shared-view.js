// What someone is looking at, in the form that a link or a page carries it.

import { nodesOf } from "../../document/network.js";
import { showArea } from "../../layout/camera.js";
import { contains } from "../../layout/geometry.js";
import { hides } from "../../state/selectors.js";

/** @import { Copy } from "../../document/handout.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {import("../../document/deck.js").View} SharedView */

const MAX_SELECTED = 50;

/** A deck's pages have their own. @param {Services} app @param {Copy} copy @returns {SharedView} */
export function sharedViewOf(app, copy) {
  if (app.doc.deck) return {};
  // The step and the selection are of the attempt, and name its neurons.
  return copy === "start" && app.doc.file.start ? { tab: "check" } : viewOf(app);
}

/** @param {Services} app @returns {SharedView} */
export function viewOf({ camera, doc, player, selection, shell }) {
  const { grain, playhead, trainingStep } = player.state;
  const visible = camera.clearArea;
  const whole = [...doc.network.positions.values()].every((point) => contains(visible, point));
  return {
    grain,
    playhead: trainingStep ? null : playhead,
    tick: doc.network.tick,
    tab: shell.state.tab,
    selected: selection.parts.nodes.slice(0, MAX_SELECTED),
    area: whole
      ? undefined
      : [visible.left, visible.top, visible.right, visible.bottom].map(Math.round),
  };
}

/** @param {Services} app @param {SharedView} view */
export function showView(app, view) {
  const { grain = "neuron", playhead = null, tick, selected = [], area, tab } = view;
  const { network } = app.doc;
  app.player.restore(grain, playhead, tick);
  // With no step, the pass is shown finished.
  if (!playhead && hides(app, "answers")) app.player.startAgain();
  lookAt(app, area);
  if (tab) app.shell.openTab(tab);
  app.selection.select({ nodes: [...new Set(selected)].filter((id) => nodesOf(network).has(id)) });
}

/** @param {Services} app @param {SharedView["area"]} area The whole network by default. */
export function lookAt({ camera }, area) {
  const [left, top, right, bottom] = area ?? [];
  const usable = area?.every((edge) => Math.abs(edge) < 1e9) && left < right && top < bottom;
  if (usable) camera.moveTo(showArea({ left, top, right, bottom }, camera.viewport));
  else camera.fit();
}
