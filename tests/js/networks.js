// Networks for tests.

import { fromJson } from "../../static/js/document/file.js";
import { withPositions } from "../../static/js/layout/tidy.js";

/** From input ids between spaces, and each neuron's weights by its id. */
export function network(inputs, weightsById, fields = {}) {
  return withPositions(
    fromJson({
      inputs: inputs.split(" ").map((id) => ({ id })),
      neurons: Object.entries(weightsById).map(([id, weights]) => ({
        id,
        activation: "step",
        weights,
      })),
      ...fields,
    }),
  );
}

export function seeded(seed) {
  return () => (seed = (seed * 48271 + 11) % 2147483647) / 2147483647;
}

/** Sparse, with wires that skip layers. */
export function randomNetwork(random) {
  const ids = ["a", "b", "c"];
  const neurons = {};
  for (let count = 3 + random() * 9; count > 0; count -= 1) {
    const id = `n${ids.length}`;
    neurons[id] = Object.fromEntries(ids.filter(() => random() < 0.3).map((from) => [from, 1]));
    ids.push(id);
  }
  return network("a b c", neurons);
}
