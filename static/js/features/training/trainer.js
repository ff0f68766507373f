// The training controller. A run is one undo, and any other edit to the computation pauses it.

import { trainingOf } from "../../document/computation.js";
import { dataOf, showSample } from "../../document/data.js";
import { sameItems } from "../../document/memo.js";
import { reasonOf } from "../../document/network.js";
import { untrained } from "../../document/random-weights.js";
import { wiringOf } from "../../document/wiring.js";
import { wait } from "../../state/clock.js";
import { Slice } from "../../state/store.js";
import { askAboutData, takeTurn, withTrained } from "./requests.js";
import { StartingWeights } from "./starting-weights.js";

/** @import { Message } from "../../backend/interface.js" */
/** @import { Network, Neuron } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Progress, Report, Settings } from "./requests.js" */

/** @typedef {{epochs: number, l2: number, note: string | null}} Plan What validation chose. */
/** @typedef {{epoch: number, training: number, test: number | undefined}} LossPoint */

/**
 * @typedef {object} TrainerState
 * @property {Settings} settings
 * @property {"idle" | "running" | "measuring"} activity
 * @property {number | null} validating How far the choice of `plan` has got, from 0 to 1.
 * @property {Plan | null} plan
 * @property {Progress | undefined} progress
 * @property {LossPoint[]} losses
 * @property {Report | null} report Of the weights that training last gave.
 * @property {number[][]} learningCurve Test accuracy, or RMSE, by the number of training samples.
 * @property {string | null} message Why it stopped by itself.
 */

const MAX_LOSS_POINTS = 300;
const CURVE_STEPS = 800;
const CURVE_SHARES = [0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1];
// The first turns, when most is happening, are slow enough to watch.
const PACED_TURNS = 12;
const PACE = 70;
const VALIDATION_SECONDS = 0.3;

/** @type {Settings} */
const DEFAULTS = { optimiser: "adam", rate: null, batch: 32, l1: 0, seed: 0 };

/** @type {Omit<TrainerState, "settings">} */
const NO_RUN = {
  activity: "idle",
  validating: null,
  plan: null,
  progress: undefined,
  losses: [],
  report: null,
  learningCurve: [],
  message: null,
};

/** @extends {Slice<TrainerState>} */
export class Trainer extends Slice {
  #app;
  /** Changes when whatever is under way should stop. */
  #run = Symbol();
  #applying = false;
  startingWeights = new StartingWeights();

