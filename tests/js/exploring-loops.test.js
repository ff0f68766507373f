// Explore and exercises, on networks with delayed wires.

import assert from "node:assert/strict";
import { test } from "node:test";

import { delayOf } from "../../static/js/document/delays.js";
import { changeNeurons } from "../../static/js/document/edits.js";
import { enforceTerms, makeExercise } from "../../static/js/document/exercise.js";
import { fromJson, toJson } from "../../static/js/document/file.js";
import { withSequence } from "../../static/js/document/sequence.js";
import { backToStart } from "../../static/js/document/start.js";
import { wiringOf } from "../../static/js/document/wiring.js";
import { dividingLine } from "../../static/js/features/explore/dividing-line.js";
import { formulasLatex, matrixLatex } from "../../static/js/features/explore/formula-tokens.js";
import { matrixOf, pastedEntries, setEntries } from "../../static/js/features/explore/matrices.js";
import { withPositions } from "../../static/js/layout/tidy.js";
import { openNetwork } from "../../static/js/state/commands.js";
import { World } from "./service.js";

const ELMAN = {
  inputs: [{ id: "x" }],
  neurons: [
    { id: "p", activation: "linear", initial: -7.25, weights: { x: 2 }, delayed: { p: 3.125 } },
    { id: "q", activation: "linear", weights: { x: 4 } },
    { id: "y", activation: "linear", weights: { p: 1, q: 1 }, delayed: { x: 5.5 } },
  ],
  sequence: [{ x: 1 }, { x: 2 }],
};
const CASES = [{ ticks: [{ inputs: { x: 1 }, expect: { p: 6.75 } }, { expect: { y: 9 } }] }];

const written = (network) => JSON.parse(JSON.stringify(toJson(network)));

test("formulas tell the ticks apart, and give the initial state", () => {
  const lines = formulasLatex(fromJson(ELMAN)).split(" \\\\\n");
  assert.match(lines[0], /p \(t\) &= .* 2 \\cdot x \(t\) \+ 3.125 \\cdot p \(t - 1\) \)$/);
  assert.equal(lines[3], "x (0) &= 0");
  assert.match(lines[4], /^p \(0\) &= -7.25/);
});

test("a delayed feature starts at 0, and not at its formula's value for 0", () => {
  const network = fromJson({
    inputs: [{ id: "x" }, { id: "c", feature: "cos", of: ["x"] }],
    neurons: [{ id: "y", activation: "linear", delayed: { c: 1 } }],
  });
  const latex = formulasLatex(network);
  assert.ok(latex.includes(String.raw`\lbrack c \rbrack (t) &= \text{cos} ( x (t) )`));
  assert.ok(latex.includes(String.raw`\lbrack c \rbrack (0) &= 0`));
});

test("a layer that feeds itself has a delayed column for each of its neurons", () => {
  const network = fromJson(ELMAN);
  const matrix = matrixOf(wiringOf(network), 1);
  const cells = "\tq, last tick\tp, last tick\np\t6\t\nq\t8\t9";
  const entries = pastedEntries(network, matrix, cells, { row: 0, column: 0 });
  const pasted = setEntries(network, entries);
  assert.deepEqual(
    written(pasted).neurons.map(({ delayed }) => delayed),
    [{ q: 6 }, { p: 9, q: 8 }, { x: 5.5 }],
  );
  assert.match(matrixLatex(pasted, 1), /U_\{1\} &= .*\n0 & 6 \\\\\n9 & 8\n/);
});

test("a cell of an ordinary column never closes a loop", () => {
  const entry = { to: "p", column: { from: "y", index: 0 }, value: 1 };
  assert.throws(() => setEntries(fromJson(ELMAN), [entry]), /would close a loop/);
});

test("what a delay holds moves a dividing line", () => {
  const network = fromJson({
    inputs: [{ id: "a" }, { id: "b" }],
    neurons: [{ id: "y", activation: "step", weights: { a: 1 }, delayed: { y: 0.5 } }],
  });
  const range = { min: -2, max: 2 };
  const state = new Map([[delayOf("y"), 1]]);
  const ends = dividingLine(network, "y", network.inputs, [range, range], state);
  assert.deepEqual(
    ends.map(({ x }) => x),
    [-0.5, -0.5],
  );
});

test("a silenced neuron holds 0 from the start, and a silenced delay is felt later", async () => {
  const world = new World();
  const app = await world.open();
  openNetwork(app, withPositions(fromJson(ELMAN)));
  app.shell.openTab("explore");
  async function changesWithout(parts) {
    app.silence.begin({ nodes: [], wires: [], ...parts });
    await world.clock.advance(200);
    return app.explore.ablation.state.value.changed.map(({ how }) => how);
  }
  // y(2) = p(2) + 8 + 5.5, where p(1) = 2 − 3.125 × 7.25 and p(2) = 4 + 3.125 p(1).
  assert.deepEqual(await changesWithout({ wires: [{ from: delayOf("x"), to: "y" }] }), [
    "y −47.1 → −52.6 at tick 2",
  ]);
  assert.deepEqual(await changesWithout({ nodes: ["p"] }), [
    "y −16.7 → 4 at tick 1, y −47.1 → 13.5 at tick 2",
  ]);
  assert.equal(app.tracer.state.passes.at(0).signals.get(delayOf("p")), 0);
});

test("an exercise holds no delayed weight, initial state or hidden target of the solution", () => {
  const solution = fromJson({ ...ELMAN, cases: CASES });
  for (const wired of [true, false]) {
    const made = written(makeExercise(solution, { task: "t", wired, locked: new Set() }));
    assert.doesNotMatch(JSON.stringify(made), /7\.25|3\.125|5\.5|6\.75|"p"|initial/);
    assert.deepEqual(made.neurons[0].delayed, wired ? { n1: 0 } : undefined);
    assert.deepEqual(made.start.sequence, ELMAN.sequence);
    assert.deepEqual(made.cases[0].ticks[1].expect, { y: 9 });
  }
});

test("a locked neuron keeps its memory, and starting again brings the sequence back", () => {
  const terms = { task: "t", wired: false, locked: new Set(["p"]) };
  const made = makeExercise(fromJson({ ...ELMAN, cases: CASES }), terms);
  assert.deepEqual(written(made).neurons[0], { ...ELMAN.neurons[0], locked: true });
  const changed = changeNeurons(made, ["p"], (neuron) => ({ ...neuron, initial: 0 }));
  assert.throws(() => enforceTerms(made, changed), /p is locked/);
  const tried = withSequence(made, [new Map()]);
  assert.deepEqual(written(backToStart(tried)).sequence, ELMAN.sequence);
});
