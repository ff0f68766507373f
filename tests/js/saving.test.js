import assert from "node:assert/strict";
import { test } from "node:test";

import { Refusal } from "../../static/js/document/network.js";
import { XOR, openEditor, press, shownWeight, weighing } from "./editors.js";
import { FakeBackend, settle } from "./fakes.js";

const storedWeights = ({ saved }) =>
  [...saved.values()].map(({ network }) => network.neurons[0].weights.a);

test("a network joins the list at its first edit, and is saved once the backend says so", async () => {
  const { backend, doc, saver } = await openEditor();
  assert.deepEqual([saver.state.status, backend.saved.size], ["untouched", 0]);
  const release = backend.hold("save_network");
  doc.edit(weighing(3));
  await settle();
  assert.deepEqual([saver.state.status, backend.storage.length], ["saving", 1]);
  await release();
  assert.deepEqual([saver.state.status, backend.storage.length], ["saved", 0]);
  assert.deepEqual(storedWeights(backend), [3]);
});

test("edits made during a save go together in the next, on top of its revision", async () => {
  const { backend, doc } = await openEditor();
  const release = backend.hold("save_network");
  for (const weight of [2, 3, 4]) {
    doc.edit(weighing(weight));
    await settle();
  }
  await release();
  const sent = backend
    .asked("save_network")
    .map(({ revision, network }) => [revision, network.neurons[0].weights.a]);
  assert.deepEqual(sent, [
    [0, 2],
    [1, 4],
  ]);
});

test("a long gesture is saved now and then, and at its end", async () => {
  const { backend, clock, doc } = await openEditor();
  doc.adjust(weighing(2));
  await clock.advance(1000);
  assert.deepEqual(storedWeights(backend), []);
  await clock.advance(1000);
  assert.deepEqual(storedWeights(backend), [2]);
  doc.adjust(weighing(3));
  doc.finishGesture();
  await settle();
  assert.deepEqual(storedWeights(backend), [3]);
});

test("a failed save says why, and is tried again even after another network is opened", async () => {
  const app = await openEditor();
  const { backend, clock, saver } = app;
  backend.down = true;
  app.doc.edit(weighing(3));
  await settle();
  assert.deepEqual([saver.state.error, saver.atRisk], ["The server is not answering.", true]);
  press(app, "newEmpty");
  backend.down = false;
  await clock.advance(2000);
  assert.deepEqual([saver.state.error, storedWeights(backend)], [null, [3]]);
});

test("an undo is saved even if the edit's save was never confirmed", async () => {
  const app = await openEditor();
  const release = app.backend.hold("save_network");
  app.doc.edit(weighing(3));
  await settle();
  press(app, "undo");
  await release();
  assert.deepEqual([app.saver.state.status, storedWeights(app.backend)], ["saved", [1]]);
});

test("what a closed editor could not save is sent by the next", async () => {
  const { backend, doc } = await openEditor();
  backend.down = true;
  doc.edit(weighing(3));
  await settle();
  backend.down = false;
  assert.equal(shownWeight(await openEditor(backend)), 3);
  assert.equal(backend.storage.length, 0);
});

test("an entry as release 0.1.0 wrote it is recovered, and kept while it is refused", async () => {
  const backend = new FakeBackend(XOR);
  const network = { format: "neuronpad", version: 1, ...XOR, name: "Left behind" };
  const fields = { network, writer: "b2", sequence: 4, revision: 0 };
  backend.storage.setItem("neuronpad-unsaved:a1:b2", JSON.stringify(fields));
  const { save_network } = backend.operations;
  backend.operations.save_network = () => Promise.reject(new Refusal("The disk is full."));
  const [{ name, reason }] = (await openEditor(backend)).recovery.state.stuck;
  assert.deepEqual([name, reason], ["Left behind", "The disk is full."]);

  backend.operations.save_network = save_network;
  assert.equal((await openEditor(backend)).doc.file.name, "Left behind");
  const expected = { operation: "save_network", id: "a1", ...fields };
  assert.deepEqual(backend.asked("save_network").at(-1), expected);
});

test("without storage, an edit is at risk until it is saved", async () => {
  const backend = Object.assign(new FakeBackend(XOR), { storage: null });
  const { doc, saver } = await openEditor(backend);
  const release = backend.hold("save_network");
  doc.edit(weighing(3));
  await settle();
  assert.equal(saver.atRisk, true);
  await release();
  assert.equal(saver.atRisk, false);
});

test("a save that the backend forks goes on under its new id, and says so", async () => {
  const { backend, doc, notices, saver } = await openEditor();
  backend.operations.save_network = () => ({ id: "fork", revision: 1, base: null });
  doc.edit(weighing(3));
  await settle();
  assert.equal(saver.state.savedId, "fork");
  assert.match(notices.state.notice.text, /Both versions/);
});
