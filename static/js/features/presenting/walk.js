// Going through a deck with two keys: a page's steps, and then the next page.

import { indexOfPage } from "../../document/deck.js";
import { locate } from "../../playback/steps.js";
import { hides, withholdsResults } from "../../state/selectors.js";

/** @import { Services } from "../../playback/services.js" */
/** @import { Trainer } from "../training/trainer.js" */

/** @typedef {Services & {trainer?: Trainer}} Walking A page that plays by itself cannot train. */

/** Whether the network is in sight, and not a page of text or a neuron opened up. @param {Services} app */
export function showsNetwork({ doc: { page }, shell }) {
  return (!page || page.network !== undefined) && shell.shownTool !== "anatomy";
}

/** A step or, from the last one, a page. @param {Walking} app */
export function goOn(app) {
  const { player } = app;
  if (!turnsPages(app)) player.stepForward();
  else if (hasSteps(app) && !player.atEnd) player.stepForward();
  else if (awaitsRun(app)) void app.trainer?.run();
  else turnPage(app, 1);
}

/** Undoes `goOn`: from the step that a page opens at, to the end of the page before. @param {Services} app */
export function goBack(app) {
  const { player } = app;
  if (!turnsPages(app) || (hasSteps(app) && !atOpening(app))) player.stepBack();
  else if (turnPage(app, -1)) player.jumpTo(Infinity, Infinity);
}

/** @param {Services} app @param {1 | -1} by @returns {boolean} False at either end of the deck. */
export function turnPage({ doc }, by) {
  const next = doc.deck?.pages[indexOfPage(doc.deck, doc.state.pageId) + by];
  if (next) doc.goToPage(next.id);
  return next !== undefined;
}

/** @param {Services} app */
function hasSteps(app) {
  return showsNetwork(app) && !withholdsResults(app);
}

/** @param {Services} app */
function turnsPages({ doc, shell }) {
  return doc.deck !== null && shell.state.mode !== "edit";
}

/** A page that opens on a training run has that run as its last step. @param {Walking} app */
function awaitsRun({ doc, shell, trainer }) {
  const planned = doc.page?.view?.tool === "training" && shell.shownTool === "training";
  if (!planned || !trainer?.report) return false;
  const { activity, progress, message } = trainer.state;
  return activity === "idle" && !progress && !message;
}

/** At the step that the page opens at, or at the very first. @param {Services} app */
function atOpening(app) {
  const { doc, tracer } = app;
  const { timeline, index, tick, trainingStep } = tracer.frame;
  if (index === 0 && tick === 0) return true;
  const view = doc.page?.view ?? {};
  if (!view.playhead && hides(app, "answers")) return false;
  const opening = locate(timeline, view.playhead ?? null);
  const openingTick = view.tick ?? doc.page?.network?.tick ?? 0;
  return !trainingStep && index === opening.index && tick === openingTick;
}
