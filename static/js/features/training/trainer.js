// Runs training for the page. A run is one undo, and any other edit pauses it.

import { dataOf, showSample } from "../../document/data.js";
import { Refusal } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { askAboutData, takeTurn, withTrained } from "./requests.js";

/** @import { Network, Neuron } from "../../document/network.js" */
/** @import { Player } from "../../playback/player.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Progress, Report, Settings } from "./requests.js" */

/** @typedef {{epoch: number, training: number, test: number | undefined}} LossPoint */

const MAX_LOSS_POINTS = 300;
const CURVE_STEPS = 800;

export class Trainer {
  /** @type {Settings} */
  settings = { optimiser: "adam", rate: null, batch: 32, l1: 0, l2: 0.0001, seed: 0 };
  /** @type {"idle" | "running" | "measuring"} */
  activity = "idle";
  /** @type {Progress | undefined} */
  progress;
  /** @type {LossPoint[]} */
  history = [];
  /** Of the weights that training last gave. @type {Report | null} */
  report = null;
  /** @type {Neuron[] | null} */
  startingWeights = null;
  /** Test accuracy, or error, by the number of training examples. @type {number[][]} */
  curve = [];
  /** Why it stopped by itself. @type {string | null} */
  message = null;

  #store;
  #player;
  /** Changes when whatever is under way should stop. */
  #turn = Symbol();
  #applying = false;
  /** A run that goes on from these has the same starting weights. @type {WeakSet<Neuron[]>} */
  #trained = new WeakSet();

  /** @param {Store} store @param {Player} player */
  constructor(store, player) {
    this.#store = store;
    this.#player = player;
    store.subscribe(({ network, documentKey }, before) => {
      if (this.#applying) return;
      const { neurons, inputs, data, cases } = before.network;
      const reopened = documentKey !== before.documentKey;
      if (
        !reopened &&
        network.neurons === neurons &&
        network.inputs === inputs &&
        network.data === data &&
        (network.cases === cases || dataOf(network).source !== "cases")
      )
        return;
      const rewired = reopened || wiringOf(network) !== wiringOf(before.network);
      this.#forget(rewired);
      if (reopened) this.settings = { ...this.settings, rate: null };
    });
  }

  /** @param {Partial<Settings>} changes They take effect at once, even in a run. */
  configure(changes) {
    this.settings = { ...this.settings, ...changes };
    this.#store.set({});
  }

  pause() {
    this.#turn = Symbol();
    this.activity = "idle";
    this.#store.finishGesture();
    this.#store.set({});
  }

  /** @param {number} epochs */
  run(epochs = Infinity) {
    this.#player.jumpTo(Infinity);
    const last = (this.progress?.epoch ?? 0) + epochs;
    void this.#work("running", async (turn) => {
      for (let turns = 0; (this.progress?.epoch ?? 0) < last; turns += 1) {
        const { network } = this.#store.state;
        // It starts at an epoch a frame, when most is happening, and then gathers speed.
        const length = {
          epochs: Math.min(
            last - (this.progress?.epoch ?? 0),
            Math.ceil(1.08 ** Math.min(turns, 120)),
          ),
          seconds: turnSeconds(network),
        };
        const [result] = await Promise.all([
          takeTurn(network, this.settings, this.progress, length),
          pace(turns < 12 ? 70 : 0),
        ]);
        if (turn !== this.#turn) return;
        this.#record(result.report, result.progress);
        this.#apply(result.network, turn);
        if (result.report.loss === "mistakes" && result.report.training.loss === 0) {
          this.message =
            "Every training example is right, so the perceptron rule has nothing left to change.";
          return;
        }
      }
    });
  }

