// Keeps the trace in step with the network. One request is out at a time, and the next one
// carries the latest edit, so replies cannot overtake one another or pile up.

import { SLOW_TIME } from "../backend/deadlines.js";
import { Unavailable } from "../backend/interface.js";
import { passOf } from "../document/computation.js";
import { ownMemo, sameItems } from "../document/memo.js";
import { EMPTY, reasonOf, rowOf } from "../document/network.js";
import { readTrace } from "../document/trace.js";
import { Slice } from "../state/store.js";
import { Frame } from "./frame.js";
import { questionSentence, verdictOn } from "./questions.js";
import { sentenceFor } from "./sentences.js";

/** @import { Client } from "../backend/client.js" */
/** @import { Network } from "../document/network.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Player } from "./player.js" */

/**
 * @typedef {object} TracerState
 * @property {Trace | null} trace
 * @property {Network} traced The network that the trace is of.
 * @property {boolean} stale Whether a newer trace is on its way.
 * @property {boolean} late Whether it is so long in coming that the old numbers would mislead.
 * @property {string | null} problem Why there is no trace.
 */

const LATE_TIME = 500;
const RETRY_DELAY = 1500;

/** @extends {Slice<TracerState>} */
export class Tracer extends Slice {
  #app;
  #busy = false;
  #cancelRetry = () => {};
  #frameOf = ownMemo(
    /** @type {(...args: ConstructorParameters<typeof Frame>) => Frame} */
    (...args) => new Frame(...args),
  );

  /** @param {Workspace & {client: Client, player: Player}} app */
  constructor(app) {
    super(app.store, { trace: null, traced: EMPTY, stale: true, late: false, problem: null });
    this.#app = app;
    app.store.watch(
      () => this.#subject(),
      ([key], [oldKey]) => {
        this.set(key === oldKey ? { stale: true } : { stale: true, trace: null });
        void this.#refresh();
      },
    );
    app.store.watch(
      () => [app.doc.network.display],
      () => this.set({ trace: this.#withCurrentDisplay(this.state.trace) }),
    );
  }

  /** What to show at the playhead. */
  get frame() {
    return this.#frameFor(this.#app.player.network);
  }

  /** New weights beside old sums would be wrong, so until a trace comes it tells of the old pass. */
  get sentence() {
    const { trace, traced, stale, problem } = this.state;
    if (problem) return [problem];
    if (this.#app.player.asking) return questionSentence(this.frame.network, this.frame.step);
    return (trace && sentenceFor(stale ? this.#frameFor(traced) : this.frame, trace)) ?? [];
  }

  /** On the student's prediction for this step, once the pass that it is about has come. */
  get verdict() {
    const { trace, traced, stale } = this.state;
    const { prediction } = this.#app.player.state;
    return prediction && trace && !stale && verdictOn(traced, this.frame.step, trace, prediction);
  }

  /** The same step of a network that is not on the canvas. @param {Network} network */
  async sameStepOf(network) {
    const { player } = this.#app;
    const { grain, playhead, trainingStep, predicting } = player.state;
    const trace = await this.#trace(network);
    const frame = new Frame(
      network,
      trace,
      grain,
      trainingStep ? null : playhead,
      null,
      predicting,
    );
    const sentence = player.asking
      ? questionSentence(network, frame.step)
      : sentenceFor(frame, trace);
    return { frame, sentence: sentence ?? [] };
  }

  /** @param {Network} network */
  async #trace(network) {
    const request = { trace: true, rows: [rowOf(network)] };
    const { traces, curves } = await this.#app.client.ask("forward", request, { about: network });
    return readTrace(network, traces[0], curves);
  }

  /** How a network is shown changes no number, so it needs no new trace. @param {Trace | null} trace */
  #withCurrentDisplay(trace) {
    const { display } = this.#app.doc.network;
    if (!trace || trace.network.display === display) return trace;
    return { ...trace, network: { ...trace.network, display } };
  }

  /** @param {Network} network */
  #frameFor(network) {
    const { grain, playhead, trainingStep, predicting } = this.#app.player.state;
    return this.#frameOf(network, this.state.trace, grain, playhead, trainingStep, predicting);
  }

  /** @returns {unknown[]} */
  #subject() {
    const { doc, player } = this.#app;
    return [doc.key, ...passOf(player.network)];
  }

  async #refresh() {
    if (this.#busy) return;
    const { clock, doc, player } = this.#app;
    const [subject, key, traced] = [this.#subject(), doc.key, player.network];
    this.#busy = true;
    this.#cancelRetry();
    // Old numbers may stand in for a moment, but no longer.
    const cancelExpiry = clock.after(SLOW_TIME, () => this.set({ trace: null }));
    const cancelWarning = clock.after(LATE_TIME, () => this.set({ late: true }));
    let outcome;
    try {
      outcome = { trace: this.#withCurrentDisplay(await this.#trace(traced)), problem: null };
    } catch (error) {
      outcome = { trace: null, problem: reasonOf(error) };
      if (error instanceof Unavailable) {
        this.#cancelRetry = clock.after(RETRY_DELAY, () => this.#refresh());
      }
    } finally {
      cancelExpiry();
      cancelWarning();
      this.#busy = false;
    }
    const stale = !sameItems(subject, this.#subject());
    if (key === doc.key) this.set({ ...outcome, traced, stale, late: false });
    if (stale) void this.#refresh();
  }
}
