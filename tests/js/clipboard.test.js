import assert from "node:assert/strict";
import { test } from "node:test";

import { replaceCase } from "../../static/js/document/cases.js";
import { connect, setActivation, setValues } from "../../static/js/document/edits.js";
import { fromJson, writeNetwork } from "../../static/js/document/file.js";
import { nodesOf, rowOf } from "../../static/js/document/network.js";
import { XOR, openEditor, press } from "./editors.js";
import { FakeBackend } from "./fakes.js";

const CASES = [
  { name: "one", inputs: { a: 1, b: 0 }, expect: { xor: 1, and: 0 } },
  { name: "both", inputs: { a: 1, b: 1 }, expect: { xor: 0, and: 1 } },
];
const open = (fields) =>
  openEditor(new FakeBackend({ ...XOR, outputs: ["xor", "and"], cases: CASES, ...fields }));
const fileOf = (app) => JSON.parse(writeNetwork(app.doc.network));
const idsOf = (app) => [...nodesOf(app.doc.network).keys()];

function cut(app, ...nodes) {
  app.selection.select({ nodes });
  app.clipboard.cut();
}

test("any nodes that are cut and pasted leave the file as it was", async () => {
  const app = await open();
  const [before, ids] = [writeNetwork(app.doc.network), idsOf(app)];
  for (let subset = 1; subset < 2 ** ids.length; subset += 1) {
    const chosen = ids.filter((_, place) => (subset >> place) & 1);
    cut(app, ...chosen);
    assert.equal(idsOf(app).length, ids.length - chosen.length);
    press(app, "paste");
    assert.equal(writeNetwork(app.doc.network), before, chosen.join());
    assert.deepEqual(app.selection.parts.nodes, chosen);
  }
});

test("a node added after a cut takes neither the id, the wires nor the place", async () => {
  const app = await open();
  press(app, "addNeuron");
  app.doc.edit((network) => connect(connect(network, ["a"], ["n1"]), ["n1"], ["xor"]));
  cut(app, "n1");
  press(app, "addNeuron");
  press(app, "paste");
  const [xor, n1, n2] = fileOf(app).neurons.slice(2);
  assert.deepEqual(xor.weights, { or: 1, and: -1, n1: 1 });
  assert.deepEqual([n1.id, n1.weights, n2.id, n2.weights], ["n1", { a: 1 }, "n2", {}]);
  assert.notDeepEqual([n1.x, n1.y], [n2.x, n2.y]);
});

test("each case gets its own values back, however the cases were edited", async () => {
  const app = await open();
  cut(app, "b", "xor");
  app.doc.edit((network) => replaceCase(network, 0, null));
  app.doc.edit((network) => replaceCase(network, 0, { ...network.cases[0], name: "one" }));
  app.doc.edit((network) => ({ ...network, cases: [...network.cases, { name: "both" }] }));
  press(app, "paste");
  assert.deepEqual(fileOf(app).cases, [{ ...CASES[1], name: "one" }, { name: "both" }]);
});

test("a neuron returns without its wires to what has gone since", async () => {
  const app = await open();
  cut(app, "or");
  app.selection.select({ nodes: ["a", "xor"] });
  press(app, "delete");
  press(app, "paste");
  assert.deepEqual(idsOf(app), ["b", "or", "and"]);
  assert.deepEqual(fileOf(app).neurons[0].weights, { b: 1 });
});

test("a paste that would break a rule of wiring is refused, and can be tried again", async () => {
  const neurons = [
    ["p", "a"],
    ["q", "p"],
    ["r", "q"],
  ].map(([id, from]) => ({ id, activation: "step", weights: { [from]: 1 } }));
  const app = await open({ neurons, outputs: undefined, cases: undefined });
  const before = fileOf(app);
  cut(app, "q");
  for (const [edit, reason] of [
    [(network) => connect(network, ["r"], ["p"]), /close a loop/],
    [(network) => setActivation(network, ["p"], "softmax"), /p is a softmax/],
  ]) {
    app.doc.edit(edit);
    press(app, "paste");
    assert.match(app.notices.state.notice.text, reason);
    press(app, "undo");
  }
  press(app, "paste");
  assert.deepEqual(fileOf(app), before);
});

test("a second paste, or one after the cut is undone, makes a copy", async () => {
  const app = await open();
  cut(app, "or");
  press(app, "undo");
  press(app, "paste");
  press(app, "paste");
  assert.deepEqual(idsOf(app), ["a", "b", "or", "and", "xor", "or2", "or3"]);
});

test("a category that returns is off if another has been turned on", async () => {
  const inputs = ["a", "b"].map((id) => ({ id, column: "c", equals: id, value: +(id === "a") }));
  const app = await open({ inputs });
  cut(app, "a");
  app.doc.edit((network) => setValues(network, [["b", 1]]));
  press(app, "paste");
  assert.deepEqual(rowOf(app.doc.network), [0, 1]);
});

test("a value from the user's own data is not pasted into another network", async () => {
  const app = await open({
    inputs: [{ id: "a", value: 7351 }, { id: "b" }],
    values_from_data: true,
  });
  cut(app, "a");
  press(app, "newEmpty");
  press(app, "paste");
  assert.deepEqual(rowOf(app.doc.network), [0]);
});

test("a cut is still a move once its network has been opened again", async () => {
  const app = await open();
  const before = fileOf(app);
  cut(app, "a", "xor");
  const left = fileOf(app);
  const [file, surroundings] = [
    app.clipboard.state.copied.text,
    app.clipboard.surroundingsText(),
  ].map((text) => fromJson(JSON.parse(text)));
  app.doc.open(fromJson(left));
  press(app, "paste");
  assert.deepEqual(fileOf(app), before);

  const reloaded = await openEditor(new FakeBackend(left));
  reloaded.clipboard.pasteNetwork(file, surroundings);
  assert.deepEqual(fileOf(reloaded), before);

  const other = await openEditor(new FakeBackend({ ...left, name: "Another" }));
  other.clipboard.pasteNetwork(file, surroundings);
  assert.deepEqual(fileOf(other).cases, left.cases);
});
