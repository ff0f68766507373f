import assert from "node:assert/strict";
import { test } from "node:test";

import { setValues } from "../../static/js/document/edits.js";
import { toJson } from "../../static/js/document/file.js";
import { rowOf } from "../../static/js/document/network.js";
import { drawInspector } from "../../static/js/features/inspect/panel.js";
import { inputWith, labelled, nodesIn, typeInto } from "./controls.js";
import { openEditor } from "./editors.js";
import { FakeBackend } from "./fakes.js";

const NETWORK = {
  inputs: [
    { id: "a", value: 1, min: 0, max: 4, offset: 2 },
    { id: "b", value: -1, min: -3, max: 9 },
  ],
  neurons: [
    { id: "p", activation: "leaky_relu", slope: 0.2, bias: 1, weights: { a: 1, b: -1 } },
    { id: "q", activation: "leaky_relu", slope: 0.5, threshold: 3, weights: { a: 2 } },
  ],
};
const WIRES = [
  { from: "a", to: "p" },
  { from: "b", to: "p" },
];
const KEYS = { shiftKey: false, altKey: false, preventDefault() {} };

async function select(parts) {
  const app = await openEditor(new FakeBackend(NETWORK));
  app.selection.select(parts);
  return app;
}

const control = (app, label) => labelled(drawInspector(app), label);
const click = (app, label) =>
  control(app, label).onclick({ ...KEYS, currentTarget: { closest: () => null } });
const arrowUp = (app, label) =>
  control(app, label).onkeydown({ ...KEYS, key: "ArrowUp", currentTarget: {} });
const terms = (app) => nodesIn(drawInspector(app)).find(({ props }) => props.onpointermove).props;
const fieldOf = (app, kind, name) => toJson(app.doc.network)[kind].map((node) => node[name]);

test("a step or a slide moves each selected weight from its own value", async () => {
  const app = await select({ wires: WIRES });
  const weights = () => fieldOf(app, "neurons", "weights")[0];
  click(app, "Raise weight");
  assert.deepEqual(weights(), { a: 1.1, b: -0.9 });
  arrowUp(app, "Weight");
  assert.deepEqual(weights(), { a: 1.2, b: -0.8 });
  const slider = control(app, "Slide weight");
  assert.equal(slider.value, 1.2);
  for (const valueAsNumber of [1.5, 2]) slider.oninput({ target: { valueAsNumber } });
  assert.deepEqual(weights(), { a: 2, b: 0 });
  typeInto(control(app, "Weight"), "3");
  assert.deepEqual(weights(), { a: 3, b: 3 });
});

test("selected neurons keep their own bias, notation and slope", async () => {
  const app = await select({ nodes: ["p", "q"] });
  click(app, "Raise bias");
  arrowUp(app, "Slope");
  assert.deepEqual(fieldOf(app, "neurons", "bias"), [1.1, undefined]);
  assert.deepEqual(fieldOf(app, "neurons", "threshold"), [undefined, 2.9]);
  assert.deepEqual(fieldOf(app, "neurons", "slope"), [0.3, 0.6]);
});

test("selected inputs keep their own value, offset and other end", async () => {
  const app = await select({ nodes: ["a", "b"] });
  arrowUp(app, "Value");
  arrowUp(app, "Offset");
  typeInto(control(app, "Slider from"), "-5");
  assert.deepEqual(rowOf(app.doc.network), [1.1, -0.9]);
  assert.deepEqual(fieldOf(app, "inputs", "offset"), [2.1, 0.1]);
  assert.deepEqual(fieldOf(app, "inputs", "min"), [-5, -5]);
  assert.deepEqual(fieldOf(app, "inputs", "max"), [4, 9]);
});

test("the weighted sum keeps its neuron while it has the focus or the pointer", async () => {
  const app = await openEditor();
  const shown = () => nodesIn(drawInspector(app)).find(({ tag }) => tag === "table").props.key;
  const element = inputWith("");
  app.player.setGrain("layer");
  app.player.jumpTo(1);
  terms(app).onpointermove({ currentTarget: element });
  app.player.play();
  await app.clock.advance(9000);
  assert.equal(shown(), "or");
  terms(app).onpointerleave();
  assert.equal(shown(), "xor");

  terms(app).onfocusin({ target: element });
  app.player.stepBack();
  assert.equal(shown(), "xor");
  element.isConnected = false;
  assert.equal(shown(), "or");

  terms(app).onpointermove({ currentTarget: inputWith("") });
  app.player.stepForward();
  assert.equal(shown(), "xor");
});

test("a second edit goes to the same neuron, though the first made another fire", async () => {
  const app = await openEditor();
  app.doc.edit((network) => setValues(network, [["b", 1]]));
  app.player.setGrain("layer");
  app.player.jumpTo(1);
  for (const [label, text] of [
    ["Weight from a", "-5"],
    ["Weight from b", "0.75"],
  ]) {
    terms(app).onfocusin({ target: inputWith("") });
    typeInto(control(app, label), text);
    terms(app).onfocusout();
    await app.clock.advance(100);
  }
  assert.deepEqual(fieldOf(app, "neurons", "weights").slice(0, 2), [
    { a: -5, b: 0.75 },
    { a: 1, b: 1 },
  ]);
});

test("a weight keeps its row while it is edited down among the smaller terms", async () => {
  const inputs = Array.from({ length: 20 }, (_, index) => ({ id: `x${index}`, value: 1 }));
  const weights = Object.fromEntries(inputs.map(({ id }, index) => [id, index + 1]));
  const neurons = [{ id: "y", activation: "step", weights }];
  const app = await openEditor(new FakeBackend({ inputs, neurons }));
  terms(app).onfocusin({ target: inputWith("") });
  typeInto(control(app, "Weight from x19"), "0");
  await app.clock.advance(100);
  assert.equal(control(app, "Weight from x19").value, "0");
  terms(app).onfocusout();
  assert.equal(control(app, "Weight from x19"), undefined);
});
