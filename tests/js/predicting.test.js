import assert from "node:assert/strict";
import { test } from "node:test";

import { drawCanvas } from "../../static/js/canvas/surface.js";
import { flipSwitch, remove } from "../../static/js/document/edits.js";
import { fromJson } from "../../static/js/document/file.js";
import { drawCheck } from "../../static/js/features/exercises/panel.js";
import { drawExplore } from "../../static/js/features/explore/panel.js";
import { anatomy } from "../../static/js/features/inspect/anatomy.js";
import { drawInspector } from "../../static/js/features/inspect/panel.js";
import { drawTrain } from "../../static/js/features/training/panel.js";
import { plainText } from "../../static/js/playback/sentences.js";
import { drawPlayerBar } from "../../static/js/shell/player-bar.js";
import { XOR, openEditor, press, weighing } from "./editors.js";
import { FakeBackend, settle } from "./fakes.js";
import { textOf } from "./views.js";

const CASES = [{ inputs: { a: 1 }, expect: { xor: 1 } }];

const states = ({ tracer }) => ["or", "and", "xor"].map((id) => tracer.frame.stateOf(id)).join(" ");
const sentence = ({ tracer }) => plainText(tracer.sentence);

async function predict(grain, backend) {
  const app = await openEditor(backend);
  app.browser.idOf = (name) => name;
  app.player.setGrain(grain);
  app.player.setPredicting(true);
  await app.clock.advance(5000);
  return app;
}

async function answer(app, prediction) {
  app.player.answer({ firing: [], ...prediction });
  await app.clock.advance(1500);
  return app.tracer.verdict;
}

// With a = 1 and b = 0: or has the sum 1 and fires, and has 1 and is quiet, xor has 1 and fires.
const QUIZZES = {
  layer: [
    ["Which neurons of this layer fire?", { firing: ["or"] }, { firing: ["or", "and"] }],
    ["What is the sum of xor?", { number: 1, firing: ["xor"] }, { number: 1 }],
  ],
  neuron: [
    ["What is the sum of or?", { number: 1, firing: ["or"] }, { number: 1.001, firing: ["or"] }],
    ["What is the sum of and?", { number: 1 }, { number: 1, firing: ["and"] }],
    ["What is the sum of xor?", { number: 1, firing: ["xor"] }, { number: 0 }],
  ],
  term: [
    ["What does or get from a?", { number: 1 }, { number: 0 }],
    ["What does or get from b?", { number: 0 }, { number: 1 }],
    ["With that sum, what does or do?", { firing: ["or"] }, {}],
    ["What does and get from a?", { number: 1 }, { number: 2 }],
    ["What does and get from b?", { number: 0 }, { number: 1 }],
    ["With that sum, what does and do?", {}, { firing: ["and"] }],
    ["What does xor get from or?", { number: 1 }, { number: -1 }],
    ["What does xor get from and?", { number: 0 }, { number: -1 }],
    ["With that sum, what does xor do?", { firing: ["xor"] }, {}],
  ],
};

for (const [grain, quiz] of Object.entries(QUIZZES)) {
  test(`by ${grain}, every step asks, and right is told from wrong`, async () => {
    const [good, poor] = [await predict(grain), await predict(grain)];
    for (const [question, right, wrong] of quiz) {
      assert.deepEqual([sentence(good), good.tracer.frame.hidesAnswers], [question, true]);
      assert.equal(await answer(good, right), "✓ Right. ");
      assert.match(await answer(poor, wrong), /^✗/);
      if (!good.tracer.frame.finished) for (const app of [good, poor]) press(app, "stepForward");
    }
    assert.deepEqual([good.tracer.frame.finished, good.tracer.frame.hidesAnswers], [true, false]);
  });

  test(`by ${grain}, no view depends on an answer that is asked for`, async () => {
    async function everyView(answers) {
      const backend = new FakeBackend({ ...XOR, cases: CASES });
      const each = (value) => Array(3).fill(value);
      const [sums, outputs, fires] = [answers.sum, answers.output, answers.fires].map(each);
      const trace = { signals: [1, 0], sums, z: sums, outputs, fires };
      backend.operations.forward = () => ({ traces: [trace], curves: [] });
      const outcome = { outputs: { xor: answers.output }, passes: answers.fires };
      backend.operations.cases = () => ({ outcomes: [outcome] });
      const app = await predict(grain, backend);
      app.shell.openTab("check");
      await settle();
      const views = [drawCanvas, drawPlayerBar, drawInspector, drawExplore, drawCheck, drawTrain];
      return [[], ["or"], ["xor"]].flatMap((nodes) => {
        app.selection.select({ nodes });
        return [...views.map((draw) => draw(app)), anatomy(app).body].map(textOf);
      });
    }
    assert.deepEqual(
      await everyView({ sum: 1.00001, output: 1, fires: true }),
      await everyView({ sum: -7, output: 0, fires: false }),
    );
  });
}

