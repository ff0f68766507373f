// Moves the playhead, by the clock or by the user's hand.

import { clamp } from "../document/numbers.js";
import { frameOf } from "./frame.js";
import { timelineOf } from "./steps.js";

/** @import { Grain, Prediction, State, Store } from "../state/store.js" */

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

/** Whether the pass is waiting for a prediction. @param {State} state */
export function isAsking(state) {
  const { finished, step } = frameOf(state);
  return !finished && state.quiz?.key === step.key && !state.quiz.answer;
}

export class Player {
  #store;
  #request = 0;
  #lastTick = 0;
  #rested = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** From the finished pass, playing and stepping start over. */
  play() {
    this.#store.set({ playing: true });
    if (frameOf(this.#store.state).finished) this.#goTo(0, 1);
    if (this.#asking) this.#store.set({ quiz: null });
    this.#rested = REST / 2;
    this.#run();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#store.set({ playing: false });
  }

  toggle() {
    if (this.#store.state.playing) this.pause();
    else this.play();
  }

  stepForward() {
    const { finished, index, progress, timeline } = frameOf(this.#store.state);
    const frozen = progress < 1 && !this.#moving;
    this.pause();
    if (this.#asking) this.#store.set({ quiz: null });
    if (finished) this.#goTo(0, 1);
    else if (index === timeline.steps.length - 1 && !frozen) this.#goTo(index, 1);
    else if (!frozen) this.#goTo(index + 1, 0);
    this.#run();
  }

  stepBack() {
    this.jumpTo(frameOf(this.#store.state).index - 1);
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

  /** Keeps the place: the neurons that had been decided stay decided. @param {Grain} grain */
  setGrain(grain) {
    const { finished, step, network, trainingStep } = frameOf(this.#store.state);
    this.#store.set({ grain });
    if (finished) return;
    const { decidedAt } = timelineOf(network, grain, trainingStep);
    const turns = step.neurons.map((id) => decidedAt.get(id) ?? 0);
    const turn = turns.reduce((a, b) => Math.max(a, b), 0);
    this.#goTo(step.kind === "term" ? turn - 1 : turn, 1);
  }

  /** @param {boolean} predicting */
  setPredicting(predicting) {
    this.#store.set({ predicting, quiz: null });
    if (!predicting) return this.settle();
    this.setGrain("neuron");
    this.jumpTo(0);
    this.stepForward();
  }

  /** Shows the working, now that the student has committed to an answer. @param {Prediction} answer */
  answer(answer) {
    this.#store.set({ quiz: { key: frameOf(this.#store.state).step.key, answer }, notice: null });
    this.#run();
  }

  get #asking() {
    return isAsking(this.#store.state);
  }

  get #moving() {
    return this.#request !== 0;
  }

  /** @param {number} requested @param {number} progress */
  #goTo(requested, progress) {
    const { steps } = frameOf(this.#store.state).timeline;
    const index = clamp(requested, 0, steps.length - 1);
    const finished = index === steps.length - 1 && progress >= 1;
    const { predicting, quiz } = this.#store.state;
    if (predicting && progress === 0 && steps[index].kind === "neuron") {
      this.#store.set({ quiz: { key: steps[index].key }, playing: false });
    } else if (quiz && (quiz.key !== steps[index].key || !quiz.answer)) {
      this.#store.set({ quiz: null });
    }
    this.#store.set(
      finished
        ? { playhead: null, playing: false }
        : { playhead: { key: steps[index].key, index, progress } },
    );
  }

  #run() {
    cancelAnimationFrame(this.#request);
    this.#lastTick = performance.now();
    this.#tick(this.#lastTick);
  }

  /** @param {number} now */
  #tick(now) {
    const { state } = this.#store;
    // A tab that was hidden carries on where it was.
    const elapsed = clamp(now - this.#lastTick, 0, 250) * state.speed;
    this.#lastTick = now;
    this.#request = 0;

    const { finished, index, progress, step } = frameOf(state);
    if (finished || this.#asking) return;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (progress < 1) {
      this.#rested = still ? -DURATION[step.kind] : 0;
      this.#goTo(
        index,
        still ? 1 : Math.min(1, progress + Math.max(elapsed, 1) / DURATION[step.kind]),
      );
    } else if (!state.playing) {
      return;
    } else if ((this.#rested += elapsed) >= REST) {
      const last = index === frameOf(state).timeline.steps.length - 1;
      this.#goTo(index + 1, last ? 1 : 0);
    }
    this.#request = requestAnimationFrame((time) => this.#tick(time));
  }
}
