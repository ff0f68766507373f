// What the page says about each activation. Only the server computes them.

/**
 * @typedef {"step" | "perceptron" | "sigmoid" | "tanh" | "relu" | "leaky_relu" | "linear"
 *   | "gelu" | "gelu_tanh" | "softmax" | "log_softmax"} ActivationName
 */

/**
 * @typedef {object} Activation
 * @property {string} name As used inside a sentence.
 * @property {string} choice As offered in a list.
 * @property {string} firing When it counts as firing.
 * @property {{sign: string, passes: string, fails: string}} [stepRule] For all-or-nothing neurons.
 * @property {(z: number, output: number) => number} [derivative] Near enough to judge how many
 *   digits of z its output needs.
 * @property {number[]} [limits] What a smooth one's output approaches.
 * @property {boolean} [softmax] Normalised together with the rest of the softmax group.
 */

export const DEFAULT_SLOPE = 0.01;

const ABOVE_ZERO = "It fires when sum + bias is above 0.";
const LARGEST = "Of all the softmax neurons, the largest fires.";

/** @type {(z: number, output: number) => number} */
const ratio = (z, output) => output / z || 0;
/** No less than that of either form. @type {(z: number, output: number) => number} */
const geluDerivative = (z, output) => (z > 0 ? 1.13 : ratio(z, output) * (1 + Math.abs(z) ** 3));
const GELU = { firing: ABOVE_ZERO, derivative: geluDerivative, limits: [] };
const SOFTMAX = { firing: LARGEST, softmax: true };

/** @type {Record<ActivationName, Activation>} */
export const ACTIVATIONS = {
  step: {
    name: "step",
    choice: "Step: sum ≥ threshold",
    firing: "A sum that reaches the threshold fires, a tie too.",
    stepRule: { sign: "≥", passes: "reaches", fails: "does not reach" },
  },
  perceptron: {
    name: "perceptron",
    choice: "Perceptron: sum > threshold",
    firing: "A sum above the threshold fires; a tie does not.",
    stepRule: { sign: ">", passes: "exceeds", fails: "does not exceed" },
  },
  sigmoid: {
    name: "sigmoid",
    choice: "Sigmoid: smooth, 0 to 1",
    firing: "It fires when the output is above 0.5.",
    derivative: (_, output) => output * (1 - output),
    limits: [0, 1],
  },
  tanh: {
    name: "tanh",
    choice: "Tanh: smooth, −1 to 1",
    firing: ABOVE_ZERO,
    derivative: (_, output) => 1 - output ** 2,
    limits: [-1, 1],
  },
  relu: { name: "ReLU", choice: "ReLU: never below 0", firing: ABOVE_ZERO },
  leaky_relu: { name: "leaky ReLU", choice: "Leaky ReLU", firing: ABOVE_ZERO, derivative: ratio },
  linear: { name: "linear", choice: "Linear: unchanged", firing: ABOVE_ZERO },
  gelu: { name: "GELU", choice: "GELU", ...GELU },
  gelu_tanh: { name: "tanh GELU", choice: "GELU, tanh form", ...GELU },
  softmax: { name: "softmax", choice: "Softmax: shares of 1", ...SOFTMAX, limits: [0, 1] },
  log_softmax: { name: "log-softmax", choice: "Log-softmax", ...SOFTMAX, limits: [0] },
};

/** @param {{activation: ActivationName}} neuron */
export function isSoftmax({ activation }) {
  return ACTIVATIONS[activation].softmax === true;
}

export const ACTIVATION_CHOICES = /** @type {[ActivationName, string][]} */ (
  Object.entries(ACTIVATIONS).map(([name, { choice }]) => [name, choice])
);
