// Learning from a sequence, on the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { delayOf } from "../../static/js/document/delays.js";
import { fromJson, toJson } from "../../static/js/document/file.js";
import { withoutOwnData } from "../../static/js/document/privacy.js";
import { untrained } from "../../static/js/document/random-weights.js";
import { rowsOf } from "../../static/js/document/sequence.js";
import { makeNetworkFor } from "../../static/js/features/training/commands.js";
import { plainText } from "../../static/js/playback/sentences.js";
import { seeded } from "./networks.js";
import { checkEquations } from "./pencil.js";
import { World } from "./service.js";

/** y is 1, 0.5 and 0.25. */
function halving(own = {}) {
  const ticks = [{ inputs: { x: 1 } }, { expect: { y: 1 } }, { expect: { y: 0 } }];
  return {
    format: "neuronpad",
    version: 1,
    inputs: [{ id: "x" }],
    neurons: [{ id: "y", activation: "linear", bias: 0, weights: { x: 1 }, delayed: { y: 0.5 } }],
    cases: [{ name: "a pulse", ticks, ...own }],
    training: { rate: 0.1 },
  };
}

async function afterOneExample(open) {
  const world = new World();
  const app = await world.open();
  await open(app);
  await app.trainer.trainOneSample();
  app.player.pause();
  await world.idle();
  return { world, app };
}

const opening = (json) => (app) => app.doc.open(fromJson(json));

/** Each step's tick and sentence. */
async function readThrough(world, app) {
  const read = [];
  for (const index of app.tracer.frame.timeline.steps.keys()) {
    app.player.jumpTo(index);
    await world.idle();
    read.push([app.doc.network.tick + 1, plainText(app.tracer.sentence)]);
  }
  return read;
}

test("δ goes back tick by tick, and each weight moves once", async () => {
  const { world, app } = await afterOneExample(opening(halving()));
  const [forward, ...rest] = await readThrough(world, app);
  assert.match(forward[1], /3 ticks of a pulse, whose losses add up to (about )?0\.156/);
  const expected = [
    [3, /^At tick 3, y gives 0.25 and the target is 0, so its δ is .* = 0.25\./],
    [2, /^At tick 2, y gives 0.5 and the target is 1, so its own part of δ is .* = −0.5\./],
    [
      2,
      /from y at tick 3, 0.25 × 0.5 = 0.125; .* of 1, plus \(−0.5\) from its target, .* −0.375\./,
    ],
    [1, /from y at tick 2, \(−0.375\) × 0.5 = −0.1875; .* its own δ is −0.1875\./],
    [1, /\(−0.1875\) × 0 \+ \(−0.375\) × 1 \+ 0.25 × 0.5 = −0.25, so it becomes .* = 0.525\./],
    [3, /^The network has learnt from a pulse\./],
  ];
  assert.equal(rest.length, expected.length);
  expected.forEach(([tick, words], at) => {
    assert.equal(rest[at][0], tick);
    assert.match(rest[at][1], words);
  });
});

test("a delayed wire carries back the next tick's δ, and shows its own gradient", async () => {
  const { world, app } = await afterOneExample(opening(halving()));
  const loop = { from: delayOf("y"), to: "y" };
  app.player.scrub(3.4);
  await world.idle();
  const { signal, product } = app.tracer.frame.pulseOn(loop);
  assert.deepEqual([signal, product], [0.25, 0.125]);
  app.player.goToTick(1);
  assert.equal(app.tracer.frame.gradientOf(loop), -0.375);
  app.player.jumpTo(5);
  assert.equal(app.tracer.frame.gradientOf(loop), -0.25);
});

for (const source of ["echo", "wave"]) {
  test(`every sentence of learning from ${source} checks by pencil`, async () => {
    const { world, app } = await afterOneExample((one) => makeNetworkFor(one, { source }));
    app.player.setGrain("neuron");
    const read = await readThrough(world, app);
    const counts = read.map(([, sentence]) => checkEquations(sentence));
    // One for each of the ten ticks with a target, and one for each layer that moves.
    assert.ok(counts.reduce((a, b) => a + b) >= 12);
    assert.ok(read.every(([, sentence]) => !/NaN|undefined/.test(sentence)));
  });
}

test("undo and the starting weights bring back a delayed weight", async () => {
  const { app } = await afterOneExample(opening(halving()));
  const loop = () => toJson(app.doc.network).neurons[0].delayed.y;
  assert.equal(loop(), 0.525);
  app.trainer.backToStart();
  assert.equal(loop(), 0.5);
  app.doc.undo();
  assert.equal(loop(), 0.525);
  app.doc.undo();
  assert.equal(loop(), 0.5);
});

test("the ticks of a private case stay behind", async () => {
  const { app } = await afterOneExample(opening(halving({ from_data: true })));
  assert.deepEqual(rowsOf(app.doc.network), [[1], [0], [0]]);
  assert.ok(!rowsOf(withoutOwnData(app.doc.network)).flat().includes(1));
});

test("random delayed weights are smaller where many meet", () => {
  const ids = Array.from({ length: 18 }, (_, at) => `h${at}`);
  const delayed = Object.fromEntries(ids.map((id) => [id, 5]));
  const neurons = ids.map((id) => ({ id, activation: "tanh", weights: { x: 5 }, delayed }));
  const network = fromJson({ ...halving(), cases: [], neurons });
  const sizes = toJson(untrained(network, seeded(1))).neurons.flatMap((neuron) =>
    Object.values(neuron.delayed).map(Math.abs),
  );
  assert.deepEqual([Math.min(...sizes), Math.max(...sizes)], [0.1, 0.4]);
});
