import assert from "node:assert/strict";
import { test } from "node:test";

import { truthRows } from "../../static/js/document/cases.js";
import { applyCase, flipSwitch, setValues } from "../../static/js/document/edits.js";
import { fromJson } from "../../static/js/document/file.js";
import { rowOf } from "../../static/js/document/network.js";
import { dividingLine } from "../../static/js/features/explore/dividing-line.js";
import { axisInputs } from "../../static/js/features/explore/plane.js";
import { mapsNeed } from "../../static/js/features/explore/map-requests.js";
import { curveNeed } from "../../static/js/features/explore/requests.js";
import { openNetwork } from "../../static/js/state/commands.js";
import { colourAt } from "./pictures.js";
import { World } from "./service.js";

const category = (id, equals, value = 0) => ({ id, column: "colour", equals, switch: true, value });
const COLOURS = [category("r", "red", 1), category("g", "green"), category("b", "blue")];
const withInputs = (...inputs) => fromJson({ inputs, neurons: [] });
const colours = withInputs(...COLOURS, { id: "big", switch: true, value: 1 });
const after = (network, values) => rowOf(setValues(network, Object.entries(values)));
const rowsOf = (network, switches) =>
  truthRows(network, switches).map((values) => rowOf({ ...network, values }).join(""));

test("a category that is turned on turns its column's others off", () => {
  assert.deepEqual(after(colours, { b: 1 }), [0, 0, 1, 1]);
  assert.deepEqual(rowOf(flipSwitch(colours, "g")), [0, 1, 0, 1]);
  assert.deepEqual(after(colours, { g: 0, big: 0 }), [1, 0, 0, 0]);
});

test("a category that is turned off hands over to the next", () => {
  assert.deepEqual(after(colours, { r: 0 }), [0, 1, 0, 1]);
  assert.deepEqual(after(colours, { r: 0, g: 0 }), [0, 0, 1, 1]);
  assert.deepEqual(rowOf(flipSwitch(flipSwitch(colours, "b"), "b")), [1, 0, 0, 1]);
});

test("two categories on, or none, is refused", () => {
  assert.throws(() => after(colours, { g: 1, b: 1 }), /one category of “colour”/);
  assert.throws(() => after(colours, { r: 0, g: 0, b: 0 }), /one category of “colour”/);
});

test("a lone category is a plain switch, and a copy follows its original", () => {
  assert.deepEqual(after(withInputs(COLOURS[0]), { r: 0 }), [0]);
  assert.deepEqual(after(withInputs(...COLOURS, category("g2", "green")), { g: 1 }), [0, 1, 0, 1]);
});

test("a stored case is shown as it is", () => {
  assert.deepEqual(rowOf(applyCase(colours, {})), [0, 0, 0, 0]);
});

test("a truth table has one category on in each row", () => {
  assert.deepEqual(rowsOf(colours, colours.inputs), [
    "0010",
    "0011",
    "0100",
    "0101",
    "1000",
    "1001",
  ]);
  assert.deepEqual(rowsOf(colours, colours.inputs.slice(1, 3)), ["1001", "0011", "0101"]);
});

test("a map starts over inputs that are no categories", () => {
  const dataView = () => ({ axes: [] });
  const axes = (state) => axisInputs({ doc: { network: colours }, explore: { state, dataView } });
  const idsOf = (inputs) => inputs.map(({ id }) => id);
  assert.deepEqual(idsOf(axes({})), ["big", "r"]);
  assert.deepEqual(idsOf(axes({ across: "g", up: "b" })), ["g", "big"]);
});

test("a map over a category has one of its column on throughout", async () => {
  const inputs = [category("r", "red"), category("g", "green", 1), { id: "size" }];
  const neurons = [{ id: "y", activation: "step", threshold: 0.5, weights: { g: 1 } }];
  const app = await new World().open();
  openNetwork(app, fromJson({ inputs, neurons }));
  app.explore.set({ across: "r" });
  const axes = axisInputs(app);

  // Green is 1 − red, so y fires where red is at most a half.
  const { url } = (await mapsNeed(app, true).ask()).large;
  assert.deepEqual([colourAt(url, 0.48, 0.5), colourAt(url, 0.52, 0.5)], ["#ffdd80", "#b4bbce"]);
  const ranges = [
    { min: 0, max: 1 },
    { min: -2, max: 2 },
  ];
  assert.deepEqual(
    dividingLine(app.doc.network, "y", axes, ranges).map(({ x }) => x),
    [0.5, 0.5],
  );
  app.explore.set({ up: "" });
  const { xs, ys } = await curveNeed(app).ask();
  assert.deepEqual([ys[xs.indexOf(0)], ys[xs.indexOf(1)]], [1, 0]);
});
