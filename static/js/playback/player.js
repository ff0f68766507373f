// Moves the playhead, by the clock or by the user's hand.

import { passOf } from "../document/computation.js";
import { ownMemo } from "../document/memo.js";
import { clamp } from "../document/numbers.js";
import { withSilence } from "../document/silence.js";
import { Slice } from "../state/store.js";
import { locate, timelineOf } from "./steps.js";

/** @import { Network, Neuron, Parts } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Silence } from "./silence.js" */
/** @import { Grain, Playhead } from "./steps.js" */
/** @import { TrainingStep } from "./training-step.js" */

/** @typedef {{sum: number, fires: boolean}} Prediction */
/**
 * @typedef {object} PlayerState
 * @property {Playhead | null} playhead Null on the finished pass.
 * @property {boolean} playing
 * @property {Grain} grain
 * @property {number} speed
 * @property {boolean} predicting Whether stepping asks before each neuron answers.
 * @property {{key: string, answer?: Prediction} | null} quiz The step that is asked about.
 * @property {TrainingStep | null} trainingStep Played after the forward pass.
 */

// In milliseconds at normal speed. The rest is for reading the sentence.
const DURATION = {
  inputs: 1,
  layer: 1400,
  neuron: 1300,
  term: 1000,
  decision: 300,
  error: 1500,
  backward: 1500,
  update: 1500,
  learnt: 1,
};
const REST = 700;
// Nobody steps through more neurons than this one at a time.
const MAX_STEPPED_NEURONS = 24;