  /** Teaches the next example, and plays it. */
  trainOneSample() {
    void this.#work("running", async (turn) => {
      const { network } = this.#store.state;
      const { progress, settings } = this;
      const reply = await askAboutData("train/example", network, {
        settings,
        progress: progress && { ...progress, optimiser_state: "" },
      });
      if (turn !== this.#turn) return;
      this.progress = { ...reply.progress, optimiser_state: progress?.optimiser_state ?? "" };
      this.report = null;
      this.#apply(showSample(withTrained(network, reply), reply.row), turn);
      const { name, loss, rate } = reply;
      const [targets, deltas, outputGradients] = [
        reply.targets,
        reply.deltas,
        reply.output_gradients,
      ].map((table) => new Map(Object.entries(table)));
      this.#store.set({
        trainingStep: {
          name,
          loss,
          rate,
          targets,
          deltas,
          outputGradients,
          before: network.neurons,
          after: this.#store.state.network.neurons,
        },
      });
      this.#player.jumpTo(0);
      this.#player.play();
    });
  }

  backToStart() {
    const neurons = this.startingWeights;
    this.pause();
    if (neurons) this.#store.edit((network) => ({ ...network, neurons }));
  }

  /** Trains afresh on more and more of the examples, leaving the network alone. @param {Network} start @param {number} count */
  measureCurve(start, count) {
    this.curve = [];
    const sizes = new Set(
      [0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 1].map((share) => Math.max(2, Math.round(share * count))),
    );
    void this.#work("measuring", async (turn) => {
      for (const rows of sizes) {
        const epochs = Math.max(10, Math.ceil(CURVE_STEPS / Math.ceil(rows / this.settings.batch)));
        /** @type {{network: Network, progress?: Progress, report?: Report}} */
        let state = { network: start };
        while ((state.progress?.epoch ?? 0) < epochs && turn === this.#turn) {
          const length = { epochs: epochs - (state.progress?.epoch ?? 0), seconds: 0.5 };
          state = await takeTurn(state.network, { ...this.settings, rows }, state.progress, length);
        }
        const test = state.report?.test;
        if (turn !== this.#turn || !test) return;
        this.curve = [...this.curve, [rows, test.accuracy ?? test.rmse ?? 0]];
        this.#store.set({});
      }
    });
  }

  /** @param {"running" | "measuring"} activity @param {(turn: symbol) => Promise<void>} work */
  async #work(activity, work) {
    this.pause();
    const turn = this.#turn;
    Object.assign(this, { activity, message: null });
    this.#store.set({ silenced: null, trainingStep: null });
    try {
      await work(turn);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (turn === this.#turn) this.message = error.message;
    } finally {
      if (turn === this.#turn) this.pause();
    }
  }

  /** @param {Network} trained @param {symbol} run */
  #apply({ neurons, values, inputs, values_from_data }, run) {
    const { network } = this.#store.state;
    if (!this.#trained.has(network.neurons) || !this.startingWeights)
      this.startingWeights = network.neurons;
    this.#trained.add(neurons);
    const outputs = network.outputs ?? wiringOf(network).outputs;
    // The user may have moved things or set the inputs meanwhile.
    const set = this.report ? {} : { values, inputs, values_from_data };
    this.#applying = true;
    this.#store.adjust((old) => ({ ...old, ...set, neurons, outputs }), run);
    this.#applying = false;
  }

  /** @param {Report} report @param {Progress} progress */
  #record(report, progress) {
    const point = {
      epoch: progress.epoch + progress.position / report.rows[0],
      training: report.training.loss,
      test: report.test?.loss,
    };
    const kept =
      this.history.length < MAX_LOSS_POINTS
        ? this.history
        : this.history.filter((_, index) => index < 60 || index % 2 === 0);
    Object.assign(this, { report, progress, history: [...kept, point] });
  }

  /** @param {boolean} rewired If so, the old starting weights no longer fit. */
  #forget(rewired) {
    this.#turn = Symbol();
    Object.assign(this, {
      activity: "idle",
      progress: undefined,
      history: [],
      report: null,
      curve: [],
      message: null,
    });
    if (rewired) this.startingWeights = null;
  }
}

/** Longer where the weights themselves take long to send. @param {Network} network */
function turnSeconds(network) {
  const { wireCount } = wiringOf(network);
  return dataOf(network).source === "cases" ? 0.05 : Math.min(2, 0.12 + wireCount / 150_000);
}

/** @param {number} milliseconds */
function pace(milliseconds) {
  return milliseconds && new Promise((resolve) => setTimeout(resolve, milliseconds));
}
