// Stepping through a sequence, on the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openExample } from "../../static/js/backend/examples.js";
import { recordedBackend } from "../../static/js/backend/recorded.js";
import { delayOf } from "../../static/js/document/delays.js";
import { connect, remove, setSwitch, setValues } from "../../static/js/document/edits.js";
import { toJson } from "../../static/js/document/file.js";
import { rowsOf } from "../../static/js/document/sequence.js";
import { drawActivation } from "../../static/js/features/inspect/curve.js";
import { openSource } from "../../static/js/features/library/files.js";
import { openLink } from "../../static/js/features/sharing/links.js";
import { curveRange } from "../../static/js/features/ticks/cells.js";
import { drawStrip } from "../../static/js/features/ticks/strip.js";
import { move } from "../../static/js/layout/arrange.js";
import { captionOf, plainText } from "../../static/js/playback/sentences.js";
import { nodesIn } from "./controls.js";
import { press } from "./editors.js";
import { textOf } from "./pencil.js";
import { click, control, shownText, startTyping } from "./screen.js";
import { leaksIn, secretNumber, shareEverything } from "./secrets.js";
import { World } from "./service.js";

/** y(t) = x(t) + 2 × y(t − 1), which makes 1, 2 and 3 into 1, 4 and 11. */
const DOUBLING = {
  inputs: [{ id: "x" }],
  neurons: [{ id: "y", activation: "linear", weights: { x: 1 }, delayed: { y: 2 } }],
  sequence: [{ x: 1 }, { x: 2 }, { x: 3 }],
};

async function open(network) {
  const world = new World();
  const tab = await world.open();
  if (typeof network === "string") await openExample(tab, network);
  else await openSource(tab, JSON.stringify({ format: "neuronpad", version: 1, ...network }));
  await world.idle();
  return { world, tab };
}

const cellsOf = (tab, id) =>
  nodesIn(nodesIn(drawStrip(tab)).find(({ props }) => props["data-row"] === id)).filter(
    ({ props }) => props.role === "gridcell",
  );
const strip = (tab, id) => cellsOf(tab, id).map(textOf).join(" ");
const said = (tab) => plainText(tab.tracer.sentence);
const inputsOf = (tab) => rowsOf(tab.doc.network).join("|");

async function step({ world, tab }) {
  press(tab, "stepForward");
  await world.clock.advance(2000);
  return said(tab);
}

test("Step runs on through the ticks, and Back retraces it", async () => {
  const user = await open(DOUBLING);
  const { tab } = user;
  assert.equal(strip(tab, "y"), "1 4 11");
  const story = [
    "Tick 1. The input is x = 1. No tick came before, so the box holds an initial value: y = 0.",
    "y adds 1 × 1, and 0 × 2 from the last tick, to get 1, which it passes on as 1.",
    "Tick 1 ends, and y = 1 moves into the box, ready for tick 2.",
    "Tick 2. The input is x = 2. From the last tick, the box holds y = 1.",
    "y adds 2 × 1, and 1 × 2 from the last tick, to get 4, which it passes on as 4.",
    "Tick 2 ends, and y = 4 moves into the box, ready for tick 3.",
    "Tick 3. The input is x = 3. From the last tick, the box holds y = 4.",
    "y adds 3 × 1, and 4 × 2 from the last tick, to get 11, which it passes on as 11.",
  ];
  for (const line of story) assert.equal(await step(user), line);
  assert.ok(tab.tracer.frame.finished);
  for (const line of [...story.slice(0, -1).reverse(), story[0]]) {
    press(tab, "stepBack");
    assert.equal(said(tab), line);
  }
  assert.equal(strip(tab, "y"), "? ? ?");
});

