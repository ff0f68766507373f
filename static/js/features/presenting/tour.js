// The tour, and its offer to a newcomer.

import { openExample } from "../../backend/examples.js";
import { togglePresenting } from "../../state/commands.js";
import { textButton } from "../../ui/buttons.js";

/** @import { App } from "../../app.js" */

export const TOUR = "tour";

/** @param {App} app */
export async function startTour(app) {
  const before = app.doc.documentKey;
  await openExample(app, TOUR);
  const opened = app.doc.documentKey !== before;
  if (opened && app.shell.state.mode === "edit") togglePresenting(app);
}

/** A newcomer has the network that came unasked, and has not touched it. @param {App} app */
export function drawTourOffer(app) {
  const { doc, saver } = app;
  const { place } = saver.state;
  const unasked = place !== null && !Object.values(place).some(Boolean);
  if (!unasked || doc.deck || doc.network.task !== undefined) return null;
  return textButton("New here? Take the tour", () => void startTour(app), {
    class: "plain tour-offer",
  });
}
