// Moves the playhead, by the clock or by the user's hand.

import { computationOf, passOf } from "../document/computation.js";
import { ownMemo, sameItems } from "../document/memo.js";
import { clamp } from "../document/numbers.js";
import { withSilence } from "../document/silence.js";
import { Slice } from "../state/store.js";
import { hasQuestion } from "./questions.js";
import { locate, timelineOf } from "./steps.js";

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
      prediction: null,
      trainingStep: null,
    });
    this.#app = app;
    store.watch(
      () => [doc.key, ...passOf(doc.network), doc.network.data],
      () => this.dropTrainingStep(),
    );
    store.watch(
      () => passOf(this.network),
      () => this.set({ prediction: null }),
    );
    doc.onChange(({ before, replaced }) => {
      if (!replaced) return this.#predictAfresh(before);
      this.set({ playhead: null, playing: false, prediction: null });
      const [large, wasLarge] = [doc.network, before].map(
        ({ neurons }) => neurons.length > MAX_STEPPED_NEURONS,
      );
      if (large !== wasLarge) this.set({ grain: large ? "layer" : "neuron" });
      if (this.state.predicting) this.#askFirstQuestion();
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

  /** From the finished pass, playing and stepping start over. */
  play() {
    this.set({ playing: true });
    if (this.#place().finished) this.#goTo(0, 1);
    this.#leaveQuestion();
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
    this.#leaveQuestion();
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
    if (this.state.predicting) this.#askFirstQuestion();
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
    if (finished) return;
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
    if (predicting) this.#askFirstQuestion();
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
    this.set({ trainingStep });
    this.replay();
  }

  dropTrainingStep() {
    this.set({ trainingStep: null });
  }

  #askFirstQuestion() {
    this.jumpTo(0);
    if (!this.#place().finished) this.#goTo(1, 0);
  }

  #leaveQuestion() {
    if (this.asking) this.#goTo(this.#place().index, Number.EPSILON);
  }

  /** Another pass has other answers, and none of them is known yet. @param {Network} before */
  #predictAfresh(before) {
    const { network } = this.#app.doc;
    if (!this.state.predicting || sameItems(passOf(before), passOf(network))) return;
    // A question takes the focus, which someone who is editing the network still needs.
    const editing = !sameItems(computationOf(before), computationOf(network));
    if (editing) this.jumpTo(0);
    else this.#askFirstQuestion();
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
    const { key } = steps[index];
    if (this.state.prediction && (key !== this.#place().step.key || progress === 0)) {
      this.set({ prediction: null });
    }
    const finished = index === steps.length - 1 && progress >= 1;
    this.set(
      finished ? { playhead: null, playing: false } : { playhead: { key, index, progress } },
    );
    if (this.asking) this.set({ playing: false });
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
