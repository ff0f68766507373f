import assert from "node:assert/strict";
import { test } from "node:test";

import { setValues } from "../../static/js/document/edits.js";
import { parseNumber } from "../../static/js/document/numbers.js";
import { openLayered } from "../../static/js/state/commands.js";
import { XOR, openEditor, press, shownWeight, weighing } from "./editors.js";
import { FakeBackend } from "./fakes.js";

const weightField = (app) => ({
  original: "1",
  commit: (text) => app.doc.edit(weighing(parseNumber(text))),
});

test("drawing can neither write nor ask", async () => {
  const app = await openEditor();
  assert.throws(() => app.store.drawing(() => app.selection.clear()), /must not write/);
  assert.throws(() => app.store.drawing(() => app.client.ask("site")), /must not send/);
});

test("typed text lands on what its first key began to edit", async () => {
  const app = await openEditor();
  const control = {};
  app.fields.type(control, weightField(app), "0");
  app.fields.type(control, { original: "", commit: assert.fail }, "0.75");
  assert.ok(app.fields.commit());
  assert.equal(shownWeight(app), 0.75);
});

test("text that is refused stays pending, and never reaches the next network", async () => {
  const app = await openEditor();
  const control = {};
  app.fields.type(control, weightField(app), "abc");
  assert.deepEqual([app.fields.commit(), app.fields.textIn(control)], [false, "abc"]);
  press(app, "newEmpty");
  assert.equal(app.fields.textIn(control), null);
});

test("nothing is built past the backend's limits", async () => {
  const backend = new FakeBackend(XOR);
  backend.operations.site = () => ({ limits: { neurons: 3 } });
  const app = await openEditor(backend);
  press(app, "addNeuron");
  assert.equal(app.notices.state.notice.text, "That would make 4 neurons; the limit is 3.");
  assert.throws(() => openLayered(app, [2, 4, 1], ["step"]), /5 neurons; the limit is 3/);
  assert.equal(app.doc.network.neurons.length, 3);
});

test("presenting turns off what edits", async () => {
  const app = await openEditor();
  press(app, "present");
  assert.throws(() => press(app, "addNeuron"), /disabled/);
  assert.throws(() => press(app, "tidy"), /disabled/);
  press(app, "stepForward");
  assert.equal(app.tracer.frame.step.kind, "inputs");
});

test("an answer is asked for only while it shows, and when what it depends on changes", async () => {
  const app = await openEditor();
  const { backend, clock, doc, shell } = app;
  backend.operations.cases = () => ({ outcomes: [{ outputs: {}, passes: true }] });
  const timesAskedAfter = async (act) => {
    act();
    await clock.advance(100);
    return backend.asked("cases").length;
  };
  assert.equal(await timesAskedAfter(() => doc.edit((old) => ({ ...old, cases: [{}] }))), 0);
  assert.equal(await timesAskedAfter(() => shell.openTab("check")), 1);
  assert.equal(await timesAskedAfter(() => doc.edit((old) => setValues(old, [["b", 1]]))), 1);
  assert.equal(await timesAskedAfter(() => doc.edit(weighing(2))), 2);
  assert.equal(app.exercises.outcomes[0].passes, true);
});
