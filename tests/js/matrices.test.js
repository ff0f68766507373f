import assert from "node:assert/strict";
import { test } from "node:test";

import { dividingLine } from "../../static/js/features/explore/dividing-line.js";
import { changeInputs, remove } from "../../static/js/document/edits.js";
import {
  entryAt,
  matrixOf,
  pastedEntries,
  setEntries,
} from "../../static/js/features/explore/matrices.js";
import { wiringOf } from "../../static/js/document/wiring.js";
import { drawMatrices } from "../../static/js/features/explore/matrix-table.js";
import { labelled, nodesIn, typeInto } from "./controls.js";
import { openEditor } from "./editors.js";
import { FakeBackend } from "./fakes.js";
import { network } from "./networks.js";

function afterPasting(text) {
  const before = network("a b", { p: { a: 9, b: 9 }, q: { a: 9, b: 9 } });
  const matrix = matrixOf(wiringOf(before), 1);
  const after = setEntries(before, pastedEntries(before, matrix, text, { row: 0, column: 0 }));
  return matrix.rows.map((to) =>
    matrix.columns.slice(0, 2).map((column) => entryAt(after, to, column)),
  );
}

test("cells are pasted as spreadsheets and people write them", () => {
  for (const text of [
    "0.5\t-2\r\n3\t1e-3\r\n",
    "\ufeff0,5;−2\n\n3;0,001\n;\n",
    "0.5,-2\n3,0.001",
    "0.5, -2\n3, 0.001",
    " 0,5  -2\n3 1/1000",
    "a\tb\n0.5\t-2\n3\t0.001",
    "My weights\n\tB\tA\nq\t0.001\t3\np\t-2\t0.5",
  ]) {
    assert.deepEqual(
      afterPasting(text),
      [
        [0.5, -2],
        [3, 0.001],
      ],
      text,
    );
  }
});

test("a bad cell or heading is named", () => {
  assert.throws(() => afterPasting("1\t2\n3\t#4"), /Row 2, column 2: “#4” is not a number/);
  assert.throws(() => afterPasting("a\tz\n1\t2"), /heading “z”/);
  assert.throws(() => afterPasting("1,000\t2"), /could be 1000 or 1.000/);
});

test("a dividing line allows for scaling and for held inputs", () => {
  // 1 × 2(a − 1) + 1 × b + 3 × 1 = 0, so b = −2a − 1.
  const plain = network("a b c", { y: { a: 1, b: 1, c: 3 } });
  const scaled = {
    ...changeInputs(plain, ["a"], { offset: 1, scale: 2 }),
    values: new Map([["c", 1]]),
  };
  const ranges = [
    { min: -1, max: 1 },
    { min: -5, max: 5 },
  ];
  assert.deepEqual(dividingLine(scaled, "y", scaled.inputs.slice(0, 2), ranges), [
    { x: -1, y: 1 },
    { x: 1, y: -3 },
  ]);
});

test("an empty cell that is pasted keeps its place, and is no wire", () => {
  const before = network("a b", { p: { a: 9, b: 9 }, q: { a: 9, b: 9 }, r: { a: 9, b: 9 } });
  const matrix = matrixOf(wiringOf(before), 1);
  for (const [text, expected] of [
    ["1\n\n3", "1 9, - 9, 3 9"],
    ["1\r\n\r\n3\r\n", "1 9, - 9, 3 9"],
    ["\n2\n3\n", "- 9, 2 9, 3 9"],
    ["1\r\n2\r\n\r\n", "1 9, 2 9, - 9"],
    ["1\n2\n3\n\n\n", "1 9, 2 9, 3 9"],
    ["\nb\n1\n\n3", "9 1, 9 -, 9 3"],
    ["1\t\n\t\n\t6\n", "1 -, - -, - 6"],
    ["1;2\n;\n5;6", "1 2, - -, 5 6"],
    ["1,2\n,\n5,6", "1 2, - -, 5 6"],
    [" 1.5 2\n\n 3 4", "1.5 2, 3 4, 9 9"],
    ["\ta\tb\nr\t5\t\n\t\t\np\t\t2", "- 2, 9 9, 5 -"],
  ]) {
    const after = setEntries(before, pastedEntries(before, matrix, text, { row: 0, column: 0 }));
    const rows = after.neurons.map(({ weights }) =>
      ["a", "b"].map((id) => weights.get(id) ?? "-").join(" "),
    );
    assert.equal(rows.join(", "), expected, JSON.stringify(text));
  }
});

test("emptying cells leaves every row and column where it is", async () => {
  const neurons = [
    { id: "h", activation: "step", weights: { a: 1 } },
    { id: "y", activation: "step", weights: { a: 2, h: 3 } },
  ];
  const app = await openEditor(new FakeBackend({ inputs: [{ id: "a" }], neurons }));
  app.explore.set({ layer: 2 });
  const cell = (label) => labelled(drawMatrices(app), label);
  const cells = () =>
    nodesIn(drawMatrices(app))
      .filter(({ tag }) => tag === "input")
      .map(({ props }) => props.value);
  typeInto(cell("a to y"), "");
  assert.deepEqual(cells(), ["", "3", "0"]);
  typeInto(cell("h to y"), "");
  assert.deepEqual(cells(), ["", "", "0"]);
  app.doc.undo();
  typeInto(cell("a to y"), "5");
  assert.deepEqual(cells(), ["5", "3", "0"]);
  app.doc.edit((old) => remove(old, { nodes: ["h"], wires: [] }));
  assert.deepEqual(cells(), ["5", "0"]);
});
