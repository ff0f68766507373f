import assert from "node:assert/strict";
import { test } from "node:test";

import { randomise } from "../../static/js/document/random-weights.js";
import { parseSizes } from "../../static/js/layout/build.js";
import { addCopies } from "../../static/js/layout/copies.js";
import { changeNeurons, changeWeights, remove } from "../../static/js/document/edits.js";
import { writeNetwork } from "../../static/js/document/file.js";
import { wiringOf } from "../../static/js/document/wiring.js";

import { network, seeded } from "./networks.js";

const chain = () => network("a", { p: { a: 2 }, q: { p: 3 }, r: { q: 4 } });
const weightsOf = ({ neurons }) => neurons.map(({ weights }) => Object.fromEntries(weights));

test("an edit shares all that it does not change", () => {
  const before = chain();
  const after = changeWeights(before, [{ from: "p", to: "q" }], () => 9);
  assert.deepEqual(weightsOf(after), [{ a: 2 }, { p: 9 }, { q: 4 }]);
  assert.equal(after.neurons[0], before.neurons[0]);
  assert.equal(wiringOf(after), wiringOf(before));
});

test("a removed node is mentioned nowhere", () => {
  const fields = { outputs: ["gone", "y"], cases: [{ expect: { gone: 1, y: 0 } }] };
  const before = network("a", { gone: { a: 1 }, y: { gone: 1 } }, fields);
  assert.doesNotMatch(writeNetwork(remove(before, { nodes: ["gone"], wires: [] })), /gone/);
});

test("copies are wired to one another, and fed like their originals", () => {
  const before = chain();
  assert.deepEqual(weightsOf(addCopies(before, before, ["p", "q"], true)).slice(3), [
    { a: 2 },
    { p2: 3 },
  ]);
});

test("randomising leaves a locked neuron alone", () => {
  const locked = changeNeurons(chain(), ["q"], (neuron) => ({ ...neuron, locked: true }));
  const [p, q] = weightsOf(randomise(locked, null, seeded(1)));
  assert.ok(Math.abs(p.a) <= 1);
  assert.deepEqual(q, { p: 3 });
});

test("sizes take any usual separator", () => {
  for (const text of ["3-4-1", " 3 – 4 – 1 ", "3,4,1", "3 4 1", "3x4x1", "3 -> 4 -> 1"]) {
    assert.deepEqual(parseSizes(text), [3, 4, 1]);
  }
  for (const text of ["3", "3-0-1", "3.5-1", ""]) assert.throws(() => parseSizes(text), /3-4-4-1/);
});
