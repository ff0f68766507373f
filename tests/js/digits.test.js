// The digits that the user chooses to see. working.test.js redoes the working at several settings.

import assert from "node:assert/strict";
import { test } from "node:test";

import { almost } from "../../static/js/document/numbers.js";
import { Rounding } from "../../static/js/document/rounding.js";
import { formulasLatex, matrixLatex } from "../../static/js/features/explore/formula-tokens.js";
import { drawMatrices } from "../../static/js/features/explore/matrix-table.js";
import { plainText } from "../../static/js/playback/sentences.js";
import { openEditor } from "./editors.js";
import { FakeBackend, settle } from "./fakes.js";
import { rowsOf } from "./pencil.js";
import { forward } from "./textbook.js";
import "./views.js";

const textsAt = (digits, values) => values.map(new Rounding([], digits).text);

async function open(neuron, digits) {
  const inputs = [{ id: "x", value: 1 }];
  const backend = new FakeBackend({ inputs, neurons: [neuron], display: { digits } });
  const passes = [];
  backend.operations.forward = (request) => {
    passes.push(request);
    return { traces: [forward(request.network, request.rows[0])], curves: [] };
  };
  return { ...(await openEditor(backend)), passes };
}

const THIRD = { id: "y", activation: "linear", weights: { x: 1 / 3 } };
const sentenceOf = (app) => plainText(app.tracer.sentence);
const choose = (app, digits) => app.doc.edit((network) => ({ ...network, display: { digits } }));

test("they are significant digits, and a short number gains no zeros", () => {
  assert.deepEqual(
    textsAt(9, [0.2983711087600027, 0.35891647971788465, 0.1497807161327628, 0.1 + 0.2, 1e-7 / 3]),
    ["0.298371109", "0.358916480", "0.149780716", "0.3", "3.33333333e−8"],
  );
  assert.deepEqual(textsAt(2, [0.126, -1.2345, 0.5, 0.0012345]), ["0.13", "−1.2", "0.5", "0.0012"]);
});

test("however few they are, only a whole number looks like one", () => {
  assert.deepEqual(textsAt(1, [0.96, 125, 123.456, almost(1)]), ["0.96", "125", "123.5", "1.00"]);
});

test("a label keeps them, unless it cannot grow", () => {
  const { label, brief } = new Rounding([], 9);
  assert.deepEqual([label(-1 / 3, 7), brief(-1 / 3, 7)], ["−0.333333333", "−0.3333"]);
});

test("one digit never puts a sum on the wrong side of its threshold", async () => {
  const neuron = { id: "y", activation: "step", threshold: 0.3, weights: { x: 0.2996 } };
  assert.match(
    sentenceOf(await open(neuron, 1)),
    /1 × 0\.2996 = 0\.2996.* 0\.3, so it stays quiet/,
  );
});

test("a change shows at once, with no new pass, and undo takes it back", async () => {
  const app = await open(THIRD);
  assert.match(sentenceOf(app), /1 × 0\.333 ≈ 0\.333,/);
  choose(app, 5);
  assert.match(sentenceOf(app), /1 × 0\.33333 ≈ 0\.33333,/);
  assert.deepEqual(rowsOf(drawMatrices(app))[0], ["y", "0.33333", "0"]);
  assert.match(formulasLatex(app.doc.network), / 0\.33333 /);
  assert.match(matrixLatex(app.doc.network, 1), /\n0\.33333\n/);
  app.doc.undo();
  assert.match(sentenceOf(app), /1 × 0\.333 ≈ 0\.333,/);
  await settle();
  assert.equal(app.passes.length, 1);
});

test("a pass that was on its way gets the digits chosen since", async () => {
  const app = await open(THIRD);
  app.doc.edit((network) => ({ ...network, values: new Map([["x", 2]]) }));
  choose(app, 2);
  await settle();
  assert.match(sentenceOf(app), /2 × 0\.333? ≈ 0\.67,/);
});
