// The training screen's maps, on the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openExample } from "../../static/js/backend/examples.js";
import { changeData } from "../../static/js/document/data.js";
import { setValues } from "../../static/js/document/edits.js";
import { addFeature, offeredFeatures } from "../../static/js/document/features.js";
import { fromJson } from "../../static/js/document/file.js";
import { dividingLine } from "../../static/js/features/explore/dividing-line.js";
import { axisInputs, axisOf, mapThumbnails } from "../../static/js/features/explore/plane.js";
import { makeNetworkFor } from "../../static/js/features/training/commands.js";
import { percent } from "../../static/js/features/training/percent.js";
import { openNetwork } from "../../static/js/state/commands.js";
import { colourAt } from "./pictures.js";
import { click, control, controls, shownText } from "./screen.js";
import { World } from "./service.js";

const [YELLOW, SLATE] = ["#ffc933", "#8e9ab6"];
const [ON, OFF] = ["#ffdd80", "#b4bbce"];

async function training(open) {
  const world = new World();
  const app = await world.open();
  await (typeof open === "string" ? openExample(app, open) : open(app, world));
  app.shell.openTab("train");
  const settle = () => world.clock.advance(300);
  await settle();
  async function press(name) {
    click(control(app, name));
    await settle();
  }
  return { app, settle, press };
}

const idsOf = (nodes) => nodes.map(({ id }) => id);

test("every neuron, input and offered feature has a thumbnail, in Train alone", async () => {
  const { app, settle } = await training("spirals");
  const { inputs, neurons } = app.doc.network;
  const offered = offeredFeatures(app.doc.network);
  const maps = mapThumbnails(app);
  assert.deepEqual([...maps.keys()], idsOf([...inputs, ...offered, ...neurons]));
  assert.equal(mapThumbnails(app), maps);
  const product = offered.find(({ feature }) => feature === "product");
  const corners = [0.999, 0].map((across) => colourAt(maps.get(product.id), across, 0.999));
  assert.deepEqual(corners, [YELLOW, SLATE]);

  app.doc.edit((network) => addFeature(network, product, app.random));
  app.explore.set({ across: product.id });
  await settle();
  assert.deepEqual(idsOf(axisInputs(app)), ["x1", "x2"]);
  assert.equal(mapThumbnails(app).get(product.id), maps.get(product.id));
  const ranges = axisInputs(app).map((input) => axisOf(app, input));
  assert.equal(dividingLine(app.doc.network, "h1.1", axisInputs(app), ranges), null);

  app.shell.openTab("inspect");
  assert.equal(mapThumbnails(app), null);
});

test("iris is one map over its petals, whatever the sliders say", async () => {
  const { app, settle } = await training("iris");
  assert.deepEqual(idsOf(axisInputs(app)).sort(), ["x3", "x4"]);
  const { url, ids } = app.explore.maps.state.value.large;
  assert.deepEqual(ids, ["y0", "y1", "y2"]);
  assert.match(
    shownText(app),
    /setosaversicolorvirginicatestHeld at typical values: sepal length 5/,
  );

  app.doc.edit((network) => setValues(network, [["x1", 8]]));
  await settle();
  assert.equal(app.explore.maps.state.value.large.url, url);
});

test("Explore starts on a table's informative axes too", async () => {
  const world = new World();
  const app = await world.open();
  await openExample(app, "iris");
  app.shell.openTab("explore");
  await world.clock.advance(300);
  assert.deepEqual(idsOf(axisInputs(app)).sort(), ["x3", "x4"]);
});

test("a table's map holds a median and the commonest category", async () => {
  const rows = Array.from({ length: 21 }, (_, at) => {
    const [a, b] = [at, (at * 8) % 21];
    return [a, b, at === 3 ? 900 : 7, at % 5 ? "tea" : at % 2 ? "gin" : "rum", 100 + 5 * a + 4 * b];
  });
  const { app } = await training(async (tab, world) => {
    const csv = ["a,b,c,drink,price", ...rows].join("\n");
    const { stored } = await world.ask("upload_table", { file: new Blob([csv]) });
    await makeNetworkFor(tab, { source: "table", name: "t", stored, target: "price", test: 0 });
  });
  assert.match(shownText(app), /Held at typical values: c 7, drink: tea\./);
  const median = rows.map((row) => row[4]).sort((p, q) => p - q)[10];
  assert.match(shownText(app), new RegExp(`up to ${median}above ${median}`));
  const { low, high } = app.explore.maps.state.value.large;
  assert.equal((low + high) / 2, median);
});

test("an axis is lengthened to hold the data", async () => {
  const { app, settle } = await training("xor");
  app.doc.edit((network) => changeData(network, { source: "spirals" }));
  await settle();
  const { min, max } = axisOf(app, axisInputs(app)[0]);
  assert.deepEqual([min, max], [-2, 2]);
});

test("XOR's hidden neurons put two cases on one point, which a line parts from the rest", async () => {
  const { app, press } = await training("xor");
  await press("Hidden");
  const { dots, rest, map, scales } = app.trainingScreen.hiddenSpace.state.value;
  assert.deepEqual(
    dots.map(({ x, y }) => `${x}${y}`),
    ["01", "11", "11", "10"],
  );
  const ends = dividingLine(rest, "xor", rest.inputs, scales);
  assert.deepEqual(ends, [
    { x: 0.5, y: 1.5 },
    { x: 1.5, y: 0.5 },
  ]);
  assert.deepEqual([colourAt(map.url, 0.8, 0.8), colourAt(map.url, 0.25, 0.75)], [ON, OFF]);
  assert.equal(controls(app, "Across").length, 0);
});

test("no boundary is drawn where the output reads more than the two", async () => {
  const neurons = [
    { id: "g", activation: "relu", weights: { a: 3 } },
    { id: "h", activation: "tanh", weights: { b: 1 } },
    { id: "k", activation: "linear", weights: { a: 1, b: -1 } },
    { id: "y", activation: "sigmoid", weights: { g: 1, h: 1, k: 1 } },
  ];
  const cases = [{ inputs: { a: 2, b: 5 }, expect: { y: 1 } }];
  const inputs = [{ id: "a" }, { id: "b" }];
  const { app, press, settle } = await training((tab) =>
    openNetwork(tab, fromJson({ inputs, neurons, cases })),
  );
  await press("Hidden");
  control(app, "Up").props.onchange({ target: { value: "k" } });
  await settle();
  const { dots, map } = app.trainingScreen.hiddenSpace.state.value;
  assert.deepEqual([dots[0].x, dots[0].y, map], [6, -3, null]);
  assert.match(shownText(app), /no boundary/);
});

test("the pass's controls stay until the user goes back to training", async () => {
  const { app, press } = await training("spirals");
  const pass = () => app.trainingScreen.state.pass;
  await press("One example");
  app.player.jumpTo(Infinity);
  assert.equal(pass(), "example");
  await press("Back to training");
  assert.deepEqual([pass(), app.player.state.trainingStep], [null, null]);
  app.player.stepForward();
  assert.equal(pass(), "forward");
  await press("One epoch");
  assert.equal(pass(), null);
});

test("only all is 100%, and only none is 0%", () => {
  const texts = ["0.0%", "under 0.1%", "50.0%", "over 99.9%", "100.0%"];
  assert.deepEqual([0, 0.0004, 0.5, 0.9996, 1].map(percent), texts);
});
