import assert from "node:assert/strict";
import { test } from "node:test";

import { delayOf } from "../../static/js/document/delays.js";
import { connect, remove, setDelayed } from "../../static/js/document/edits.js";
import { fromJson, toJson, writeNetwork } from "../../static/js/document/file.js";
import { hasLoop, wiringOf } from "../../static/js/document/wiring.js";
import { boxOf } from "../../static/js/layout/bodies.js";
import { ACTUAL_SIZE } from "../../static/js/layout/camera.js";
import { addCopies } from "../../static/js/layout/copies.js";
import { contains, grow } from "../../static/js/layout/geometry.js";
import { growLayer } from "../../static/js/layout/layer-size.js";
import { putBack } from "../../static/js/layout/moves.js";
import { samplesOf } from "../../static/js/layout/routes.js";
import { sceneOf } from "../../static/js/layout/scene.js";
import { tidy, withPositions } from "../../static/js/layout/tidy.js";

import { network, randomNetwork, seeded } from "./networks.js";

const chain = () => network("a", { p: { a: 2 }, q: { p: 3 }, r: { q: 4 } });
const fileOf = (one) => JSON.parse(writeNetwork(one));
const wiresIn = (one) =>
  Object.fromEntries(fileOf(one).neurons.map((n) => [n.id, [n.weights, n.delayed]]));

const ADDER = {
  format: "neuronpad",
  version: 1,
  inputs: [{ id: "a" }, { id: "b" }],
  neurons: [
    { id: "carry", activation: "step", initial: 1, weights: { a: 1 }, delayed: { carry: 1 } },
    { id: "bit", activation: "step", weights: { carry: -2 }, delayed: { a: 3, carry: 1 } },
    { id: "only", activation: "step", delayed: { bit: 1 } },
    { id: "none", activation: "step", delayed: {} },
  ],
  sequence: [{ a: 1 }, { a: 0, b: 1 }],
  cases: [{ ticks: [{ inputs: { a: 1 } }, { inputs: { b: 1 }, expect: { bit: 1 } }] }],
};
const adder = () => withPositions(fromJson(ADDER));

test("a file with loops is saved and sent as it was read", () => {
  assert.deepEqual(fileOf(fromJson(ADDER)), ADDER);
  assert.deepEqual(JSON.parse(JSON.stringify(toJson(fromJson(ADDER)))), ADDER);
});

test("only a wire that would close a loop is delayed, and it moves no layer", () => {
  const looped = connect(chain(), ["a", "q", "r"], ["q"]);
  assert.deepEqual(wiresIn(looped).q, [
    { a: 1, p: 3 },
    { q: 1, r: 1 },
  ]);
  assert.deepEqual(wiringOf(looped).layers, wiringOf(chain()).layers);
  assert.deepEqual(wiringOf(looped).outputs, ["r"]);
});

test("no choice of sources and targets makes a loop without a delay", () => {
  const random = seeded(3);
  for (let round = 0; round < 100; round += 1) {
    const before = randomNetwork(random);
    const some = () => before.neurons.map(({ id }) => id).filter(() => random() < 0.4);
    assert.ok(!hasLoop(connect(before, some(), some())));
  }
});

test("a wire keeps its weight when it is delayed, and comes back only if no loop results", () => {
  const delayed = setDelayed(chain(), [{ from: "p", to: "q" }], true);
  const wire = { from: delayOf("p"), to: "q" };
  assert.deepEqual(wiresIn(delayed).q, [{}, { p: 3 }]);
  assert.deepEqual(wiresIn(setDelayed(delayed, [wire], false)), wiresIn(chain()));
  assert.throws(() => setDelayed(connect(delayed, ["r"], ["p"]), [wire], false), /no delay/);
  assert.throws(() => setDelayed(connect(delayed, ["p"], ["q"]), [wire], false), /already wired/);
});

test("a copy loops to itself, and keeps the delayed wires that feed it", () => {
  const copied = wiresIn(addCopies(adder(), adder(), ["carry", "only"], true));
  assert.deepEqual(copied.carry2, [{ a: 1 }, { carry2: 1 }]);
  assert.deepEqual(copied.only2, [{}, { bit: 1 }]);
});

test("what is cut leaves no mention, and returns with its delayed wires and its ticks", () => {
  for (const id of ["a", "carry", "bit"]) {
    const before = adder();
    const cut = remove(before, { nodes: [id], wires: [] });
    assert.ok(!writeNetwork(cut).includes(`"${id}"`));
    const [now, was] = [putBack(cut, before, [id]), before].map(fileOf);
    assert.deepEqual(
      now.neurons.map(({ delayed }) => delayed),
      was.neurons.map(({ delayed }) => delayed),
    );
    assert.deepEqual([now.sequence, now.cases], [was.sequence, was.cases]);
  }
});

test("a layer that is wired to itself stays so as it grows", () => {
  const before = connect(network("a", { h1: { a: 1 }, y: { h1: 1 } }), ["h1"], ["h1"]);
  const wires = wiresIn(growLayer(before, { layer: 1, ids: ["h1"] }, seeded(1)));
  assert.deepEqual(wires.h1[1], { h1: 1, h2: 0 });
  assert.deepEqual(Object.keys(wires.h2[1]), ["h1", "h2"]);
});

test("in a tidy network a delayed wire and its box keep clear of every node", () => {
  const random = seeded(5);
  for (let round = 0; round < 60; round += 1) {
    const plain = randomNetwork(random);
    const [from, to] = [0, 1].map(
      () => plain.neurons[Math.floor(random() * plain.neurons.length)].id,
    );
    const scene = sceneOf(tidy(connect(plain, [delayOf(from)], [to])), ACTUAL_SIZE, null, null);
    const [{ feed, body }] = scene.loops.boxes;
    const { path } = scene.wires.find((wire) => wire.from === delayOf(from));
    const points = [body, ...samplesOf(feed).points, ...samplesOf(path).points];
    const crossed = scene.nodes.filter((id) =>
      points.some((point) => contains(grow(boxOf(scene.bodies.of(id)), -12), point)),
    );
    assert.deepEqual(crossed, [], `${from} → ${to} in round ${round}`);
  }
});
