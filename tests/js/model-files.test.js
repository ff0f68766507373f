import assert from "node:assert/strict";
import { test } from "node:test";

import { MissingFile } from "../../static/js/backend/interface.js";
import { dropFiles } from "../../static/js/incoming.js";
import { XOR, openEditor } from "./editors.js";

/** An editor that has been given a model, which opens when `suffices` of the other files' names. */
async function waitingEditor(suffices) {
  const app = await openEditor();
  const call = app.backend.call.bind(app.backend);
  app.backend.call = async (operation, request) => {
    if (operation !== "read_file") return call(operation, request);
    if (!suffices(request.beside.map(({ name }) => name)))
      throw new MissingFile("Some are missing.");
    return { network: { ...XOR, name: "Model" } };
  };
  const drop = (...names) =>
    dropFiles(
      app,
      names.map((name) => new File(["."], name)),
    );
  await drop("m.onnx", "a.data");
  const outcome = () => [app.doc.network.name, app.shell.showsDialog("weights")];
  return { drop, outcome };
}

const allThree = (names) => names.toSorted().join() === "a.data,b.data,c.data";

test("a model's files add up, drop after drop", async () => {
  const { drop, outcome } = await waitingEditor(allThree);
  await drop("b.data");
  await drop("b.data");
  assert.deepEqual(outcome(), ["XOR", true]);
  await drop("c.data");
  assert.deepEqual(outcome(), ["Model", false]);
});

test("a drop need not wait for the one before", async () => {
  const { drop, outcome } = await waitingEditor(allThree);
  await Promise.all([drop("b.data"), drop("c.data")]);
  assert.deepEqual(outcome(), ["Model", false]);
});

test("a wrong file does not keep a renamed one from being taken", async () => {
  const { drop, outcome } = await waitingEditor((names) => names.join() === "renamed.bin");
  await drop("renamed.bin");
  assert.deepEqual(outcome(), ["Model", false]);
});

test("another model starts afresh", async () => {
  const { drop, outcome } = await waitingEditor(allThree);
  await drop("other.onnx", "b.data");
  await drop("c.data");
  assert.deepEqual(outcome(), ["XOR", true]);
});
