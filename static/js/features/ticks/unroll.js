// Opening a sequence's computation as an ordinary feedforward network.

import { openOrAdd } from "../decks/commands.js";

/** @import { Services } from "../../playback/services.js" */

/** @param {Services} app */
export function unroll(app) {
  const { client, doc, notices, player } = app;
  const { file, network } = doc;
  player.pause();
  return notices.attemptLater(async () => {
    const reply = await client.ask("unroll", {}, { about: network });
    // It would be of a network that is no longer there.
    if (doc.file !== file) return;
    openOrAdd(app, client.receive(reply));
    notices.tell("Unrolled. Undo goes back.");
  });
}
