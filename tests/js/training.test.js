import assert from "node:assert/strict";
import { test } from "node:test";

import { setValues } from "../../static/js/document/edits.js";
import { writeNetwork } from "../../static/js/document/file.js";
import { Refusal } from "../../static/js/document/network.js";
import { openEditor, press, shownWeight, weighing } from "./editors.js";

const TURN_TIME = 70;

/** Each epoch adds 1 to the weight from a to or. */
function train({ network, progress, epochs }) {
  const epoch = (progress?.epoch ?? 0) + epochs;
  network.neurons[0].weights.a += epochs;
  return {
    network,
    progress: { epoch, position: 0, steps: epoch, optimiser_state: "" },
    loss: "cross-entropy",
    rows: [4, 0],
    examples: 4,
    training: { loss: 1 / epoch },
    test: { loss: 1, accuracy: 0.5 },
  };
}

async function trainingEditor(operation = train) {
  const app = await openEditor();
  app.backend.operations.train = operation;
  return app;
}

test("one epoch is one turn, and the next goes on from it", async () => {
  const app = await trainingEditor();
  for (let epoch = 0; epoch < 2; epoch += 1) {
    app.trainer.run(1);
    await app.clock.advance(1000);
  }
  const { activity, losses } = app.trainer.state;
  assert.deepEqual([shownWeight(app), activity], [3, "idle"]);
  assert.deepEqual(
    losses.map(({ epoch, training }) => [epoch, training]),
    [
      [1, 1],
      [2, 0.5],
    ],
  );
});

test("a run is one undo, and a turn that comes after a pause is dropped", async () => {
  const app = await trainingEditor();
  app.trainer.run();
  await app.clock.advance(2.5 * TURN_TIME); // turns of 1 and 2 epochs
  app.trainer.pause();
  await app.clock.advance(1000);
  assert.equal(shownWeight(app), 4);
  press(app, "undo");
  assert.deepEqual([shownWeight(app), app.doc.state.canUndo], [1, false]);
});

test("an edit to a weight ends the run and is kept", async () => {
  const app = await trainingEditor();
  app.trainer.run();
  await app.clock.advance(1.5 * TURN_TIME);
  app.doc.edit(weighing(-7));
  await app.clock.advance(1000);
  const { activity, losses } = app.trainer.state;
  assert.deepEqual([shownWeight(app), activity, losses], [-7, "idle", []]);
});

test("inputs and settings may change in a run", async () => {
  const app = await trainingEditor();
  app.trainer.run();
  await app.clock.advance(1.5 * TURN_TIME);
  app.doc.edit((old) => setValues(old, [["b", 1]]));
  app.trainer.configure({ rate: 0.25 });
  await app.clock.advance(2 * TURN_TIME);
  assert.equal(app.trainer.state.activity, "running");
  assert.equal(app.doc.network.values.get("b"), 1);
  assert.equal(app.backend.asked("train").at(-1).settings.rate, 0.25);
});

async function trainAnEpoch(app) {
  app.trainer.run(1);
  await app.clock.advance(1000);
}

function changeOr(app, fields) {
  app.doc.edit((old) => ({
    ...old,
    neurons: old.neurons.with(0, { ...old.neurons[0], ...fields }),
  }));
}

test("going back to the starting weights changes nothing but weights", async () => {
  const app = await trainingEditor();
  await trainAnEpoch(app);
  const fields = { label: "either", locked: true, activation: "sigmoid" };
  changeOr(app, fields);
  press(app, "addNeuron");
  app.trainer.backToStart();
  const { label, locked, activation } = app.doc.network.neurons[0];
  assert.deepEqual({ label, locked, activation }, fields);
  assert.deepEqual([shownWeight(app), app.doc.network.neurons.length], [1, 4]);
});

test("the starting weights are those before the first of several runs, across a rename", async () => {
  const app = await trainingEditor();
  await trainAnEpoch(app);
  changeOr(app, { label: "either" });
  await trainAnEpoch(app);
  app.trainer.backToStart();
  assert.equal(shownWeight(app), 1);
});

test("a weight set by hand makes a new start, and undo brings back the old one", async () => {
  const app = await trainingEditor();
  await trainAnEpoch(app);
  app.doc.edit(weighing(-7));
  await trainAnEpoch(app);
  app.trainer.backToStart();
  assert.equal(shownWeight(app), -7);
  for (let count = 0; count < 3; count += 1) press(app, "undo");
  assert.equal(shownWeight(app), 2);
  app.trainer.backToStart();
  assert.deepEqual([shownWeight(app), app.trainer.startingWeights.of(app.doc.network)], [1, null]);
});

