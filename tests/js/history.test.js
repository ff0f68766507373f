import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../../static/js/document/edits.js";
import { History } from "../../static/js/state/history.js";
import { openEditor, press, shownWeight, weighing } from "./editors.js";

function historyOf(...snapshots) {
  const history = new History();
  for (const snapshot of snapshots) {
    history.record(snapshot);
    history.finish();
  }
  return history;
}

test("undo and redo retrace each other, and a new change ends redo", () => {
  const history = historyOf("a", "b");
  assert.deepEqual([history.undo("c"), history.undo("b"), history.undo("a")], ["b", "a", null]);
  assert.equal(history.redo("a"), "b");
  history.record("b");
  history.finish();
  assert.equal(history.canRedo, false);
});

test("only the last thousand changes are kept", () => {
  const history = historyOf(...Array(1005).keys());
  const undone = Array.from({ length: 1001 }, () => history.undo("now"));
  assert.deepEqual([undone[0], undone[999], undone[1000]], [1004, 5, null]);
});

test("a run is one entry across interruptions, and cannot be cancelled", () => {
  const history = new History();
  const run = Symbol();
  history.record("start", run);
  history.finish();
  history.record("middle", run);
  assert.equal(history.cancel(), null);
  assert.deepEqual([history.undo("end"), history.canUndo], ["start", false]);
});

test("a gesture is one undo, and a refused edit is none", async () => {
  const app = await openEditor();
  for (const weight of [5, 6, 7]) app.doc.adjust(weighing(weight));
  app.doc.finishGesture();
  assert.ok(!app.doc.edit((old) => connect(old, ["xor"], ["a"])));
  assert.match(app.notices.state.notice.text, /into an input/);
  press(app, "undo");
  assert.deepEqual([shownWeight(app), app.doc.state.canUndo], [1, false]);
  press(app, "redo");
  assert.equal(shownWeight(app), 7);
});

test("a cancelled gesture leaves the document and redo as they were", async () => {
  const app = await openEditor();
  app.doc.edit(weighing(2));
  press(app, "undo");
  const { file } = app.doc;
  app.doc.adjust(weighing(9));
  app.doc.cancelGesture();
  assert.equal(app.doc.file, file);
  press(app, "redo");
  assert.equal(shownWeight(app), 2);
});

test("undo brings back what was selected, and a network that was replaced", async () => {
  const app = await openEditor();
  const { file, key } = app.doc;
  app.selection.select({ nodes: ["and"] });
  press(app, "delete");
  assert.deepEqual(app.selection.parts.nodes, []);
  press(app, "newEmpty");
  press(app, "undo");
  press(app, "undo");
  assert.equal(app.doc.file, file);
  assert.deepEqual([app.doc.key, app.selection.parts.nodes], [key, ["and"]]);
});
