// Where trained weights started from. It is told by the weights themselves, so that it is right
// after any undo, and an edit to anything else changes nothing.

import { withBias } from "../../document/edits.js";
import { asList, biasOf } from "../../document/network.js";

/** @import { Network, Neuron } from "../../document/network.js" */

export class StartingWeights {
  /** By the weights that training gave a neuron. @type {WeakMap<Neuron["weights"], {bias: number, start: Neuron[]}>} */
  #trained = new WeakMap();

  /**
   * Training goes on from the same start, unless a weight or bias has been set by hand.
   * @param {Network} before @param {Neuron[]} trained
   */
  record(before, trained) {
    const untouched = before.neurons.every(
      (neuron) => neuron.locked || this.#trained.get(neuron.weights)?.bias === biasOf(neuron),
    );
    const start = (untouched && this.of(before)) || before.neurons;
    for (const neuron of trained) {
      if (!neuron.locked) this.#trained.set(neuron.weights, { bias: biasOf(neuron), start });
    }
  }

  /** Null if none of the network's weights came from training. @param {Network} network */
  of({ neurons }) {
    const trained = neurons.filter(({ weights }) => this.#trained.has(weights));
    const latest = trained.find(({ locked }) => !locked) ?? trained[0];
    return (latest && this.#trained.get(latest.weights)?.start) ?? null;
  }

  /** Only numbers change, and only those that were there at the start. @param {Network} network @returns {Network} */
  restore(network) {
    const start = new Map(this.of(network)?.map((neuron) => [neuron.id, neuron]));
    const neurons = network.neurons.map((neuron) => {
      const old = start.get(neuron.id);
      if (!old || (old.weights === neuron.weights && biasOf(old) === biasOf(neuron))) return neuron;
      const weights = new Map(
        [...neuron.weights].map(([from, weight]) => {
          const earlier = old.weights.get(from);
          const fits = earlier !== undefined && asList(earlier).length === asList(weight).length;
          return [from, fits ? earlier : weight];
        }),
      );
      return withBias({ ...neuron, weights }, biasOf(old));
    });
    return { ...network, neurons };
  }
}
