// Random weights, to start training from.

import { changeWeights, withBias } from "./edits.js";
import { isNeuron, lookUp, nodeOf } from "./network.js";
import { fanInOf } from "./trace.js";
import { wiresOf, wiringOf } from "./wiring.js";

/** @import { Network, Wire } from "./network.js" */

const WIDE = 50; // wires into one neuron

/**
 * Never 0, and with one digit, so that it can be worked by hand. Smaller where many wires
 * meet, so that their sum stays modest.
 * @param {number} fanIn @param {() => number} random
 */
export function randomWeight(fanIn, random) {
  const tenths = 1 + Math.floor(random() * 10);
  return (random() < 0.5 ? -tenths : tenths) / (fanIn > WIDE ? 100 : 10);
}

/**
 * @param {Network} network
 * @param {Wire[] | null} wires Null for all. Those into a locked neuron stay as they are.
 * @param {() => number} random
 */
export function randomise(network, wires, random) {
  const open = (wires ?? wiresOf(wiringOf(network))).filter(({ to }) => {
    const target = nodeOf(network, to);
    return isNeuron(target) && !target.locked;
  });
  const fanIns = new Map(network.neurons.map((neuron) => [neuron.id, fanInOf(neuron)]));
  const alike = Map.groupBy(open, ({ to }) => lookUp(fanIns, to) > WIDE);
  return [...alike].reduce(
    (changed, [wide, group]) =>
      changeWeights(changed, group, () => randomWeight(wide ? Infinity : 0, random)),
    network,
  );
}

/** Random weights and no biases, except in locked neurons. @param {Network} network @param {() => number} random */
export function untrained(network, random) {
  const neurons = network.neurons.map((neuron) => (neuron.locked ? neuron : withBias(neuron, 0)));
  return randomise({ ...network, neurons }, null, random);
}
