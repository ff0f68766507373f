import assert from "node:assert/strict";
import { test } from "node:test";

import { rowOfCase, slotOf } from "../../static/js/document/cases.js";
import { setLabel, setRow } from "../../static/js/document/edits.js";
import { addFeature, offeredFeatures } from "../../static/js/document/features.js";
import { fromJson } from "../../static/js/document/file.js";
import { rowOf } from "../../static/js/document/network.js";

const PLAIN = fromJson({
  inputs: [
    { id: "x1", value: 0.5 },
    { id: "x2", value: -2 },
  ],
  neurons: [
    { id: "a", activation: "tanh", weights: { x1: 1 } },
    { id: "b", activation: "tanh", weights: { x2: 1 } },
    { id: "c", activation: "tanh", locked: true, weights: { x1: 1 } },
  ],
});
const labelsOf = (inputs) => inputs.map(({ id, label }) => label ?? id);
const withFeature = (network, label) =>
  addFeature(
    network,
    offeredFeatures(network).find((one) => one.label === label),
    () => 0.75,
  );

test("two inputs offer seven features, one offers three, and three offer none", () => {
  const offered = (inputs) => labelsOf(offeredFeatures(fromJson({ inputs, neurons: [] })));
  const seven = ["x₁²", "x₂²", "x₁x₂", "sin x₁", "sin x₂", "cos x₁", "cos x₂"];
  assert.deepEqual(offered(PLAIN.inputs), seven);
  assert.deepEqual(offered([{ id: "x", label: "my age" }]), [
    "(my age)²",
    "sin(my age)",
    "cos(my age)",
  ]);
  assert.deepEqual(offered([{ id: "a" }, { id: "b" }, { id: "c" }]), []);
  assert.deepEqual(offered([{ id: "picture", shape: [2] }]), []);
  assert.deepEqual(offered(["a", "b"].map((id) => ({ id, switch: true }))), ["ab"]);
});

test("a feature is wired to the unlocked neurons that its sources feed, and is offered no more", () => {
  const network = withFeature(withFeature(PLAIN, "x₁²"), "x₁x₂");
  assert.deepEqual(
    network.neurons.map(({ weights }) => Object.fromEntries(weights)),
    [{ x1: 1, square_x1: 0.8, x1_times_x2: 0.8 }, { x2: 1, x1_times_x2: 0.8 }, { x1: 1 }],
  );
  assert.equal(offeredFeatures(network).length, 5);
  assert.throws(() => addFeature(network, offeredFeatures(PLAIN)[0], Math.random), /already/);
});

test("what is offered stays the same list while weights change, and takes no used id", () => {
  const trained = { ...PLAIN, neurons: PLAIN.neurons.map((one) => ({ ...one, bias: 1 })) };
  assert.equal(offeredFeatures(trained), offeredFeatures(PLAIN));
  const taken = { ...PLAIN, retired: new Set(["square_x1"]) };
  assert.equal(offeredFeatures(taken)[0].id, "square_x1_2");
});

test("a feature takes no place in a row, wherever it stands", () => {
  const [x1, x2, square] = withFeature(PLAIN, "x₁²").inputs;
  const network = { ...PLAIN, inputs: [square, x1, x2] };
  assert.deepEqual(rowOf(network), [0.5, -2]);
  assert.deepEqual(rowOfCase(network, { inputs: new Map([["x2", 3]]) }), [0, 3]);
  assert.equal(slotOf(network, "x2"), 1);
  assert.deepEqual(Object.fromEntries(setRow(network, [7, 8]).values), { x1: 7, x2: 8 });
});

test("a feature's label follows its source's, unless the user has named it", () => {
  const network = setLabel(withFeature(withFeature(PLAIN, "x₁²"), "x₁x₂"), "square_x1", "area");
  const renamed = setLabel(network, "x1", "width");
  assert.deepEqual(labelsOf(renamed.inputs), ["width", "x2", "area", "width × x2"]);
});