test("a box keeps its old value until the new one has arrived", async () => {
  const { world, tab } = await open(DOUBLING);
  const box = () => [tab.tracer.frame.heldIn(delayOf("y")), tab.tracer.frame.carry !== null];
  tab.player.goToTick(1);
  assert.deepEqual(box(), [1, false]);
  press(tab, "stepForward");
  await world.clock.advance(500);
  assert.deepEqual([box(), tab.tracer.frame.carriedTo(delayOf("y"))], [[1, true], 4]);
  await world.clock.advance(1500);
  assert.deepEqual(box(), [4, false]);
});

for (const grain of ["layer", "neuron", "term"]) {
  test(`playing by ${grain} visits every tick, and is no edit and no request`, async () => {
    const { world, tab } = await open("serial-adder");
    const [{ file, canRedo }, { passes }, camera] = [
      tab.doc.state,
      tab.tracer.state,
      tab.camera.state,
    ];
    const visited = new Set();
    tab.store.subscribe(() => visited.add(tab.doc.network.tick));
    world.clock.stillness = grain === "layer";
    tab.player.setGrain(grain);
    tab.player.setSpeed(4);
    press(tab, "play");
    await world.clock.advance(30_000);
    assert.deepEqual([...visited].sort(), [0, 1, 2, 3]);
    assert.deepEqual([tab.player.state.playing, strip(tab, "bit")], [false, "1 0 1 1"]);
    assert.ok(tab.doc.file === file && tab.tracer.state.passes === passes);
    assert.deepEqual([tab.saver.state.status, tab.doc.state.canRedo], ["untouched", canRedo]);
    assert.equal(tab.camera.state.chosen, camera.chosen);
  });
}

test("undo and redo show the tick whose input they change", async () => {
  const { world, tab } = await open(DOUBLING);
  tab.player.goToTick(1);
  tab.doc.edit((old) => setValues(old, [["x", 5]]));
  press(tab, "toEnd");
  await world.idle();
  assert.equal(strip(tab, "y"), "1 7 17");
  press(tab, "undo");
  assert.deepEqual([inputsOf(tab), tab.doc.network.tick], ["1|2|3", 1]);
  press(tab, "toStart");
  press(tab, "redo");
  assert.deepEqual([inputsOf(tab), tab.doc.network.tick], ["1|5|3", 1]);
});

test("a drag neither turns the ticks back nor leaves an entry if it comes to nothing", async () => {
  const { tab } = await open(DOUBLING);
  tab.player.goToTick(0);
  const { network, file } = tab.doc;
  tab.doc.adjust(() => move(network, ["y"], { x: 50, y: 0 }));
  tab.player.goToTick(1);
  tab.doc.adjust(() => network);
  tab.doc.finishGesture();
  assert.deepEqual([tab.doc.network.tick, tab.doc.file === file], [1, true]);
});

test("the first delayed wire brings a sequence, and the last takes it away", async () => {
  const neurons = [{ id: "y", activation: "linear", weights: { x: 1 } }];
  const { world, tab } = await open({ inputs: [{ id: "x", value: 2 }], neurons });
  assert.equal(drawStrip(tab), null);
  tab.doc.edit((old) => connect(old, ["y"], ["y"]));
  await world.idle();
  assert.deepEqual([strip(tab, "x"), strip(tab, "y")], ["2 2 2 2", "2 ? ? ?"]);
  press(tab, "undo");
  assert.equal(drawStrip(tab), null);
  press(tab, "redo");
  tab.doc.edit((old) => remove(old, { nodes: [], wires: [{ from: delayOf("y"), to: "y" }] }));
  const { inputs, sequence } = toJson(tab.doc.file);
  assert.deepEqual([inputs[0].value, sequence], [2, undefined]);
});

test("a typed sequence outlasts its loop being taken out and drawn again", async () => {
  const { tab } = await open(DOUBLING);
  tab.doc.edit((old) => remove(old, { nodes: [], wires: [{ from: delayOf("y"), to: "y" }] }));
  tab.doc.edit((old) => connect(old, ["y"], ["y"]));
  assert.equal(inputsOf(tab), "1|2|3");
});

