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
 * @property {boolean} [softmax] Normalised together with the rest of the softmax group.
 */

export const DEFAULT_SLOPE = 0.01;

const ABOVE_ZERO = "It fires when sum + bias is above 0.";
const LARGEST = "Of all the softmax neurons, the largest fires.";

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
  },
  tanh: { name: "tanh", choice: "Tanh: smooth, −1 to 1", firing: ABOVE_ZERO },
  relu: { name: "ReLU", choice: "ReLU: never below 0", firing: ABOVE_ZERO },
  leaky_relu: { name: "leaky ReLU", choice: "Leaky ReLU", firing: ABOVE_ZERO },
  linear: { name: "linear", choice: "Linear: unchanged", firing: ABOVE_ZERO },
  gelu: { name: "GELU", choice: "GELU", firing: ABOVE_ZERO },
  gelu_tanh: { name: "tanh GELU", choice: "GELU, tanh form", firing: ABOVE_ZERO },
  softmax: { name: "softmax", choice: "Softmax: shares of 1", firing: LARGEST, softmax: true },
  log_softmax: { name: "log-softmax", choice: "Log-softmax", firing: LARGEST, softmax: true },
};

/** @param {{activation: ActivationName}} neuron */
export function isSoftmax({ activation }) {
  return ACTIVATIONS[activation].softmax === true;
}

export const ACTIVATION_CHOICES = /** @type {[ActivationName, string][]} */ (
  Object.entries(ACTIVATIONS).map(([name, { choice }]) => [name, choice])
);
