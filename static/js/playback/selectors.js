// Questions about the pass that several panels ask.

import { neuronOf } from "../document/network.js";
import { selectedNeurons } from "../state/selectors.js";

/** @import { Services } from "./services.js" */

/** The selected neuron, or else the one being computed. @param {Services} app */
export function followedNeuron(app) {
  const { frame } = app.tracer;
  const { neurons } = frame.step;
  const id =
    selectedNeurons(app).at(0)?.id ??
    neurons.find((one) => frame.resultOf(one)?.fires) ??
    neurons[0];
  return id === undefined ? null : neuronOf(app.doc.network, id);
}
