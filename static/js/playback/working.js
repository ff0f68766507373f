// Every line that the page works out for a pass, so that one rounding can serve them all.

import { ACTIVATIONS, isSoftmax } from "../document/activations.js";
import { memo } from "../document/memo.js";
import {
  biasOf,
  isFeature,
  isInput,
  isScaled,
  lookUp,
  neuronOf,
  nodesOf,
  valueOf,
} from "../document/network.js";
import { Rounding, addition, application, equation } from "../document/rounding.js";
import {
  fanInOf,
  outputOf,
  shownNotationOf,
  sumOf,
  termsFrom,
  termsOf,
} from "../document/trace.js";
import { wiringOf } from "../document/wiring.js";
import { featureWorking } from "./feature-working.js";
import { MAX_TERMS_STEPPED } from "./steps.js";
import { trainingWorking } from "./training-step.js";

/** @import { Input, Neuron } from "../document/network.js" */
/** @import { Working } from "../document/rounding.js" */
/** @import { Term, Trace } from "../document/trace.js" */
/** @import { TrainingStep } from "./training-step.js" */

export const MAX_TERMS_IN_SENTENCE = 5;
export const MAX_SHARES = 12;

// Past these a network is rounded a node at a time. It would take too long as a whole, and each
// layer can ask one more digit of the layer before.
const MAX_TERMS = 400;
const MAX_LAYERS = 6;

class PassRounding {
  #trace;
  #byTerm;
  #trainingStep;
  /** @type {Rounding | null} */
  #whole = null;
  /** @type {Map<string, Rounding>} */
  #parts = new Map();
  /** @type {Map<string, Rounding>} */
  #labels = new Map();

  /** @param {Trace} trace @param {boolean} byTerm @param {TrainingStep | null} trainingStep */
  constructor(trace, byTerm, trainingStep) {
    this.#trace = trace;
    this.#byTerm = byTerm;
    this.#trainingStep = trainingStep;
    const { neurons } = trace.network;
    const { wireCount, layers } = wiringOf(trace.network);
    if (wireCount + neurons.length <= MAX_TERMS && layers.length <= MAX_LAYERS) {
      const backwards = layers.flatMap(({ ids }) => ids).reverse();
      this.#whole = this.#round(backwards.flatMap((id) => this.#workingOf(id)));
    }
  }

  /** For all that is said of a node. @param {string} id */
  of(id) {
    if (this.#whole) return this.#whole;
    const rounding = this.#parts.get(id) ?? this.#round(this.#partOf(id));
    this.#parts.set(id, rounding);
    return rounding;
  }

  /** For its labels on the canvas, which must not cost a sum for each neuron of a large network.
   * @param {string} id */
  ofLabels(id) {
    if (this.#whole) return this.#whole;
    const rounding = this.#labels.get(id) ?? this.#round(this.#labelsOf(id));
    this.#labels.set(id, rounding);
    return rounding;
  }

  /** @param {Working[]} workings */
  #round(workings) {
    return new Rounding(workings, this.#trace.network.display?.digits);
  }

  /** @param {string} id */
  #labelsOf(id) {
    const trace = this.#trace;
    const node = nodesOf(trace.network).get(id);
    if (!node) return [];
    return [isInput(node) ? inputWorking(trace, node) : decisionWorking(trace, node)];
  }

  /** A softmax neuron is shown beside the largest of its group. @param {string} id */
  #partOf(id) {
    const trace = this.#trace;
    const group = softmaxOf(trace);
    const leaders = group.some((member) => member.id === id) ? group.slice(0, MAX_SHARES) : [];
    const beside = leaders.map((one) => decisionWorking(trace, neuronOf(trace.network, one.id)));
    return [...beside, ...this.#workingOf(id)];
  }

  /** @param {string} id @returns {Working[]} */
  #workingOf(id) {
    const trace = this.#trace;
    const node = nodesOf(trace.network).get(id);
    if (!node) return [];
    if (isInput(node)) return [inputWorking(trace, node)];
    const { shown, rest } = termsOf(trace.network, trace, node);
    return [
      this.#trainingStep ? trainingWorking(trace, this.#trainingStep, node) : {},
      decisionWorking(trace, node),
      this.#byTerm ? runningWorking(trace, node) : {},
      sumWorking(trace, node, shown, rest),
    ];
  }
}

export const roundingOfPass = memo(
  /** @type {(trace: Trace, byTerm: boolean, trainingStep: TrainingStep | null) => PassRounding} */
  (trace, byTerm, trainingStep) => new PassRounding(trace, byTerm, trainingStep),
);