for (const nodes of [["y"], ["x", "y"]]) {
  test(`a sequence outlasts a cut and paste of ${nodes}`, async () => {
    const { world, tab } = await open(DOUBLING);
    tab.selection.select({ nodes });
    tab.clipboard.cut();
    tab.clipboard.paste();
    await world.idle();
    assert.deepEqual([strip(tab, "x"), strip(tab, "y")], ["1 2 3", "1 4 11"]);
  });
}

test("a loop that is pasted on an empty canvas brings its sequence", async () => {
  const { tab } = await open(DOUBLING);
  tab.selection.select({ nodes: ["x", "y"] });
  tab.clipboard.copy();
  await openSource(tab, '{"format": "neuronpad", "version": 1, "inputs": [], "neurons": []}');
  tab.clipboard.paste();
  assert.equal(inputsOf(tab), "1|2|3");
});

test("a curve starts from 0 unless that would flatten it", () => {
  assert.deepEqual(curveRange([0.5, 0.6]), [0, 0.6]);
  assert.deepEqual(curveRange([2, 11]), [0, 11]);
  assert.deepEqual(curveRange([283, 280, 285]), [280, 285]);
  assert.deepEqual(curveRange([-50, -52]), [-52, -50]);
  assert.deepEqual(curveRange([]), [0, 0]);
});

test("an input that becomes a switch is one at every tick", async () => {
  const { tab } = await open({ ...DOUBLING, sequence: [{ x: 0.2 }, { x: 7 }, { x: 0.6 }] });
  tab.doc.edit((old) => setSwitch(old, ["x"], true));
  assert.equal(inputsOf(tab), "0|1|1");
});

test("the strip flips a switch at any tick, and adds and removes ticks", async () => {
  const { world, tab } = await open("serial-adder");
  click(cellsOf(tab, "a")[0]);
  click(control(tab, "Add a tick"));
  await world.idle();
  // 7 + 7 = 14
  assert.deepEqual([strip(tab, "a"), strip(tab, "bit")], ["1 1 1 0 0", "0 1 1 1 0"]);
  click(cellsOf(tab, "bit")[1]);
  click(control(tab, "Remove tick 2"));
  await world.idle();
  assert.deepEqual([strip(tab, "a"), strip(tab, "bit")], ["1 1 0 0", "0 1 ? ?"]);
  for (const [text, reason] of [
    ["0", /1 or more/],
    ["1001", /at most 1,000/],
  ]) {
    startTyping(control(tab, "Number of ticks"), text)();
    assert.match(tab.notices.state.notice.text, reason);
  }
  startTyping(control(tab, "Number of ticks"), "1000")();
  assert.equal(tab.doc.network.sequence.length, 1000);
  assert.ok(cellsOf(tab, "a").length < 50);
});

test("a case loads its whole sequence, and its target is that of the tick", async () => {
  const { world, tab } = await open("serial-adder");
  click(control(tab, "5 + 2 = 7"));
  await world.idle();
  assert.equal(strip(tab, "bit"), "1 1 1");
  tab.player.goToTick(1);
  assert.match(shownText(tab), /Target at tick 2: bit = 1 \[passes\]/);
});

test("with Predict first, neither the strip nor its curve gives an answer away", async () => {
  const user = await open(DOUBLING);
  const { tab } = user;
  const curve = () =>
    nodesIn(drawStrip(tab))
      .filter(({ props }) => props.class === "line")
      .at(-1);
  tab.player.setPredicting(true);
  assert.deepEqual([said(tab), strip(tab, "y")], ["What is the sum of y?", "? ? ?"]);
  tab.player.answer({ number: 1, firing: ["y"] });
  await user.world.clock.advance(2000);
  assert.deepEqual([tab.tracer.verdict, curve().props.d], ["✓ Right. ", "M0.5 0.000"]);
  assert.ok(tab.tracer.frame.hidesAnswers, "those of the ticks to come");
  await step(user);
  await step(user);
  assert.deepEqual([await step(user), strip(tab, "y")], ["What is the sum of y?", "1 ? ?"]);
  tab.player.goToTick(2);
  assert.deepEqual([tab.player.asking, strip(tab, "y")], [true, "1 4 ?"]);
  click(cellsOf(tab, "x")[0]);
  startTyping(control(tab, "x at tick 1"), "5")();
  await user.world.idle();
  assert.equal(strip(tab, "y"), "? ? ?");
});

