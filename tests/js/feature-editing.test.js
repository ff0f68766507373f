// Features in the editor: their working, and what other edits do to them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { captureCase } from "../../static/js/document/cases.js";
import { applyCase, changeInputs, setValues } from "../../static/js/document/edits.js";
import { addFeature, offeredFeatures } from "../../static/js/document/features.js";
import { fromJson, writeNetwork } from "../../static/js/document/file.js";
import { nodesOf } from "../../static/js/document/network.js";
import { describeSize, wiringOf } from "../../static/js/document/wiring.js";
import { formulasLatex } from "../../static/js/features/explore/formula-tokens.js";
import { drawInspector } from "../../static/js/features/inspect/panel.js";
import { plainText } from "../../static/js/playback/sentences.js";
import { labelled, nodesIn } from "./controls.js";
import { openEditor, press } from "./editors.js";
import { FakeBackend, settle } from "./fakes.js";
import { seeded } from "./networks.js";
import { NUMBER, checkLine, textOf, unitOf, valueOf } from "./pencil.js";
import { forward } from "./textbook.js";
import "./views.js";

const BENT = {
  name: "Bent",
  inputs: [
    { id: "p", label: "x₁x₂", feature: "product", of: ["x1", "x2"] },
    { id: "x1", value: 0.5 },
    { id: "x2", value: -3 },
    { id: "q", label: "x₂²", feature: "square", of: ["x2"] },
    { id: "s", label: "sin x₁", feature: "sin", of: ["x1"] },
  ],
  neurons: [{ id: "y", activation: "linear", weights: { p: 1, x1: 2, q: 3, s: 4 } }],
};

function open(network = BENT) {
  const backend = new FakeBackend(network);
  backend.operations.forward = (request) => ({
    traces: [forward(request.network, request.rows[0])],
    curves: [],
  });
  backend.operations.cases = () => ({ outcomes: [] });
  backend.operations.examples = () => [];
  return openEditor(backend);
}

const idsOf = (app) => [...nodesOf(app.doc.network).keys()];
const noticeOf = (app) => JSON.stringify(app.notices.state);

function inspect(app, ...nodes) {
  app.selection.select({ nodes });
  return drawInspector(app);
}

test("the first step and Inspect show how each feature came about", async () => {
  const app = await open();
  app.player.jumpTo(0);
  assert.equal(
    plainText(app.tracer.sentence),
    "The inputs are x1 = 0.5 and x2 = −3, so x₁x₂ = 0.5 × (−3) = −1.5, x₂² = (−3)² = 9 " +
      "and sin x₁ = sin(0.5) ≈ 0.479.",
  );
  const drawn = inspect(app, "q");
  assert.match(textOf(drawn), /x₂² = \(−3\)² = 9/);
  assert.equal(labelled(drawn, "Value"), undefined);
  assert.match(describeSize(wiringOf(app.doc.network)), /^2 inputs, 3 features, no hidden/);
});

test("a feature's working can be redone from the numbers shown", async () => {
  const random = seeded(3);
  const app = await open();
  for (let trial = 0; trial < 200; trial += 1) {
    const values = ["x1", "x2"].map((id) => [id, (random() - 0.5) * 10 ** (6 * random() - 2)]);
    app.doc.edit((network) => setValues(network, values));
    await settle();
    const text = textOf(inspect(app, "p", "q", "s"));
    const find = (pattern) =>
      new RegExp(pattern.replaceAll("#", `(${NUMBER})`)).exec(text).slice(1);
    const [a, b, product] = find(String.raw`# × \(?#\)? ≈ #`);
    checkLine(`${a} × ${b}`, "≈", product);
    const [base, square] = find(String.raw`#\)?² ≈ #`);
    checkLine(`${base} × ${base}`, "≈", square);
    const [angle, sine] = find(String.raw`sin\(#\) ≈ #`);
    assert.ok(Math.abs(Math.sin(valueOf(angle)) - valueOf(sine)) <= unitOf(sine), text);
  }
});

