import assert from "node:assert/strict";
import { test } from "node:test";

import { remove } from "../../static/js/document/edits.js";
import { plainText } from "../../static/js/playback/sentences.js";
import { openEditor, press, weighing } from "./editors.js";
import { settle } from "./fakes.js";

const STEP_TIME = 1400;

const states = ({ tracer }) => ["or", "and", "xor"].map((id) => tracer.frame.stateOf(id)).join(" ");
const sentence = ({ tracer }) => plainText(tracer.sentence);

async function step(app, count = 1) {
  for (let done = 0; done < count; done += 1) {
    press(app, "stepForward");
    await app.clock.advance(STEP_TIME);
  }
}

test("stepping starts over from the finished pass, and decides a neuron at a time", async () => {
  const app = await openEditor();
  assert.equal(states(app), "firing quiet firing");
  await step(app);
  assert.equal(states(app), "waiting waiting waiting");
  assert.equal(sentence(app), "The inputs are a = 1 and b = 0.");
  await step(app, 2);
  assert.equal(states(app), "firing quiet waiting");
  assert.match(sentence(app), /^and adds 1 × 1 \+ 0 × 1 = 1, .* stays quiet\.$/);
  press(app, "stepBack");
  assert.equal(states(app), "firing waiting waiting");
});

test("a neuron answers only when its signals arrive, and 0 sends none", async () => {
  const app = await openEditor();
  await step(app);
  press(app, "stepForward");
  await app.clock.advance(500);
  const { frame } = app.tracer;
  assert.equal(frame.stateOf("or"), "waiting");
  assert.equal(frame.pulseOn({ from: "a", to: "or" }).signal, 1);
  assert.equal(frame.pulseOn({ from: "b", to: "or" }), null);
});

test("playing runs to the end, and pausing freezes it", async () => {
  const app = await openEditor();
  press(app, "play");
  await app.clock.advance(1000);
  press(app, "play");
  const { playhead } = app.player.state;
  await app.clock.advance(5000);
  assert.equal(app.player.state.playhead, playhead);
  press(app, "play");
  await app.clock.advance(6000);
  assert.deepEqual([app.player.state.playing, app.tracer.frame.finished], [false, true]);
});

test("with reduced motion a step is taken at once", async () => {
  const app = await openEditor();
  app.clock.stillness = true;
  press(app, "stepForward");
  press(app, "stepForward");
  assert.equal(states(app), "firing waiting waiting");
});

test("the place outlasts an edit, and a change in the size of a step", async () => {
  const app = await openEditor();
  await step(app, 3);
  app.player.setGrain("term");
  assert.equal(states(app), "firing quiet waiting");
  app.doc.edit((old) => remove(old, { nodes: ["or"], wires: [] }));
  assert.equal(app.tracer.frame.step.key, "neuron and");
});

test("edits made while a trace is on its way share one request, and the old pass is told meanwhile", async () => {
  const app = await openEditor();
  await step(app, 2);
  const release = app.backend.hold("forward");
  for (const weight of [2, 3, 0.5]) app.doc.edit(weighing(weight));
  assert.equal(app.tracer.state.stale, true);
  assert.match(sentence(app), /^or adds 1 × 1 /);
  await release();
  const sent = app.backend.asked("forward").map(({ network }) => network.neurons[0].weights.a);
  assert.deepEqual(sent, [1, 2, 0.5]);
  assert.match(sentence(app), /^or adds 1 × 0\.5 .* stays quiet\.$/);
});

test("moving or renaming asks for no trace", async () => {
  const app = await openEditor();
  app.selection.select({ nodes: ["or", "xor"] });
  press(app, "alignRow");
  app.doc.edit((old) => ({ ...old, name: "Mine" }));
  await settle();
  assert.equal(app.backend.asked("forward").length, 1);
});

test("without a backend no old numbers show, and they return with it", async () => {
  const app = await openEditor();
  app.backend.down = true;
  app.doc.edit(weighing(0));
  await settle();
  assert.equal(states(app), "waiting waiting waiting");
  assert.equal(sentence(app), "The server is not answering.");
  app.backend.down = false;
  await app.clock.advance(2000);
  assert.equal(states(app), "quiet quiet quiet");
});

test("silence changes the pass and not the document, and ends with its tab", async () => {
  const app = await openEditor();
  const { file } = app.doc;
  app.backend.operations.probe = () => ({
    outputs: [Array(4).fill(0)],
    fires: [Array(4).fill(false)],
  });
  app.silence.begin({ nodes: [], wires: [{ from: "or", to: "xor" }] });
  await settle();
  assert.equal(states(app), "firing quiet quiet");
  assert.equal(app.doc.file, file);

  app.shell.openTab("check");
  await settle();
  assert.equal(states(app), "firing quiet firing");
});