test("a wide layer is asked how many fire, and a softmax which is the largest", async () => {
  const layer = (activation) => ({
    inputs: XOR.inputs,
    neurons: [0, 1, 2, 3, 4].map((n) => ({ id: `n${n}`, activation, weights: { a: n - 3.5 } })),
  });
  const wide = await predict("layer", new FakeBackend(layer("step")));
  assert.equal(sentence(wide), "How many of these 5 neurons fire?");
  assert.equal(await answer(wide, { number: 1 }), "✓ Right. ");

  const softmax = await predict("neuron", new FakeBackend(layer("softmax")));
  assert.equal(sentence(softmax), "Which softmax neuron is the largest?");
  assert.equal(await answer(softmax, { firing: ["n0"] }), "✗ Not that one. ");
});

test("flipping an input asks afresh, and never turns a right answer into a wrong one", async () => {
  const app = await predict("neuron");
  assert.equal(await answer(app, { number: 1, firing: ["or"] }), "✓ Right. ");
  app.doc.edit((old) => flipSwitch(old, "b"));
  await settle();
  assert.deepEqual(
    [app.tracer.verdict, sentence(app), states(app)],
    [null, "What is the sum of or?", "waiting waiting waiting"],
  );
  assert.equal(await answer(app, { number: 2, firing: ["or"] }), "✓ Right. ");
});

test("a prediction is not judged by the pass before it", async () => {
  const app = await predict("neuron");
  const release = app.backend.hold("forward");
  app.doc.edit((old) => flipSwitch(old, "b"));
  assert.ok(!(await answer(app, { number: 2, firing: ["or"] })));
  await release();
  assert.equal(app.tracer.verdict, "✓ Right. ");
});

test("an edit, an undo or another network hides the answers again", async () => {
  const app = await predict("neuron");
  const changes = [
    () => app.doc.edit(weighing(3)),
    () => app.doc.undo(),
    () => app.doc.edit((old) => remove(old, { nodes: ["or"], wires: [] })),
    () => app.doc.open(fromJson(XOR)),
  ];
  for (const change of changes) {
    app.player.jumpTo(Infinity);
    change();
    await settle();
    assert.equal(app.tracer.frame.stateOf("and"), "waiting");
  }
});

test("changing the size of a step keeps the question open", async () => {
  const app = await predict("neuron");
  const questions = ["term", "layer", "neuron"].map((grain) => {
    app.player.setGrain(grain);
    assert.equal(states(app), "waiting waiting waiting");
    return sentence(app);
  });
  assert.deepEqual(questions, [QUIZZES.term[0][0], QUIZZES.layer[0][0], QUIZZES.neuron[0][0]]);
});

test("Step skips a question, and Play stops at the next", async () => {
  const app = await predict("neuron");
  press(app, "stepForward");
  await app.clock.advance(1500);
  assert.deepEqual([states(app), app.tracer.verdict], ["firing waiting waiting", null]);
  press(app, "play");
  await app.clock.advance(9000);
  assert.deepEqual([sentence(app), app.player.state.playing], ["What is the sum of and?", false]);
});
