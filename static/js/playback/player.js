// Moves the playhead through each pass and from tick to tick, by the clock or by the user's hand.

import { computationOf, passOf, passesOf } from "../document/computation.js";
import { ownMemo, sameItems } from "../document/memo.js";
import { clamp } from "../document/numbers.js";
import { firstChangedTick, isLastTick, tickCountOf } from "../document/sequence.js";
import { withSilence } from "../document/silence.js";
import { Slice } from "../state/store.js";
import { hasQuestion } from "./questions.js";
import { locate, placeOfLike, timelineOf } from "./steps.js";

/** @import { Network, Neuron, Parts } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Prediction } from "./questions.js" */
/** @import { Silence } from "./silence.js" */
/** @import { Grain, Playhead } from "./steps.js" */
/** @import { TrainingStep } from "./training-step.js" */

/**
 * @typedef {object} PlayerState
 * @property {Playhead | null} playhead Null on the finished pass.
 * @property {boolean} playing
 * @property {Grain} grain
 * @property {number} speed
 * @property {boolean} predicting Whether stepping asks before each step is shown.
 * @property {Prediction | null} prediction What the student made of this step.
 * @property {TrainingStep | null} trainingStep Played after the forward pass.
 */

// In milliseconds at normal speed. The rest is for reading the sentence.
const DURATION = {
  inputs: 1,
  layer: 1400,
  neuron: 1300,
  term: 1000,
  decision: 300,
  carry: 1300,
  forward: 3000,
  error: 1500,
  backward: 1500,
  update: 1500,
  learnt: 1,
};
const REST = 700;
// Nobody steps through more neurons than this one at a time.
const MAX_STEPPED_NEURONS = 24;
const MAX_STEPPED_DELTAS = 100; // over all the ticks of a sequence

/** @extends {Slice<PlayerState>} */
export class Player extends Slice {
  #app;
  /** Null while nothing is moving. @type {(() => void) | null} */
  #cancelFrame = null;
  #lastFrame = 0;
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
    const { store, doc, fields } = app;
    super(store, {
      playhead: null,
      playing: false,
      grain: "neuron",
      speed: 1,
      predicting: false,
      prediction: null,
      trainingStep: null,
    });
    this.#app = app;
    store.watch(
      () => [doc.key, ...passesOf(doc.network), doc.network.data],
      () => this.dropTrainingStep(),
    );
    store.watch(
      () => [doc.network.tick],
      () => this.state.trainingStep?.ticks || this.dropTrainingStep(),
    );
    store.watch(
      () => passOf(this.network),
      () => this.set({ prediction: null }),
    );
    // What is being typed is meant for the tick that is on show.
    store.watch(
      () => [Boolean(fields.state.pending ?? fields.state.inline)],
      ([typing]) => typing && doc.network.sequence && this.stopAfterStep(),
    );
    doc.onChange(({ before, replaced }) => {
      if (!replaced) return this.#predictAfresh(before);
      this.set({ playhead: null, playing: false, prediction: null });
      const [large, wasLarge] = [doc.network, before].map(
        ({ neurons }) => neurons.length > MAX_STEPPED_NEURONS,
      );
      if (large !== wasLarge) this.set({ grain: large ? "layer" : "neuron" });
      if (this.state.predicting) this.#askFirstQuestion(0);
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
    const { progress, step } = this.#place();
    return this.state.predicting && progress === 0 && hasQuestion(step);
  }

  /** Whether the last pass is finished. */
  get atEnd() {
    return this.state.playhead === null && !this.#hasNextTick;
  }

  /** From the finished pass, playing and stepping start over. */
  play() {
    this.set({ playing: true });
    if (this.atEnd) this.#goTo(0, 1, this.#firstTick);
    this.#leaveQuestion();
    this.#rested = REST / 2;
    this.#run();
  }

  replay() {
    this.jumpTo(0, this.#firstTick);
    this.play();
  }

  pause() {
    this.#cancelFrame?.();
    this.#cancelFrame = null;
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
    const frozen = this.#place().progress < 1 && !this.#cancelFrame;
    this.pause();
    this.#leaveQuestion();
    if (this.atEnd) this.#goTo(0, 1, this.#firstTick);
    else if (!frozen) this.#advance();
    this.#run();
  }

  stepBack() {
    const { index } = this.#place();
    if (index === 0 && this.#tick > 0 && !this.#trains) this.jumpTo(Infinity, this.#tick - 1);
    else this.jumpTo(index - 1);
  }

  /** @param {number} index @param {number} [tick] */
  jumpTo(index, tick) {
    this.pause();
    this.#goTo(index, 1, tick);
  }

  /** Shows its finished pass or its δs, or asks its first question. @param {number} tick */
  goToTick(tick) {
    const back = this.#timeline().steps.findLastIndex(
      (step) => step.tick === tick && (step.kind === "error" || step.kind === "backward"),
    );
    if (back >= 0) return this.jumpTo(back);
    if (this.state.trainingStep?.ticks) this.dropTrainingStep();
    if (this.state.predicting) return this.#askFirstQuestion(tick);
    this.pause();
    this.#app.store.write(() => {
      this.#app.doc.goToTick(tick);
      this.set({ playhead: null });
    });
  }

