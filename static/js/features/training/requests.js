// Training, a moment at a time: each answer brings new weights, and the page asks again.

import { adopt, essentialsOf, send } from "../../backend/client.js";
import { dataOf } from "../../document/data.js";
import { fromJson } from "../../document/file.js";
import { Refusal } from "../../document/network.js";
import { ask } from "../explore/requests.js";

/** @import { NetworkReply } from "../../backend/client.js" */
/** @import { Network } from "../../document/network.js" */

/**
 * @typedef {object} Settings
 * @property {"adam" | "sgd"} optimiser
 * @property {number | null} rate Null suits it to the network.
 * @property {number} batch
 * @property {number} l1
 * @property {number} l2
 * @property {number} seed
 * @property {number} [rows]
 */
/** @typedef {{epoch: number, position: number, steps: number, optimiser_state: string}} Progress */
/**
 * @typedef {object} Score
 * @property {number} count
 * @property {number} loss
 * @property {number | null} accuracy
 * @property {number} baseline
 * @property {number | null} rmse
 * @property {number[][] | null} confusion
 * @property {{name: string, row: number[], actual: string, predicted: string}[] | null} misclassified
 */
/**
 * @typedef {object} Report
 * @property {"mistakes" | "cross-entropy" | "squared error"} loss
 * @property {number} rate
 * @property {string[] | null} classes
 * @property {number[]} rows How many are for training, and how many for the test.
 * @property {Score} training
 * @property {Score | null} test
 */

const BUSY_DELAY = 60;

/** @param {string} path @param {Network} network @param {object} fields */
export function askAboutData(path, network, fields) {
  const data = dataOf(network);
  if (data.source !== "cases") return ask(path, network, { data, ...fields });
  return send(
    path,
    { ...essentialsOf(network), cases: network.cases },
    { data, ...fields },
    { placed: false },
  );
}

/**
 * @param {Network} network @param {Settings} settings @param {Progress | undefined} progress
 * @param {{epochs: number, seconds: number}} length
 * @returns {Promise<{report: Report, progress: Progress, network: Network}>}
 */
export async function takeTurn(network, settings, progress, length) {
  for (;;) {
    const reply = await askAboutData("train", network, { settings, progress, ...length });
    if (!reply.busy)
      return {
        report: { ...reply, network: null },
        progress: reply.progress,
        network: withTrained(network, reply),
      };
    await new Promise((resolve) => setTimeout(resolve, BUSY_DELAY * (0.5 + Math.random())));
  }
}

/** Takes only the numbers, and names the outputs so that a stray neuron shifts no column. @param {Network} network @param {NetworkReply} offer @returns {Network} */
export function withTrained(network, offer) {
  const trained = fromJson(offer.network);
  if (trained.neurons.length !== network.neurons.length)
    throw new Refusal("The network changed during training.");
  const neurons = network.neurons.map((old, index) => (old.locked ? old : trained.neurons[index]));
  if (offer.base) adopt({ hash: offer.base, network: { ...trained, neurons } });
  return { ...network, neurons };
}
