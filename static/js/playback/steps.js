// A pass cut into steps: by layer, by neuron, or term by term.

import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { isLastTick } from "../document/sequence.js";
import { wiringOf } from "../document/wiring.js";
import { readingOrder } from "../layout/outline.js";
import { backwardSteps } from "./training-step.js";

/** @import { Network } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Positions } from "../layout/geometry.js" */
/** @import { TrainingStep } from "./training-step.js" */

/** @typedef {"layer" | "neuron" | "term"} Grain The size of a step. */
/**
 * A step is held by its key, so that an edit keeps it; by its index if the edit removes it.
 * @typedef {{key: string, index: number, progress: number}} Playhead
 */
/**
 * @typedef {object} Step
 * @property {string} key Stays the same across edits.
 * @property {"inputs" | "layer" | "neuron" | "term" | "decision" | "carry" | "forward" | "error"
 *   | "backward" | "update" | "learnt"} kind A decision follows terms, and a carry comes between two
 *   ticks. The last five are a training step's; "forward" is all of a sequence's passes at once.
 * @property {number} layer
 * @property {string[]} neurons Those being computed.
 * @property {string} [source] Of a term.
 * @property {number} [tick] In learning from a sequence, the one that it is at.
 */
/** The steps of one tick. `end` is the one that finishes its pass.
 * @typedef {{steps: Step[], end: number, decidedAt: ReadonlyMap<string, number>,
 *   deltaAt: ReadonlyMap<string, number>, updatedAt: ReadonlyMap<string, number>}} Timeline */

// Nobody steps through more terms than this, so a wider neuron takes one step.
export const MAX_TERMS_STEPPED = 32;
// Layers come in one order wherever they stand, so moving a neuron rebuilds nothing.
const NOWHERE = new Map();

/** @param {Network} network @param {Grain} grain @param {TrainingStep | null} trainingStep */
export function timelineOf(network, grain, trainingStep) {
  const wiring = wiringOf(network);
  return buildTimeline(
    wiring,
    grain === "layer" ? NOWHERE : network.positions,
    grain,
    trainingStep,
    wiring.delays.length > 0 && !isLastTick(network) && !trainingStep,
    trainingStep?.ticks && network.tick,
  );
}

/** @param {Timeline} timeline @param {Playhead | null} playhead */
export function locate({ steps, end }, playhead) {
  const last = steps.length - 1;
  if (!playhead) return { index: end, progress: 1 };
  const index = steps.findIndex((step) => step.key === playhead.key);
  return { index: index < 0 ? Math.min(playhead.index, last) : index, progress: playhead.progress };
}

/** Where a step through the ticks is, in a timeline of another grain. @param {Timeline} timeline @param {Step} like */
export function placeOfLike({ steps }, { kind, tick, neurons }) {
  return steps.findIndex(
    (step) => step.kind === kind && step.tick === tick && step.neurons.includes(neurons[0]),
  );
}

const buildTimeline = memo(
  /** @type {(wiring: Wiring, positions: Positions, grain: Grain, trainingStep: TrainingStep | null, carries: boolean, tick: number | undefined) => Timeline} */
  (wiring, positions, grain, trainingStep, carries, tick) => {
    /** @type {Step[]} */
    const steps = [{ key: "inputs", kind: "inputs", layer: 0, neurons: [] }];
    if (grain === "layer") {
      wiring.layers.forEach(({ ids }, layer) => {
        if (layer > 0) steps.push({ key: `layer ${layer}`, kind: "layer", layer, neurons: ids });
      });
    } else {
      const softmaxGroup = new Set(wiring.softmaxGroup);
      const neurons = readingOrder(wiring, positions).slice(1).flat();
      const groups = neurons.filter((id) => !softmaxGroup.has(id)).map((id) => [id]);
      if (softmaxGroup.size > 0) groups.push(neurons.filter((id) => softmaxGroup.has(id)));
      for (const group of groups) steps.push(...stepsFor(wiring, group, grain));
    }

    /** @type {Map<string, number>} */
    const decidedAt = new Map();
    steps.forEach(({ neurons }, index) => neurons.forEach((id) => decidedAt.set(id, index)));
    const groups = steps
      .filter(({ kind }) => kind !== "term" && kind !== "inputs")
      .map(({ neurons }) => neurons);
    if (trainingStep?.ticks) {
      const last = trainingStep.ticks.length - 1;
      steps.splice(0, Infinity, { ...steps[0], kind: "forward", tick: last });
      for (const id of decidedAt.keys()) decidedAt.set(id, -1);
    }
    if (trainingStep) steps.push(...backwardSteps(wiring, groups, trainingStep));
    const end = steps.length - 1;
    if (carries) steps.push({ key: "carry", kind: "carry", layer: 0, neurons: [] });
    /** @type {(...kinds: Step["kind"][]) => Map<string, number>} */
    const lastTurns = (...kinds) =>
      new Map(
        steps.flatMap(({ kind, neurons, tick: own }, index) =>
          kinds.includes(kind) && own === tick ? neurons.map((id) => [id, index]) : [],
        ),
      );
    return {
      steps,
      end,
      decidedAt,
      deltaAt: lastTurns("error", "backward"),
      updatedAt: lastTurns("update"),
    };
  },
);

/**
 * @param {Wiring} wiring @param {string[]} neurons One, or all that share a softmax.
 * @param {Grain} grain
 * @returns {Step[]}
 */
function stepsFor(wiring, neurons, grain) {
  const layer = lookUp(wiring.layerOf, neurons[0]);
  const key = `neuron ${neurons[0]}`;
  const counts = neurons.map((id) => lookUp(wiring.sourcesOf, id).length);
  const termByTerm = counts.every((count) => count > 0 && count <= MAX_TERMS_STEPPED);
  if (grain !== "term" || !termByTerm || neurons.length > MAX_TERMS_STEPPED) {
    return [{ key, kind: "neuron", layer, neurons }];
  }
  /** @type {Step[]} */
  const terms = neurons.flatMap((id) =>
    lookUp(wiring.sourcesOf, id).map((source) => ({
      key: JSON.stringify([source, id]),
      kind: "term",
      layer,
      neurons: [id],
      source,
    })),
  );
  return [...terms, { key, kind: "decision", layer, neurons }];
}