test("a sequence that overflows keeps the ticks before, and says why", async () => {
  const neurons = [{ ...DOUBLING.neurons[0], delayed: { y: 1e200 } }];
  const sequence = Array(9).fill({ x: 1 });
  const { world, tab } = await open({ ...DOUBLING, neurons, sequence });
  assert.match(said(tab), /"y" overflows at tick 3/);
  assert.equal(strip(tab, "y"), "1 1e200 ? ? ? ? ? ? ?");
  tab.player.goToTick(0);
  assert.match(said(tab), /to get 1,/);
  assert.match(shownText(tab), /overflows at tick 3/);
  press(tab, "play");
  await world.clock.advance(30_000);
  assert.deepEqual([tab.doc.network.tick, tab.player.state.playing], [2, false]);
});

test("a vast sum at a later tick does not bend the activation's graph", async () => {
  const { tab } = await open({ ...DOUBLING, sequence: [{ x: 100 }, { x: 1e300 }] });
  tab.player.goToTick(0);
  const graph = drawActivation(tab.tracer.frame, tab.doc.network.neurons[0]);
  const { d } = nodesIn(graph).find(({ props }) => props.class === "curve").props;
  // A straight line from corner to corner passes through the middle.
  assert.match(d, /^M46.0 104.0L.*L186.0 59.0L.*L326.0 14.0$/);
});

test("a link and a caption keep the tick", async () => {
  const { world, tab } = await open(DOUBLING);
  tab.player.goToTick(1);
  assert.match(captionOf(tab.tracer.frame, tab.tracer.sentence), /^Tick 2 of 3\. y adds 2 × 1/);
  await shareEverything(world, tab, { page: false });
  const other = await world.open();
  await openLink(other, tab.copied[0].split("#")[1]);
  await world.idle();
  assert.equal(strip(other, "y"), "1 4 ?");
});

test("Unroll opens the same computation, one undo away", async () => {
  const { world, tab } = await open(DOUBLING);
  tab.player.goToTick(1);
  await click(control(tab, "Unroll"));
  await world.idle();
  const outputs = [...tab.tracer.state.trace.results.values()].map(({ output }) => output);
  assert.deepEqual([drawStrip(tab), outputs.slice(-3)], [null, [1, 4, 11]]);
  press(tab, "undo");
  await world.idle();
  assert.equal(strip(tab, "y"), "1 4 ?");
});

test("the downloaded page holds every tick, for the sequence and its switches", async () => {
  const { world, tab } = await open("serial-adder");
  const page = (await shareEverything(world, tab))["Download page"];
  const backend = recordedBackend(JSON.parse(/id="recording">(.*?)<\/script>/s.exec(page)[1]));
  // 3 + 1 = 4
  const rows = [
    [1, 1],
    [1, 0],
    [0, 0],
    [0, 0],
  ];
  const reply = await backend.call("forward", { rows });
  assert.deepEqual(reply.rows.flat(), [0, 0, 1, 0]);
  assert.ok(!backend.holds([...rows, ...rows]));
});

test("a private sequence stays behind, however it is edited or unrolled", async () => {
  const ticks = [21, 22, 23].map((whole) => ({ inputs: { x: secretNumber(whole) } }));
  const cases = [{ name: "Mine", ticks, from_data: true }];
  const { world, tab } = await open({ ...DOUBLING, cases });
  for (const name of ["Mine", "Add a tick", "Remove tick 4", "Remove tick 3", "Unroll"]) {
    await click(control(tab, name));
    await world.idle();
    assert.deepEqual(leaksIn(await shareEverything(world, tab)), [], name);
  }
});
