// Random weights, to start training from.

import { isDelay } from "./delays.js";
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
  const { sourcesOf } = wiringOf(network);
  const delays = new Map([...sourcesOf].map(([id, all]) => [id, all.filter(isDelay).length]));
  const alike = Map.groupBy(open, ({ from, to }) => {
    if (lookUp(fanIns, to) > WIDE) return Infinity;
    return isDelay(from) ? lookUp(delays, to) : 0;
  });
  return [...alike].reduce(
    (changed, [count, group]) =>
      changeWeights(changed, group, () =>
        count > 0 && count < Infinity ? delayedWeight(count, random) : randomWeight(count, random),
      ),
    network,
  );
}

/**
 * Small enough that what goes round a loop does not grow from tick to tick.
 * @param {number} count Of the delayed wires into its neuron. @param {() => number} random
 */
function delayedWeight(count, random) {
  const largest = Math.min(9, Math.ceil(10 * Math.sqrt(2 / count)));
  const tenths = 1 + Math.floor(random() * largest);
  return (random() < 0.5 ? -tenths : tenths) / 10;
}

/** Random weights and no biases, except in locked neurons. @param {Network} network @param {() => number} random */
export function untrained(network, random) {
  const neurons = network.neurons.map((neuron) => (neuron.locked ? neuron : withBias(neuron, 0)));
  return randomise({ ...network, neurons }, null, random);
}