  /** Goes back to the inputs of the first tick. */
  startAgain() {
    this.jumpTo(0, this.#trains ? this.#tick : 0);
  }

  /** @param {number} time In steps: 2.5 is halfway through the third. */
  scrub(time) {
    this.pause();
    const index = Math.max(0, Math.ceil(time) - 1);
    this.#goTo(index, index === 0 ? 1 : time - index);
  }

  /** @param {number} time In ticks. */
  scrubTicks(time) {
    const tick = clamp(Math.ceil(time) - 1, 0, tickCountOf(this.network) - 1);
    this.#app.store.write(() => {
      this.#app.doc.goToTick(tick);
      this.scrub((time - tick) * this.#timeline().steps.length);
    });
  }

  /** Lets signals that were left on the wires arrive. */
  settle() {
    this.#run();
  }

  /**
   * Goes to a place that a link names.
   * @param {Grain} grain @param {Playhead | null} playhead @param {number} [tick]
   */
  restore(grain, playhead, tick = this.#tick) {
    this.#app.doc.goToTick(tick);
    this.set({ grain, playhead });
    if (this.state.predicting) this.#askFirstQuestion(0);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.set({ speed });
  }

  /** Keeps the place: the neurons that had been decided stay decided. @param {Grain} grain */
  setGrain(grain) {
    const { finished, step } = this.#place();
    const { asking } = this;
    this.set({ grain, prediction: null });
    if (finished || step.kind === "carry") return;
    if (step.tick !== undefined) return this.#goTo(placeOfLike(this.#timeline(), step), 1);
    const { steps, decidedAt } = this.#timeline();
    if (asking) {
      const asked = new Set(step.neurons);
      const index = steps.findIndex(({ neurons }) => neurons.some((id) => asked.has(id)));
      return this.#goTo(index, 0);
    }
    // A larger step would decide neurons that have not been asked about.
    if (this.state.predicting && grain === "layer" && hasQuestion(step)) {
      return this.#goTo(step.layer, 0);
    }
    const turns = step.neurons.map((id) => decidedAt.get(id) ?? 0);
    const turn = turns.reduce((a, b) => Math.max(a, b), 0);
    this.#goTo(step.kind === "term" ? turn - 1 : turn, 1);
  }

  /** @param {boolean} predicting */
  setPredicting(predicting) {
    this.set({ predicting, prediction: null });
    if (predicting) this.#askFirstQuestion(0);
    else this.settle();
  }

  /** Shows the working, now that the student has committed. @param {Prediction} prediction */
  answer(prediction) {
    this.#leaveQuestion();
    this.set({ prediction });
    this.#app.notices.clear();
    this.#run();
  }

