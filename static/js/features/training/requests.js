// Training, a moment at a time: each answer brings new weights, and the page asks again.

import { dataOf } from "../../document/data.js";
import { fromJson } from "../../document/file.js";
import { Refusal } from "../../document/network.js";
import { wait } from "../../state/clock.js";

/** @import { Client, NetworkReply } from "../../backend/client.js" */
/** @import { Message, Operation } from "../../backend/interface.js" */
/** @import { Network, Training } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {Required<Omit<Training, "loss" | "epochs" | "clip">> & Pick<Training, "loss" | "clip">} Defaults */
/**
 * @typedef {object} Progress
 * @property {number} epoch
 * @property {number} position
 * @property {number} steps
 * @property {string} optimiser_state
 * @property {number | null} [best_loss]
 */
/**
 * @typedef {object} Score
 * @property {number} count
 * @property {number} loss
 * @property {number | null} accuracy
 * @property {number} baseline
 * @property {number | null} rmse
 * @property {number[][] | null} confusion
 * @property {Misclassified[] | null} misclassified
 */
/**
 * @typedef {object} Misclassified
 * @property {string} name
 * @property {number[]} row
 * @property {string} actual
 * @property {string} predicted
 * @property {number[][] | null} ticks For a recurrent network, its sequence as far as this row.
 */
/**
 * A stretch of a sequence, for one output.
 * @typedef {object} Excerpt
 * @property {string} name
 * @property {number[]} ticks Their numbers; in a table, those of the rows.
 * @property {number[] | null} inputs Where there is just one, on the target's scale.
 * @property {(number | null)[]} targets
 * @property {number[]} outputs
 * @property {string[] | null} classes If given, targets and outputs are places among them.
 */
/**
 * @typedef {object} SequenceReport
 * @property {number[] | null} counts Of sequences, for training and the test. A table is just one.
 * @property {Excerpt[]} excerpts
 * @property {number[] | null} deltas Their size at each tick, from the last tick's error alone.
 * @property {string | null} forgets Why the network cannot remember what it needs to.
 */
/**
 * @typedef {object} Report
 * @property {"mistakes" | "cross-entropy" | "squared error"} loss
 * @property {NonNullable<Training["loss"]>[]} losses Those that suit, the default first. The
 *   perceptron rule has none.
 * @property {Defaults} defaults What stands for each setting that is left out.
 * @property {number} rate
 * @property {string[] | null} classes
 * @property {number[]} rows How many are for training, and how many for the test.
 * @property {number} examples In an epoch: rows, or for a recurrent network sequences or windows.
 * @property {SequenceReport | null} sequences Where the rows are ticks.
 * @property {number} l2
 * @property {number} test_share The share that is asked to be held back.
 * @property {{test: number} | null} split Null where nobody knows which rows the weights have seen.
 * @property {boolean} split_is_kept Whether the network has a record of it yet.
 * @property {string[]} notes
 * @property {string | null} [stuck] What to say, if the run seems to be.
 * @property {Score} training
 * @property {Score | null} test
 * @property {Record<string, number> | null} gradients The size of that of each neuron's weights.
 */

/**
 * @param {Client} client @param {Operation} operation
 * @param {Network} network @param {Message} [fields]
 */
export function askAboutData(client, operation, network, fields = {}) {
  return client.ask(operation, { data: dataOf(network), ...fields }, { about: network });
}

/**
 * On a shared server it waits in the queue, for as long as the turn is still wanted.
 * @param {Services} app @param {Operation} operation @param {Network} network
 * @param {Message} fields @param {() => boolean} isWanted
 * @returns {Promise<any>} Null if it gave up its place.
 */
export async function takeTurn({ client, clock }, operation, network, fields, isWanted) {
  while (isWanted()) {
    const reply = await askAboutData(client, operation, network, fields);
    if (!reply.busy) return isWanted() ? reply : null;
    await wait(clock, 1000 * reply.wait);
  }
  return null;
}

/**
 * Takes only the numbers, and the record of which rows they were learnt from.
 * @param {Client} client @param {Network} network
 * @param {NetworkReply} reply @returns {Network}
 */
export function withTrained(client, network, reply) {
  const trained = fromJson(reply.network);
  if (trained.neurons.length !== network.neurons.length)
    throw new Refusal("The network changed during training.");
  const neurons = network.neurons.map((old, index) => (old.locked ? old : trained.neurons[index]));
  if (reply.base) client.noteBase({ hash: reply.base, network: { ...trained, neurons } });
  return { ...network, neurons, splits: trained.splits };
}
