// Opening a sequence's computation as an ordinary feedforward network.

import { countOf } from "../../document/numbers.js";
import { tickCountOf } from "../../document/sequence.js";

/** @import { Services } from "../../playback/services.js" */

/** @param {Services} app */
export function unroll({ client, doc, notices, player }) {
  const { file, network } = doc;
  player.pause();
  return notices.attemptLater(async () => {
    const reply = await client.ask("unroll", {}, { about: network });
    // It would be of a network that is no longer there.
    if (doc.file !== file) return;
    doc.open(client.receive(reply));
    const ticks = countOf(tickCountOf(network), "tick");
    notices.tell(`The same computation with no loop, over ${ticks}. Undo goes back.`);
  });
}