test("a box in Inspect adds a feature, and takes it away", async () => {
  const app = await open({ inputs: [{ id: "a" }, { id: "b" }, { id: "c" }], neurons: [] });
  const boxes = (...ids) =>
    nodesIn(labelledNode(inspect(app, ...ids))).filter(({ tag }) => tag === "label");
  const labelledNode = (drawn) =>
    nodesIn(drawn).find(({ props }) => props["aria-label"] === "Features");
  const names = (...ids) => boxes(...ids).map(({ children }) => children[1]);
  assert.deepEqual(names("b"), ["b²", "sin b", "cos b"]);
  assert.deepEqual(names("a", "b", "c"), []);

  const product = () => boxes("a", "c")[2].children[0].props;
  product().onchange({ target: { checked: true } });
  assert.deepEqual(app.doc.network.inputs[3].of, ["a", "c"]);
  assert.equal(product().checked, true);
  product().onchange({ target: { checked: false } });
  assert.deepEqual(idsOf(app), ["a", "b", "c"]);
});

test("no edit gives a feature a value", async () => {
  const app = await open();
  assert.equal(
    app.doc.edit((network) => setValues(network, [["q", 1]])),
    false,
  );
  assert.match(noticeOf(app), /x₂² is a feature. It changes when you change x2/);
  app.doc.edit((network) =>
    setValues(network, [
      ["q", 1],
      ["x1", 2],
    ]),
  );
  app.doc.edit((network) => captureCase(network, [new Map()], false));
  app.doc.edit((network) => applyCase(network, network.cases[0]));
  const { values, cases } = app.doc.network;
  for (const map of [values, cases[0].inputs])
    assert.deepEqual(Object.fromEntries(map), { x1: 2, x2: -3 });
});

test("deleting an input deletes its features and their wires", async () => {
  const app = await open();
  app.selection.select({ nodes: ["x1"] });
  press(app, "delete");
  assert.deepEqual(idsOf(app), ["x2", "q", "y"]);
  assert.deepEqual([...app.doc.network.neurons[0].weights], [["q", 3]]);
});

test("any cut is undone by a paste, even after a reload", async () => {
  const app = await open();
  const [before, ids] = [writeNetwork(app.doc.network), idsOf(app)];
  for (let subset = 1; subset < 2 ** ids.length; subset += 1) {
    for (const reloaded of [false, true]) {
      app.selection.select({ nodes: ids.filter((_, place) => (subset >> place) & 1) });
      const texts = [app.clipboard.cut(), app.clipboard.surroundingsText()];
      if (reloaded) app.clipboard.pasteNetwork(...texts.map((text) => fromJson(JSON.parse(text))));
      else app.clipboard.paste();
      assert.equal(writeNetwork(app.doc.network), before, `${subset} ${reloaded}`);
    }
  }
});

test("a feature that was cut cannot return without its source", async () => {
  const app = await open();
  app.selection.select({ nodes: ["s"] });
  app.clipboard.cut();
  app.selection.select({ nodes: ["x1"] });
  press(app, "delete");
  app.clipboard.paste();
  assert.deepEqual(idsOf(app), ["x2", "q", "y"]);
  assert.match(noticeOf(app), /a feature of x1, which is no longer here/);
});

test("a copied feature takes its source to another network, and reads the copy", async () => {
  const app = await open();
  app.selection.select({ nodes: ["q"] });
  app.clipboard.copy();
  app.doc.open(fromJson({ inputs: [{ id: "x2" }], neurons: [] }));
  app.clipboard.paste();
  assert.deepEqual(app.doc.network.inputs.at(-1), {
    id: "q",
    label: "x₃²",
    feature: "square",
    of: ["x3"],
  });
});

test("a student can add no feature, nor rescale what a locked neuron reads through one", async () => {
  const neurons = [{ ...BENT.neurons[0], locked: true }];
  const [offered] = offeredFeatures(fromJson(BENT));
  const app = await open({ ...BENT, neurons, task: "Try." });
  assert.deepEqual(offeredFeatures(app.doc.network), []);
  app.doc.edit((network) => addFeature(network, offered, app.random));
  assert.match(noticeOf(app), /does not give the feature x₁²/);
  app.doc.edit((network) => changeInputs(network, ["x2"], { scale: 2 }));
  assert.match(noticeOf(app), /y is locked/);
});

test("formulas write a feature out in its sources' signals", () => {
  const latex = (network) => formulasLatex(network).replace(/\s+/g, "");
  const network = fromJson(BENT);
  assert.ok(
    latex(network).includes(
      String.raw`(1\cdotx_{1}\cdotx_{2}+2\cdotx_{1}+3\cdotx_{2}^{2}+4\cdot\text{sin}(x_{1}))`,
    ),
  );
  assert.ok(latex(changeInputs(network, ["x2"], { scale: 2 })).includes("(x_{2}')^{2}"));
});