test("a busy backend is asked again when it says, but not after a pause", async () => {
  let refusals = 2;
  const busy = { busy: true, wait: 0.5 };
  const app = await trainingEditor((request) => (refusals-- > 0 ? busy : train(request)));
  app.trainer.run(1);
  await app.clock.advance(900);
  assert.deepEqual([shownWeight(app), app.backend.asked("train").length], [1, 2]);
  await app.clock.advance(200);
  assert.equal(shownWeight(app), 2);

  refusals = Infinity;
  app.trainer.run(1);
  app.trainer.pause();
  await app.clock.advance(5000);
  assert.equal(app.backend.asked("train").length, 4);
});

test("a refusal stops the run and says why", async () => {
  const app = await trainingEditor(() => Promise.reject(new Refusal("It diverged.")));
  await app.trainer.run();
  const { activity, message } = app.trainer.state;
  assert.deepEqual([activity, message, shownWeight(app)], ["idle", "It diverged.", 1]);
});

test("the perceptron rule stops when it makes no mistake", async () => {
  const flawless = { loss: "mistakes", training: { loss: 0 } };
  const app = await trainingEditor((request) => ({ ...train(request), ...flawless }));
  app.trainer.run();
  await app.clock.advance(1000);
  assert.equal(app.backend.asked("train").length, 1);
  assert.match(app.trainer.state.message, /nothing left to change/);
});

test("one sample is played with the old weights, and ends on the new", async () => {
  const app = await openEditor();
  app.backend.operations.train_example = (request) => ({
    ...train({ ...request, epochs: 1 }),
    row: [1, 1],
    targets: { xor: 0 },
    predictions: { xor: 1 },
    loss_before: 1,
    loss_after: 0.5,
    deltas: { xor: 1 },
    output_gradients: {},
  });
  await app.trainer.trainOneSample();
  const playedWeight = () => shownWeight({ doc: app.player });
  assert.deepEqual([playedWeight(), shownWeight(app), app.doc.network.values.get("b")], [1, 2, 1]);
  press(app, "toEnd");
  assert.equal(playedWeight(), 2);
});

test("a learning curve leaves the network alone", async () => {
  const app = await trainingEditor();
  const { file } = app.doc;
  await app.trainer.measureLearningCurve(100);
  const sizes = app.trainer.state.learningCurve.map(([size]) => size);
  assert.deepEqual(sizes, [2, 5, 10, 20, 40, 70, 100]);
  assert.equal(app.doc.file, file);
});

async function tableEditor() {
  const app = await trainingEditor();
  app.backend.operations.validate = ({ search }) =>
    search
      ? { epochs: 5, l2: 0.02, note: "Chose 5 epochs." }
      : { search: { losses: [] }, done: 0.5 };
  app.doc.edit((old) => ({ ...old, data: { source: "table", stored: "ab" } }));
  return app;
}

test("a table's first run stops where validation says, and the next goes on", async () => {
  const app = await tableEditor();
  app.trainer.run();
  await app.clock.advance(2000);
  assert.deepEqual([shownWeight(app), app.trainer.state.activity], [6, "idle"]);
  assert.match(app.trainer.state.message, /Chose 5 epochs/);
  app.trainer.run();
  await app.clock.advance(3 * TURN_TIME);
  assert.ok(shownWeight(app) > 6);
  assert.equal(app.backend.asked("validate").length, 2);
  assert.deepEqual(
    new Set(app.backend.asked("train").map(({ settings }) => settings.l2)),
    new Set([0.02]),
  );
});

test("a penalty that the user has set is not chosen for them", async () => {
  const app = await tableEditor();
  app.trainer.configure({ l2: 0 });
  app.trainer.run();
  await app.clock.advance(2000);
  assert.equal(app.backend.asked("validate")[0].choose_l2, false);
  assert.equal(app.backend.asked("train")[0].settings.l2, 0);
});

test("a pause while validating trains nothing", async () => {
  const app = await tableEditor();
  const release = app.backend.hold("validate");
  app.trainer.run();
  await app.clock.advance(100);
  assert.equal(app.trainer.state.validating, 0);
  app.trainer.pause();
  await release();
  await app.clock.advance(2000);
  assert.deepEqual([shownWeight(app), app.trainer.state.validating], [1, null]);
});

test("the split comes with the weights, is sent back, is written safely, and goes with undo", async () => {
  const splits = { own: { seed: 0, test: 0.2, cuts: { 'say "when"': 0.25 } } };
  const app = await trainingEditor((request) =>
    train({ ...request, network: { ...request.network, splits } }),
  );
  await trainAnEpoch(app);
  await trainAnEpoch(app);
  assert.deepEqual(
    app.backend.asked("train").map(({ network }) => network.splits),
    [undefined, splits],
  );
  assert.deepEqual(JSON.parse(writeNetwork(app.doc.network)).splits, splits);
  press(app, "undo");
  press(app, "undo");
  assert.equal(app.doc.network.splits, undefined);
});