/** (value − offset) × scale. @param {Trace} trace @param {Input} input */
export function scalingLine({ network, signals }, input) {
  const [value, offset, scale] = [valueOf(network, input), input.offset ?? 0, input.scale ?? 1].map(
    Number,
  );
  const terms = [value, -offset].map((part) => [part, scale]);
  return equation(terms, Number(signals.get(input.id)));
}

/** @param {Trace} trace @param {Input} input @returns {Working} */
function inputWorking(trace, input) {
  if (isFeature(input)) return featureWorking(trace, input);
  return isScaled(input) && !input.shape ? { lines: [scalingLine(trace, input)] } : {};
}

/** @param {Term[]} terms @param {number} result */
export function productsLine(terms, result) {
  const factors = terms.map(({ signal, weight }) => [signal, weight]);
  return equation(factors, result);
}

/**
 * A table of some terms, with the rest as one number.
 * @param {Trace} trace @param {Neuron} neuron @param {Term[]} shown @param {Term[]} rest
 * @returns {Working}
 */
export function sumWorking(trace, neuron, shown, rest) {
  const sum = trace.results.get(neuron.id)?.sum ?? 0;
  return {
    lines: [
      addition([...shown.map(({ product }) => product), sumOf(rest)], sum),
      ...shown.map((term) => productsLine([term], term.product)),
      ...(fanInOf(neuron) <= MAX_TERMS_IN_SENTENCE ? [productsLine(shown, sum)] : []),
    ],
  };
}

/** The sum so far, after each source. @param {Trace} trace @param {Neuron} neuron @returns {Working} */
function runningWorking(trace, neuron) {
  const sources = lookUp(wiringOf(trace.network).sourcesOf, neuron.id);
  if (sources.length > MAX_TERMS_STEPPED) return {};
  const groups = sources.map((from) => termsFrom(trace, neuron, from));
  const lines = groups.flatMap((terms, place) => {
    const earlier = groups.slice(0, place).flat();
    const added = [...earlier, ...terms];
    const last = place === groups.length - 1;
    const running = last ? lookUp(trace.results, neuron.id).sum : sumOf(added);
    const products = added.map(({ product }) => product);
    return [
      addition([sumOf(earlier), sumOf(terms)], running),
      ...(added.length <= MAX_TERMS_STEPPED ? [addition(products, running)] : []),
      ...(terms.length === 1 ? [productsLine(terms, sumOf(terms))] : []),
    ];
  });
  return { lines };
}

/** From the sum to the output. @param {Trace} trace @param {Neuron} neuron @returns {Working} */
export function decisionWorking(trace, neuron) {
  const { sum, z } = lookUp(trace.results, neuron.id);
  const [bias, output] = [biasOf(neuron), outputOf(trace, neuron.id)];
  const { stepRule, derivative } = ACTIVATIONS[neuron.activation];
  /** @type {Required<Working>["compared"]} */
  const compared = [[sum, 0 - bias]];
  // A step that is read against its threshold never shows z.
  if (stepRule && shownNotationOf(trace.network, neuron) === "threshold") return { compared };
  const lines = [addition([sum, bias], z)];
  if (isSoftmax(neuron)) {
    const softmax = softmaxWorking(trace, neuron);
    return { compared: [...compared, ...softmax.compared], lines: [softmax.line, ...lines] };
  }
  if (neuron.activation === "sigmoid") compared.push([output, 0.5]);
  if (!derivative) return { compared, lines };
  return { compared, lines: [application([[z, derivative(z, output)]], output), ...lines] };
}

const softmaxOf = memo(
  /** @type {(trace: Trace) => {id: string, z: number, fires: boolean, share: number}[]} Largest first. */
  (trace) => {
    const { neurons } = trace.network;
    const members = neurons.filter(isSoftmax).map(({ id, activation }) => {
      const { z, fires, output } = lookUp(trace.results, id);
      return { id, z, fires, share: activation === "softmax" ? output : Math.exp(output) };
    });
    return members.sort((a, b) => b.z - a.z);
  },
);

/** @param {Trace} trace @param {Neuron} neuron */
function softmaxWorking(trace, { id, activation }) {
  const members = softmaxOf(trace);
  const { z, fires, output } = lookUp(trace.results, id);
  const scale = activation === "softmax" ? output : 1;
  // The output moves with its own z, and against each z by that one's share.
  /** @type {[number, number][]} */
  const against = members.slice(0, MAX_SHARES).map((member) => [member.z, -scale * member.share]);
  const [largest] = members;
  /** @type {[number, number][]} */
  const compared = [
    [z, largest.z],
    [outputOf(trace, id), outputOf(trace, largest.id)],
  ];
  const line = application([[z, scale], ...against], outputOf(trace, id));
  return { line, compared: fires ? [] : compared };
}