  /** @param {TrainingStep} trainingStep One that the document has just taken. */
  playTrainingStep(trainingStep) {
    const turns = (trainingStep.ticks?.length ?? 0) * trainingStep.before.length;
    this.set(turns > MAX_STEPPED_DELTAS ? { trainingStep, grain: "layer" } : { trainingStep });
    this.replay();
    // The first step of a sequence has a sentence to be read.
    if (trainingStep.ticks) this.#goTo(0, 0);
  }

  dropTrainingStep() {
    this.set({ trainingStep: null });
  }

  get #tick() {
    return this.#app.doc.network.tick ?? 0;
  }

  /** A training step is of one tick, unless its steps have their own. */
  get #firstTick() {
    return this.state.trainingStep ? this.#tick : 0;
  }

  get #trains() {
    return this.state.trainingStep !== null && this.state.playhead !== null;
  }

  get #hasNextTick() {
    return !isLastTick(this.#app.doc.network) && !this.state.trainingStep;
  }

  #advance() {
    const { index, steps } = this.#place();
    if (index < steps.length - 1) this.#goTo(index + 1, 0);
    else if (this.#hasNextTick) this.#goTo(0, 0, this.#tick + 1);
    else this.#goTo(index, 1);
  }

  /** @param {number} tick */
  #askFirstQuestion(tick) {
    this.jumpTo(0, tick);
    if (!this.#place().finished) this.#goTo(1, 0);
  }

  #leaveQuestion() {
    if (this.asking) this.#goTo(this.#place().index, Number.EPSILON);
  }

  /** Another pass has other answers, and none of them is known yet. @param {Network} before */
  #predictAfresh(before) {
    const { network } = this.#app.doc;
    if (!this.state.predicting || sameItems(passesOf(before), passesOf(network))) return;
    // A question takes the focus, which someone who is editing the network still needs.
    const editing = !sameItems(computationOf(before), computationOf(network));
    if (editing) this.jumpTo(0, 0);
    else this.#askFirstQuestion(Math.min(this.#tick, firstChangedTick(before, network)));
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

  /** @param {number} index @param {number} progress @param {number} [tick] */
  #goTo(index, progress, tick = this.#tick) {
    this.#app.store.write(() => {
      if (tick !== this.#tick) this.#app.doc.goToTick(tick);
      this.#goToStep(index, progress);
    });
  }

  /** @param {number} requested @param {number} progress */
  #goToStep(requested, progress) {
    const { steps } = this.#timeline();
    const index = clamp(requested, 0, steps.length - 1);
    const { key, tick = this.#tick } = steps[index];
    if (tick !== this.#tick) this.#app.doc.goToTick(tick);
    if (this.state.prediction && (key !== this.#place().step.key || progress === 0)) {
      this.set({ prediction: null });
    }
    const finished = index === steps.length - 1 && progress >= 1 && !this.#hasNextTick;
    this.set(
      finished ? { playhead: null, playing: false } : { playhead: { key, index, progress } },
    );
    if (this.asking) this.set({ playing: false });
  }

  #run() {
    this.#cancelFrame?.();
    this.#lastFrame = this.#app.clock.now();
    this.#animate(this.#lastFrame);
  }

  /** @param {number} now */
  #animate(now) {
    const { clock } = this.#app;
    // A tab that was hidden carries on where it was.
    const elapsed = clamp(now - this.#lastFrame, 0, 250) * this.state.speed;
    this.#lastFrame = now;
    this.#cancelFrame = null;

    const { index, progress, step } = this.#place();
    if (this.atEnd || this.asking) return;
    if (progress < 1) {
      const still = clock.reducesMotion();
      const duration = DURATION[step.kind];
      this.#rested = still ? -duration : 0;
      this.#goTo(index, still ? 1 : Math.min(1, progress + Math.max(elapsed, 1) / duration));
    } else if (!this.state.playing) {
      return;
    } else if ((this.#rested += elapsed) >= REST) {
      this.#advance();
    }
    this.#cancelFrame = clock.nextFrame((time) => this.#animate(time));
  }
}
