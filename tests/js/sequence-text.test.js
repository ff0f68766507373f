import assert from "node:assert/strict";
import { test } from "node:test";

import { fromJson } from "../../static/js/document/file.js";
import { pasteSequence, writeSequence } from "../../static/js/document/sequence-text.js";
import { rowsOf } from "../../static/js/document/sequence.js";

/** With three ticks, at each of which every input is `value`. */
function looped(inputs, value = 0) {
  const tick = Object.fromEntries(inputs.flatMap(({ id, shape }) => (shape ? [] : [[id, value]])));
  const neurons = [{ id: "y", activation: "linear", delayed: { y: 1 } }];
  return fromJson({ inputs, neurons, sequence: [tick, tick, tick] });
}

const ONE = looped([{ id: "x" }], 9);
const TWO = looped([{ id: "a" }, { id: "x2", label: "Reset" }], 9);
const SWITCHES = looped(["a", "b"].map((id) => ({ id, switch: true })));

const pasted = (network, text, place) =>
  rowsOf(pasteSequence(network, text, place).network).join("|");

function check(network, expected, texts, place) {
  for (const text of texts)
    assert.equal(pasted(network, text, place), expected, JSON.stringify(text));
}

test("a row, a column and a list are all one input's sequence", () => {
  check(ONE, "1|-2|0.5|4", [
    "1 -2 0.5 4",
    "1\t−2\t0,5\t4\r\n",
    "1,-2,0.5,4",
    "1, -2, 1/2, 4,",
    "1;-2;0,5;4",
    "1\r\n-2\r\n0,5\r\n4\r\n",
    "\n1\n-2\n.5\n4\n\n",
    "\ufeffx\n1\n-2\n0.5\n4",
    "Height [m]\n1\n-2\n0.5\n4",
    "x: 1 -2 0.5 4",
    "x = [1, -2, 0.5, 4]",
    "array([ 1. , -2. ,\n        0.5,  4. ])",
    "tensor([[1.], [-2.], [5e-1], [4.]])",
    "[\n  1,\n  -2,\n  0.5,\n  4\n]",
    "(1, -2, 0.5, 4)",
    "tick,x,y\n1,1,7\n2,-2,7\n3,0.5,7\n4,4,7\n",
    ",x\n0,1\n1,-2\n2,0.5\n3,4\n",
  ]);
});

test("a table is read either way round, and by its headings if it has them", () => {
  check(TWO, "1,2|3,4|5,6", [
    "1\t2\n3\t4\n5\t6",
    "1 3 5\n2 4 6",
    "1,2\n3,4\n5,6\n",
    "reset\ta\n2\t1\n4\t3\n6\t5",
    '"a","Reset"\n1,2\n3,4\n5,6',
    "tick\t1\t2\t3\na\t1\t3\t5\nReset\t2\t4\t6\ny\t?\t?\t?",
    "Reset: 2, 4, 6\n\na: 1, 3, 5",
    "a,Reset\n1,2\n3,4\n5,6",
    "```csv\na,Remarks,Reset\n1,low,2\n3,,4\n5,high,6\n```\n",
    "first second\n1 2\n3 4\n5 6",
    "| a | Reset |\n|---|--:|\n| 1 | 2 |\n| 3 | 4 |\n| 5 | 6 |\n",
    "[[1, 2], [3, 4], [5, 6]]",
    "[(1, 2), (3, 4), (5, 6)]",
    '{"x2": [2, 4, 6], "a": [1, 3, 5]}',
  ]);
});

test("a square table has a row for each tick, unless it is pasted into the strip", () => {
  check(TWO, "1,2|3,4", ["1\t2\n3\t4"]);
  check(TWO, "1,3|2,4", ["1\t2\n3\t4"], { id: "a", tick: 0 });
});

test("a column of decimal commas that is pasted into one input's row stays one column", () => {
  check(TWO, "1.5,9|2.25,9|9,9", ["1,5\n2,25"], { id: "a", tick: 0 });
});

test("switches take bits, and words for them", () => {
  check(SWITCHES, "0,1|1,1|1,0", [
    "011\n110",
    "a: 011\nb: 110",
    "0,1\n1,1\n1,0",
    "FALSE\tTRUE\nTRUE\tTRUE\nTRUE\tFALSE",
    "[[False, True], [True, True], [True, False]]",
  ]);
  const { inputs } = pasteSequence(SWITCHES, "a: 0 2 1").network;
  assert.deepEqual(
    inputs.map((input) => input.switch),
    [undefined, true],
  );
});

test("part of a sequence is written over what is there", () => {
  check(TWO, "9,9|9,1|9,2|0,3", ["1 2 3", "1\n2\n3"], { id: "x2", tick: 1 });
  check(TWO, "9,1|9,2|9,9", ["Reset: 1 2"]);
  check(ONE, "5|9|9", ["5"], { id: "x", tick: 0 });
});

test("a picture takes a row of pixels at each tick", () => {
  check(looped([{ id: "p", shape: [2, 2] }]), "1,0,0,1|0,1,1,0", ["1 0 0 1\n0 1 1 0"]);
});

test("what is written is read back, whatever the inputs are called", () => {
  for (const labels of [
    ["x 1", "x: 2"],
    ["same", "same"],
    ["2", "t"],
    ["b", "a"],
    ["on", "v[0]"],
  ]) {
    const network = looped(["a", "b"].map((id, at) => ({ id, label: labels[at] })));
    const filled = pasteSequence(network, "[[0.1, -2], [1e-7, 1234.5], [3, 4]]").network;
    check(network, "0.1,-2|1e-7,1234.5|3,4", [writeSequence(filled)]);
  }
});

test("text that is no sequence is refused with the reason", () => {
  for (const [text, reason] of [
    [" \n", /no numbers/],
    ["hello", /no numbers/],
    ["1 2 x 4", /a, value 3: “x” is not a number/],
    ["1\t2\n\t4\n5\t6", /a, value 2: the cell is empty/],
    ["1 2 3\n4 5 6\n7 8 9", /3 values a tick, but the network takes 2/],
    ["a: 1 2\nc: 3 4", /No single input is called “c”/],
    ["a: 1 2\na: 3 4", /a is given twice/],
    ["Reset: 1 O 1", /Reset, value 2: “O” is not a number/],
    ["1 1e999", /too large/],
    ["1 ".repeat(1001), /at most 1,000 ticks, and that would be 1,001/],
  ]) {
    assert.throws(() => pasteSequence(TWO, text), reason, text);
  }
});
