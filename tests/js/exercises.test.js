import assert from "node:assert/strict";
import { test } from "node:test";

import { Unavailable } from "../../static/js/backend/interface.js";
import {
  changeNeurons,
  flipSwitch,
  remove,
  setLabel,
  withBias,
} from "../../static/js/document/edits.js";
import { makeExercise, reviseExercise } from "../../static/js/document/exercise.js";
import { fromJson, toJson } from "../../static/js/document/file.js";
import { Refusal } from "../../static/js/document/network.js";
import { backToStart, withoutTask } from "../../static/js/document/start.js";
import { marksCsv } from "../../static/js/features/exercises/marking.js";
import { dropFiles } from "../../static/js/incoming.js";
import { layeredNetwork } from "../../static/js/layout/build.js";
import { openNetwork } from "../../static/js/state/commands.js";
import { XOR, openEditor, press, shownWeight, weighing } from "./editors.js";
import { FakeBackend, settle } from "./fakes.js";
import { seeded } from "./networks.js";
import { World } from "./service.js";

const CASES = [{ name: "one", inputs: { a: 1 }, expect: { xor: 1 } }];
const EXERCISE = { ...XOR, task: "Make XOR.", notes: "A hint.", cases: CASES };
const ATTEMPT = 7.125;

/** A file's mark is the number that it holds. */
function backendFor(network) {
  const backend = new FakeBackend(network);
  Object.assign(backend.operations, {
    cases: () => ({ outcomes: [{ outputs: {}, passes: false }] }),
    examples: () => [],
    mark: ({ file }) => ({ passed: Number(atob(file)), total: 4, failed: [], problem: null }),
  });
  return backend;
}

async function openAsAuthor() {
  const revised = reviseExercise(fromJson(EXERCISE), { task: "Make XOR.", startsHere: false });
  return openEditor(backendFor(toJson(revised)));
}

async function downloaded(app) {
  press(app, "download");
  return JSON.parse(await app.downloads.at(-1).blob.text());
}

const weightIn = ({ neurons }) => neurons[0].weights.a;
const file = (name, passed) => new File([String(passed)], name);
const marks = ({ marking }) => marking.rows.map((row) => `${row.label} ${row.mark?.passed}`);

test("an exercise holds nothing of the solution or of its author's data", () => {
  const solution = fromJson({
    ...XOR,
    inputs: [{ id: "a", value: 73.125 }, { id: "b" }],
    notes: "OR, but not AND",
    cases: CASES,
    data: { source: "own", rows: [[73.125, 0, 1]] },
    values_from_data: true,
  });
  const made = makeExercise(weighing(ATTEMPT)(solution), {
    task: "t",
    wired: true,
    locked: new Set(),
  });
  assert.doesNotMatch(JSON.stringify(toJson(made)), /73\.125|7\.125|"or"|AND/);
});

test("an author hands out the start, after attempts, a reload and an undo", async () => {
  const first = await openAsAuthor();
  const handOut = await downloaded(first);
  first.doc.edit(weighing(ATTEMPT));
  first.doc.edit((old) => ({ ...setLabel(flipSwitch(old, "b"), "or", "mine"), notes: "Solution" }));
  await settle();
  const reloaded = await openEditor(first.backend);
  assert.equal(shownWeight(reloaded), ATTEMPT);
  assert.deepEqual(await downloaded(reloaded), handOut);

  first.doc.edit(withoutTask);
  first.doc.undo();
  assert.deepEqual(await downloaded(first), handOut);
  assert.deepEqual([handOut.start, handOut.role, handOut.notes], [undefined, undefined, "A hint."]);
});

test("a large exercise, which is saved as changes, keeps its start on the real service", async () => {
  const large = layeredNetwork([50, 50, 1], ["relu"], seeded(1));
  const cases = [{ expect: new Map([[large.neurons.at(-1).id, 1]]) }];
  const world = new World();
  const first = await world.open();
  openNetwork(
    first,
    makeExercise({ ...large, cases }, { task: "t", wired: true, locked: new Set() }),
  );
  await world.idle();
  const handOut = await downloaded(first);
  first.doc.edit((old) => changeNeurons(old, [old.neurons[0].id], (one) => withBias(one, ATTEMPT)));
  await world.idle();
  const reloaded = await world.reload(first);
  assert.equal(reloaded.doc.file.neurons[0].bias, ATTEMPT);
  assert.deepEqual(await downloaded(reloaded), handOut);
});

test("a student hands in the work, and can start again even after a reload", async () => {
  const first = await openEditor(backendFor(EXERCISE));
  first.doc.edit(weighing(2));
  first.doc.edit(weighing(ATTEMPT));
  await settle();
  const app = await openEditor(first.backend);
  const handIn = await downloaded(app);
  assert.deepEqual(
    [weightIn(handIn), weightIn(handIn.start), handIn.role],
    [ATTEMPT, 1, undefined],
  );

  app.doc.edit(backToStart);
  assert.equal(shownWeight(app), 1);
  app.doc.undo();
  assert.equal(shownWeight(app), ATTEMPT);
});

