import assert from "node:assert/strict";
import { test } from "node:test";

import { addNeatly, formatApart, formatNumber } from "../../static/js/document/numbers.js";

test("numbers are written as with a pencil", () => {
  const values = [0.1 + 0.2, -1.2345, 2 / 3, -0, 1234567.89, 1e-20, 1.5e300, 100, -1e10];
  const texts = ["0.3", "−1.2345", "0.667", "0", "1234568", "1e−20", "1.5e300", "100", "−1e10"];
  assert.deepEqual(values.map(formatNumber), texts);
});

test("rounding never contradicts a decision", () => {
  assert.deepEqual(formatApart(1.99999999, 2), ["1.99999999", "2"]);
  assert.deepEqual(formatApart(1 / 3, 0.3332), ["0.3333", "0.3332"]);
  assert.deepEqual(formatApart(2.6, 2.6), ["2.6", "2.6"]);
  assert.deepEqual(formatApart(2 / 3, 5), ["0.667", "5"]);
});

test("nudges land on round numbers", () => {
  let value = 0.3;
  for (let count = 0; count < 13; count += 1) value = addNeatly(value, -0.1);
  assert.equal(value, -1);
});