/** @extends {Slice<PlayerState>} */
export class Player extends Slice {
  #app;
  /** Null while nothing is moving. @type {(() => void) | null} */
  #cancelTick = null;
  #lastTick = 0;
  #rested = 0;
  #liveNetwork = ownMemo(
    /** @type {(network: Network, neurons: Neuron[], silenced: Parts | null) => Network} */
    (network, neurons, silenced) => {
      const whole = neurons === network.neurons ? network : { ...network, neurons };
      return silenced ? withSilence(whole, silenced) : whole;
    },
  );

  /** @param {Workspace & {silence: Silence}} app */
  constructor(app) {
    const { store, doc } = app;
    super(store, {
      playhead: null,
      playing: false,
      grain: "neuron",
      speed: 1,
      predicting: false,
      quiz: null,
      trainingStep: null,
    });
    this.#app = app;
    store.watch(
      () => [doc.key, ...passOf(doc.network), doc.network.data],
      () => this.dropTrainingStep(),
    );
    doc.onChange(({ before, replaced }) => {
      if (!replaced) return;
      this.set({ playhead: null, playing: false, quiz: null });
      const [large, wasLarge] = [doc.network, before].map(
        ({ neurons }) => neurons.length > MAX_STEPPED_NEURONS,
      );
      if (large !== wasLarge) this.set({ grain: large ? "layer" : "neuron" });
    });
  }

  /**
   * The network that is computed and drawn: the document, less anything silenced, and with the
   * old weights while a training step plays.
   */
  get network() {
    const { doc, silence } = this.#app;
    const { trainingStep, playhead } = this.state;
    const neurons = trainingStep && playhead ? trainingStep.before : doc.network.neurons;
    return this.#liveNetwork(doc.network, neurons, silence.state.parts);
  }

  /** Whether the pass is waiting for a prediction. */
  get asking() {
    const { quiz } = this.state;
    const { finished, step } = this.#place();
    return !finished && quiz?.key === step.key && !quiz.answer;
  }

  /** From the finished pass, playing and stepping start over. */
  play() {
    this.set({ playing: true });
    if (this.#place().finished) this.#goTo(0, 1);
    if (this.asking) this.set({ quiz: null });
    this.#rested = REST / 2;
    this.#run();
  }

  replay() {
    this.jumpTo(0);
    this.play();
  }

  pause() {
    this.#cancelTick?.();
    this.#cancelTick = null;
    this.set({ playing: false });
  }

  /** Stops, but lets the step that has begun finish. */
  stopAfterStep() {
    this.set({ playing: false });
  }

  toggle() {
    if (this.state.playing) this.pause();
    else this.play();
  }

  stepForward() {
    const { finished, index, progress, steps } = this.#place();
    const frozen = progress < 1 && !this.#cancelTick;
    this.pause();
    if (this.asking) this.set({ quiz: null });
    if (finished) this.#goTo(0, 1);
    else if (index === steps.length - 1 && !frozen) this.#goTo(index, 1);
    else if (!frozen) this.#goTo(index + 1, 0);
    this.#run();
  }

  stepBack() {
    this.jumpTo(this.#place().index - 1);
  }

  /** @param {number} index */
  jumpTo(index) {
    this.pause();
    this.#goTo(index, 1);
  }

  /** @param {number} time In steps: 2.5 is halfway through the third. */
  scrub(time) {
    this.pause();
    const index = Math.max(0, Math.ceil(time) - 1);
    this.#goTo(index, index === 0 ? 1 : time - index);
  }

  /** Lets signals that were left on the wires arrive. */
  settle() {
    this.#run();
  }

  /** Goes to a place that a link names. @param {Grain} grain @param {Playhead | null} playhead */
  restore(grain, playhead) {
    this.set({ grain, playhead });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.set({ speed });
  }

  /** Keeps the place: the neurons that had been decided stay decided. @param {Grain} grain */
  setGrain(grain) {
    const { finished, step } = this.#place();
    this.set({ grain });
    if (finished) return;
    const { decidedAt } = this.#timeline();
    const turns = step.neurons.map((id) => decidedAt.get(id) ?? 0);
    const turn = turns.reduce((a, b) => Math.max(a, b), 0);
    this.#goTo(step.kind === "term" ? turn - 1 : turn, 1);
  }

  /** @param {boolean} predicting */
  setPredicting(predicting) {
    this.set({ predicting, quiz: null });
    if (!predicting) return this.settle();
    this.setGrain("neuron");
    this.jumpTo(0);
    this.stepForward();
  }

  /** Shows the working, now that the student has committed to an answer. @param {Prediction} answer */
  answer(answer) {
    this.set({ quiz: { key: this.#place().step.key, answer } });
    this.#app.notices.clear();
    this.#run();
  }

  /** @param {TrainingStep} trainingStep One that the document has just taken. */
  playTrainingStep(trainingStep) {
    this.set({ trainingStep });
    this.replay();
  }

  dropTrainingStep() {
    this.set({ trainingStep: null });
  }

  #timeline() {
    return timelineOf(this.network, this.state.grain, this.state.trainingStep);
  }

  #place() {
    const { playhead } = this.state;
    const timeline = this.#timeline();
    const { index, progress } = locate(timeline, playhead);
    const { steps } = timeline;
    return { steps, index, progress, step: steps[index], finished: playhead === null };
  }

  /** @param {number} requested @param {number} progress */
  #goTo(requested, progress) {
    const { steps } = this.#timeline();
    const index = clamp(requested, 0, steps.length - 1);
    const { key, kind } = steps[index];
    const { predicting, quiz } = this.state;
    if (predicting && progress === 0 && kind === "neuron") {
      this.set({ quiz: { key }, playing: false });
    } else if (quiz && (quiz.key !== key || !quiz.answer)) {
      this.set({ quiz: null });
    }
    const finished = index === steps.length - 1 && progress >= 1;
    this.set(
      finished ? { playhead: null, playing: false } : { playhead: { key, index, progress } },
    );
  }

  #run() {
    this.#cancelTick?.();
    this.#lastTick = this.#app.clock.now();
    this.#tick(this.#lastTick);
  }

  /** @param {number} now */
  #tick(now) {
    const { clock } = this.#app;
    // A tab that was hidden carries on where it was.
    const elapsed = clamp(now - this.#lastTick, 0, 250) * this.state.speed;
    this.#lastTick = now;
    this.#cancelTick = null;

    const { finished, index, progress, step, steps } = this.#place();
    if (finished || this.asking) return;
    if (progress < 1) {
      const still = clock.reducesMotion();
      const duration = DURATION[step.kind];
      this.#rested = still ? -duration : 0;
      this.#goTo(index, still ? 1 : Math.min(1, progress + Math.max(elapsed, 1) / duration));
    } else if (!this.state.playing) {
      return;
    } else if ((this.#rested += elapsed) >= REST) {
      this.#goTo(index + 1, index === steps.length - 1 ? 1 : 0);
    }
    this.#cancelTick = clock.nextFrame((time) => this.#tick(time));
  }
}