test("the author can change the task alone, or make a hint part of the start", async () => {
  const app = await openAsAuthor();
  app.doc.edit(weighing(ATTEMPT));
  app.doc.edit((old) => reviseExercise(old, { task: "New.", startsHere: false }));
  const reworded = await downloaded(app);
  assert.deepEqual([reworded.task, weightIn(reworded), shownWeight(app)], ["New.", 1, ATTEMPT]);

  app.doc.edit((old) => reviseExercise(old, { task: "New.", startsHere: true }));
  assert.equal(weightIn(await downloaded(app)), ATTEMPT);
  app.doc.undo();
  assert.equal(weightIn(await downloaded(app)), 1);
  assert.throws(
    () => reviseExercise(app.doc.network, { task: "t", budget: 2 }),
    /over that budget/,
  );
});

test("what a student copies is theirs to change, and the cases stay as they were", async () => {
  const neurons = XOR.neurons.map((one) => ({ ...one, locked: one.id === "or" || undefined }));
  const app = await openEditor(backendFor({ ...EXERCISE, neurons }));
  const { cases } = app.doc.network;
  app.selection.select({ nodes: ["a", "or"] });
  press(app, "duplicate");
  assert.equal(app.doc.network.cases, cases);
  assert.ok(app.doc.edit((old) => remove(old, app.selection.parts)));
  for (const id of ["b", "or"]) {
    assert.ok(!app.doc.edit((old) => remove(old, { nodes: [id], wires: [] })));
  }
});

test("one file that is dropped on Check is marked by the start, and replaces nothing", async () => {
  const app = await openEditor(backendFor(EXERCISE));
  app.doc.edit(weighing(ATTEMPT));
  const { file: exercise } = app.doc;
  app.shell.openTab("check");
  await dropFiles(app, [file("ann", 4)], true);
  await dropFiles(app, [file("bob", 2)], false);
  assert.deepEqual(marks(app), ["ann 4", "bob 2"]);
  assert.equal(app.doc.file, exercise);
  assert.deepEqual(
    app.backend.asked("mark").map(({ network }) => weightIn(network)),
    [1, 1],
  );
});

test("a student who drops a file on the canvas opens it", async () => {
  const app = await openEditor(backendFor(EXERCISE));
  app.backend.operations.read_file = () => ({ network: { ...XOR, name: "Next" } });
  app.shell.openTab("check");
  await dropFiles(app, [file("next.json", 0)], false);
  assert.deepEqual([app.doc.file.name, marks(app)], ["Next", []]);
});

test("nothing is marked against work that was handed in", async () => {
  const student = await openEditor(backendFor(EXERCISE));
  student.doc.edit(weighing(ATTEMPT));
  const app = await openEditor(backendFor(await downloaded(student)));
  app.doc.edit((old) => flipSwitch(old, "b"));
  await app.marking.add([file("bob", 2)]);
  assert.deepEqual(marks(app), []);
  assert.match(app.notices.state.notice.text, /open your own copy/);
});

test("drops that overlap add up, and files of one name are told apart", async () => {
  const app = await openAsAuthor();
  const release = app.backend.hold("mark");
  const first = app.marking.add([file("s10", 1), file("s2", 2)]);
  await settle();
  const second = app.marking.add([file("s2", 2), file("s1", 4), file("s1", 3)]);
  await release();
  await Promise.all([first, second]);
  await settle();
  assert.deepEqual(marks(app), ["s1 4", "s1 (2) 3", "s2 2", "s10 1"]);
});

test("a request that fails is no mark of 0: it waits, or is left blank", async () => {
  const app = await openAsAuthor();
  app.backend.down = true;
  const adding = app.marking.add([file("ann", 4)]);
  await app.clock.advance(5000);
  assert.deepEqual(app.marking.rows, [{ label: "ann" }]);
  app.backend.down = false;
  await app.clock.advance(5000);
  await adding;

  app.backend.operations.mark = () => {
    throw new Refusal("Too large.");
  };
  await app.marking.add([file("bob", 4)]);
  assert.deepEqual(marksCsv(app.marking.rows).trim().split(/\r?\n/).slice(1), [
    "ann,4,4,",
    "bob,,,Not marked. Too large.",
  ]);
});

test("a file that the server keeps failing on holds up no other", async () => {
  const app = await openAsAuthor();
  const { mark } = app.backend.operations;
  app.backend.operations.mark = (request) => {
    if (atob(request.file) === "1") throw new Unavailable("Something went wrong.");
    return mark(request);
  };
  void app.marking.add([file("ann", 1), file("bob", 4)]);
  await app.clock.advance(5000);
  assert.deepEqual(marks(app), ["ann undefined", "bob 4"]);
});

test("marks stay with their exercise, and are made again only if its terms change", async () => {
  const app = await openAsAuthor();
  await app.marking.add([file("ann", 4)]);
  app.doc.edit(weighing(ATTEMPT));
  await settle();
  app.doc.open(fromJson(EXERCISE));
  assert.deepEqual(marks(app), []);
  app.saver.open([...app.backend.saved.values()][0]);
  await settle();
  assert.deepEqual([marks(app), app.backend.asked("mark").length], [["ann 4"], 1]);

  app.doc.edit((old) => reviseExercise(old, { task: "t", budget: 3, startsHere: false }));
  assert.deepEqual(marks(app), ["ann undefined"]);
  await settle();
  assert.deepEqual([marks(app), app.backend.asked("mark").at(-1).network.budget], [["ann 4"], 3]);
});
