// Changes of data that need the backend's help.

import { changeData, dataOf, isGenerated } from "../../document/data.js";
import { fromJson } from "../../document/file.js";
import { Refusal } from "../../document/network.js";
import { withNewStart } from "../../document/training.js";
import { sameWiring } from "../../document/wiring.js";
import { openOrAdd } from "../decks/commands.js";
import { askAboutData } from "./requests.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Report } from "./requests.js" */

/** @param {Services} app @param {Data} data */
export function makeNetworkFor(app, data) {
  const { client, notices, shell } = app;
  return notices.attemptLater(async () => {
    openOrAdd(app, { ...client.receive(await client.ask("design", { data })), data });
    shell.openTab("train");
  });
}

/** @param {Services} app @param {Report} report @param {number} share Of the data, to hold back as a test. */
export async function setTestShare(app, { split, split_is_kept, test_share }, share) {
  const { doc, notices } = app;
  const { source, seed = 0 } = dataOf(doc.network);
  if (isGenerated({ source })) {
    // A new seed gives points that the weights have never seen, so the old split is of no use.
    doc.edit((old) => {
      const { [source]: _, ...splits } = old.splits ?? {};
      return { ...changeData(old, { test: share, seed: seed + 1 }), splits };
    });
    return;
  }
  // Rows that it may have learnt by heart would flatter it as a test.
  const takesLearntRows = split ? split_is_kept && share > split.test : share > test_share;
  if (!takesLearntRows) doc.edit((old) => changeData(old, { test: share }));
  else if (await splitAfresh(app, { test: share })) {
    notices.tell("The test now has rows that were for training, so the weights start afresh.");
  }
}

/** @param {Services} app @param {Report} report @returns {Promise<boolean>} Whether it was done. */
export async function randomiseAll(app, { split, test }) {
  if (test && !split) return splitAfresh(app, {});
  return app.doc.edit((network) => withNewStart(network, app.random));
}

/**
 * Random weights, a new split, and scaling from its training rows, as one edit.
 * @param {Services} app @param {Partial<Data>} changes
 */
async function splitAfresh({ client, doc, notices, random }, changes) {
  const { network, key } = doc;
  let done = false;
  await notices.attemptLater(async () => {
    const reply = await askAboutData(client, "scaling", changeData(network, changes));
    const { inputs, neurons } = fromJson(reply);
    const now = doc.network;
    if (doc.key !== key || now.inputs !== network.inputs || !sameWiring(now, network)) {
      throw new Refusal("The network changed meanwhile, so its weights were left as they are.");
    }
    const rescaled = new Map(neurons.map((neuron) => [neuron.id, neuron]));
    done = doc.edit((old) => {
      const scaled = { inputs, neurons: old.neurons.map((one) => rescaled.get(one.id) ?? one) };
      return withNewStart({ ...changeData(old, changes), ...scaled, splits: reply.splits }, random);
    });
  });
  return done;
}
