// Changes of data that need the backend's help.

import { changeData, dataOf, isGenerated } from "../../document/data.js";
import { fromJson } from "../../document/file.js";
import { untrained } from "../../document/random-weights.js";
import { openNetwork } from "../../state/commands.js";
import { askAboutData } from "./requests.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Input } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

/** @param {Services} app @param {Data} data */
export function makeNetworkFor(app, data) {
  const { client, notices, shell } = app;
  return notices.attemptLater(async () => {
    openNetwork(app, { ...client.receive(await client.ask("design", { data })), data });
    shell.openTab("train");
  });
}

/** @param {Services} app @param {number} share Of the data, to hold back as a test. */
export async function setTestShare({ client, doc, notices, random }, share) {
  const { network } = doc;
  const { source, seed = 0, test = 0.2 } = dataOf(network);
  if (isGenerated({ source })) {
    doc.edit((old) => changeData(old, { test: share, seed: seed + 1 }));
    return;
  }

  // Rows that it may have learnt by heart would flatter it as a test.
  const grows = share > test;
  /** @param {Input[]} inputs */
  function apply(inputs) {
    const done = doc.edit((old) => {
      const split = { ...changeData(old, { test: share }), inputs };
      return grows ? untrained(split, random) : split;
    });
    if (done && grows) {
      notices.tell("The test now has rows that were for training, so the weights start afresh.");
    }
  }

  const scaled =
    network.inputs.some(({ column }) => column) && ["table", "iris", "digits"].includes(source);
  if (!scaled) return apply(network.inputs);
  // Scaling that was fitted on the old training rows would leak the new test rows.
  await notices.attemptLater(async () => {
    const reply = await askAboutData(client, "scaling", changeData(network, { test: share }));
    const { inputs } = fromJson({ inputs: reply.inputs, neurons: [] });
    if (doc.network.inputs === network.inputs) apply(inputs);
  });
}
