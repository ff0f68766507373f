// The separate routes through a network, which share no hidden neuron.

import { memo } from "../../document/memo.js";
import { lookUp } from "../../document/network.js";

/** @import { Wiring } from "../../document/wiring.js" */

const MAX_CHAINS = 3;

/**
 * Each chain's neurons, with the outputs that it feeds last. A network is one chain unless it has a
 * few, of which some are deep: the neurons of a lone hidden layer share nothing either.
 */
export const chainsOf = memo(
  /** @type {(wiring: Wiring) => string[][]} */
  ({ layers, layerOf, sourcesOf, targetsOf, outputs }) => {
    const neurons = layers.slice(1).flatMap(({ ids }) => ids);
    const isOutput = new Set(outputs);
    const unvisited = new Set(neurons.filter((id) => !isOutput.has(id)));
    const chains = [];
    let deep = false;
    for (const first of unvisited) {
      unvisited.delete(first);
      const hidden = [first];
      const fed = new Set();
      for (const id of hidden) {
        for (const next of [...lookUp(sourcesOf, id), ...lookUp(targetsOf, id)]) {
          if (unvisited.delete(next)) hidden.push(next);
          else if (isOutput.has(next)) fed.add(next);
        }
      }
      if (fed.size === 0) continue;
      deep ||= hidden.some((id) => layerOf.get(id) !== layerOf.get(first));
      chains.push([...hidden, ...fed]);
    }
    return deep && chains.length > 1 && chains.length <= MAX_CHAINS ? chains : [neurons];
  },
);