  /** @param {Services} app */
  constructor(app) {
    const { store, doc } = app;
    super(store, { ...NO_RUN, settings: DEFAULTS });
    this.#app = app;
    doc.onChange(({ before, replaced }) => {
      if (this.#applying) return;
      if (!replaced && sameItems(trainingOf(before), trainingOf(doc.network))) return;
      this.#run = Symbol();
      this.set(NO_RUN);
      if (replaced) this.configure({ rate: null });
    });
  }

  /** The user's, with what validation chose where they set nothing. @returns {Settings} */
  get settings() {
    return { l2: this.state.plan?.l2, ...this.state.settings };
  }

  /** @param {Partial<Settings>} changes They take effect at once, even in a run. */
  configure(changes) {
    this.set({ settings: { ...this.state.settings, ...changes } });
  }

  pause() {
    this.#run = Symbol();
    this.set({ activity: "idle", validating: null });
    this.#app.doc.finishGesture();
  }

  /**
   * On a table, a first run with no end stops where validation says; the next goes on from there.
   * @param {number} epochs
   */
  run(epochs = Infinity) {
    const { clock, doc, player } = this.#app;
    player.jumpTo(Infinity);
    return this.#work("running", async (run) => {
      const planned = epochs === Infinity && dataOf(doc.network).source === "table";
      const plan = planned ? (this.state.plan ?? (await this.#validate(run))) : null;
      const stops = plan?.note && this.#epoch < plan.epochs;
      const last = stops ? plan.epochs : this.#epoch + epochs;
      for (let turns = 0; this.#epoch < last; turns += 1) {
        const { progress } = this.state;
        // It starts at an epoch a turn, and then gathers speed.
        const length = {
          epochs: Math.min(last - this.#epoch, Math.ceil(1.08 ** Math.min(turns, 120))),
          seconds: turnSeconds(doc.network),
        };
        const [result] = await Promise.all([
          this.#train(run, doc.network, { settings: this.settings, progress, ...length }),
          turns < PACED_TURNS && wait(clock, PACE),
        ]);
        if (!result || run !== this.#run) return;
        this.#record(result.report, result.progress);
        this.#apply({ neurons: result.network.neurons, splits: result.network.splits }, run);
        if (result.report.loss === "mistakes" && result.report.training.loss === 0) {
          const message =
            "Every training example is right, so the perceptron rule has nothing left to change.";
          return this.set({ message });
        }
      }
      if (stops) this.set({ message: `Stopped. ${plan.note} Run goes on from here.` });
    });
  }

  /** Learns from the next sample, and plays that. */
  trainOneSample() {
    const { client, doc, player } = this.#app;
    return this.#work("running", async (run) => {
      const { network } = doc;
      const { progress, settings } = this.state;
      const reply = await askAboutData(client, "train_example", network, {
        settings,
        progress: progress && { ...progress, optimiser_state: "" },
      });
      if (run !== this.#run) return;
      const optimiser_state = progress?.optimiser_state ?? "";
      this.set({ progress: { ...reply.progress, optimiser_state }, report: null });
      const shown = showSample(withTrained(client, network, reply), reply.row);
      const { neurons, splits, values, inputs, values_from_data } = shown;
      this.#apply({ neurons, splits, values, inputs, values_from_data }, run);
      player.playTrainingStep({
        name: reply.name,
        loss: reply.loss,
        rate: reply.rate,
        targets: new Map(Object.entries(reply.targets)),
        deltas: new Map(Object.entries(reply.deltas)),
        outputGradients: new Map(Object.entries(reply.output_gradients)),
        before: network.neurons,
        after: doc.network.neurons,
      });
    });
  }

  backToStart() {
    this.pause();
    this.#app.doc.edit((network) => this.startingWeights.restore(network));
  }

  /**
   * Trains afresh on more and more of the samples, leaving the network alone.
   * @param {number} count
   */
  measureLearningCurve(count) {
    // Weights that have seen all the data already would flatter the small sizes.
    const start = untrained(this.#app.doc.network, seededRandom(this.state.settings.seed));
    const sizes = new Set(CURVE_SHARES.map((share) => Math.max(2, Math.round(share * count))));
    this.set({ learningCurve: [] });
    return this.#work("measuring", async (run) => {
      for (const rows of sizes) {
        const settings = { ...this.settings, rows };
        const epochs = Math.max(10, Math.ceil(CURVE_STEPS / Math.ceil(rows / settings.batch)));
        /** @type {{network: Network, progress?: Progress, report?: Report} | null} */
        let turn = { network: start };
        while (turn && (turn.progress?.epoch ?? 0) < epochs) {
          const length = { epochs: epochs - (turn.progress?.epoch ?? 0), seconds: 0.5 };
          turn = await this.#train(run, turn.network, {
            settings,
            progress: turn.progress,
            ...length,
          });
        }
        const test = turn?.report?.test;
        if (!test) return;
        const point = [rows, test.accuracy ?? test.rmse ?? 0];
        this.set({ learningCurve: [...this.state.learningCurve, point] });
      }
    });
  }

  get #epoch() {
    return this.state.progress?.epoch ?? 0;
  }

  /** Null if the run has ended meanwhile. @param {symbol} run @returns {Promise<Plan | null>} */
  async #validate(run) {
    const { network } = this.#app.doc;
    const { settings } = this.state;
    const fields = { settings, choose_l2: settings.l2 === undefined, seconds: VALIDATION_SECONDS };
    /** @type {Message | null} */
    let reply = { done: 0 };
    do {
      this.set({ validating: reply.done });
      const request = { ...fields, search: reply.search };
      reply = await takeTurn(this.#app, "validate", network, request, () => run === this.#run);
    } while (reply?.search);
    if (!reply) return null;
    this.set({ validating: null, plan: { epochs: reply.epochs, l2: reply.l2, note: reply.note } });
    return this.state.plan;
  }

  /**
   * One turn. Null if the run has ended meanwhile.
   * @param {symbol} run @param {Network} network @param {Message} fields
   * @returns {Promise<{report: Report, progress: Progress, network: Network} | null>}
   */
  async #train(run, network, fields) {
    const reply = await takeTurn(this.#app, "train", network, fields, () => run === this.#run);
    if (!reply) return null;
    const trained = withTrained(this.#app.client, network, reply);
    return { report: { ...reply, network: null }, progress: reply.progress, network: trained };
  }

  /** @param {"running" | "measuring"} activity @param {(run: symbol) => Promise<void>} work */
  async #work(activity, work) {
    this.pause();
    const run = this.#run;
    this.set({ activity, message: null });
    this.#app.silence.end();
    this.#app.player.dropTrainingStep();
    try {
      await work(run);
    } catch (error) {
      const message = reasonOf(error);
      if (run === this.#run) this.set({ message });
    } finally {
      if (run === this.#run) this.pause();
    }
  }

  /**
   * Only what training changed, since the user may have moved things or set the inputs meanwhile.
   * @param {Partial<Network> & {neurons: Neuron[]}} changes @param {symbol} run
   */
  #apply(changes, run) {
    const { doc } = this.#app;
    const { network } = doc;
    this.startingWeights.record(network, changes.neurons);
    // Named, so that a stray neuron shifts no column.
    const outputs = network.outputs ?? wiringOf(network).outputs;
    this.#applying = true;
    doc.adjust((old) => ({ ...old, ...changes, outputs }), run);
    this.#applying = false;
  }

  /** @param {Report} report @param {Progress} progress */
  #record(report, progress) {
    const point = {
      epoch: progress.epoch + progress.position / report.rows[0],
      training: report.training.loss,
      test: report.test?.loss,
    };
    const { losses } = this.state;
    const full = losses.length >= MAX_LOSS_POINTS;
    const kept = full ? losses.filter((_, index) => index < 60 || index % 2 === 0) : losses;
    this.set({ report, progress, losses: [...kept, point] });
  }
}

/** Longer where the weights themselves take long to send. @param {Network} network */
function turnSeconds(network) {
  const { wireCount } = wiringOf(network);
  return dataOf(network).source === "cases" ? 0.05 : Math.min(2, 0.12 + wireCount / 150_000);
}

/** The Lehmer generator. @param {number} seed */
function seededRandom(seed) {
  let state = seed + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
