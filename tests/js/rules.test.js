// Rules that Python has its own copy of. tests/unit/test_rules.py runs the same cases on that.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { isNear } from "../../static/js/document/cases.js";
import { wholeFromJson, writeWhole } from "../../static/js/document/deck-file.js";
import { enforceTerms } from "../../static/js/document/exercise.js";
import { fromJson, writeNetwork } from "../../static/js/document/file.js";
import { copyOf } from "../../static/js/document/handout.js";
import { parseNumber } from "../../static/js/document/numbers.js";
import { PUBLIC_FIELDS, withoutOwnData } from "../../static/js/document/privacy.js";
import { wiringOf } from "../../static/js/document/wiring.js";
import { isCloseEnough } from "../../static/js/playback/questions.js";

const RULES = new URL("../rules/", import.meta.url);

const readText = (name) => readFileSync(new URL(name, RULES), "utf8");
const loadCases = (name) => JSON.parse(readText(`${name}.json`));
const withoutNulls = (record) =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));

function backwards(value) {
  if (Array.isArray(value)) return value.map(backwards);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).reverse();
  return Object.fromEntries(entries.map(([key, field]) => [key, backwards(field)]));
}

test("layers", () => {
  for (const { name, network, sizes } of loadCases("layers")) {
    const { inputCount, layers } = wiringOf(fromJson(network));
    assert.deepEqual([inputCount, ...layers.slice(1).map(({ ids }) => ids.length)], sizes, name);
  }
});

test("numbers", () => {
  for (const { text, value, refusal } of loadCases("numbers")) {
    if (refusal) assert.throws(() => parseNumber(text), new RegExp(refusal), text);
    else assert.equal(parseNumber(text), value, text);
  }
});

test("answers", () => {
  for (const { name, given, right, passes } of loadCases("answers")) {
    assert.equal(isCloseEnough(given, right), passes, name);
  }
});

test("tolerance", () => {
  for (const { name, activation, tolerance, output, target, passes } of loadCases("tolerance")) {
    const network = fromJson(
      withoutNulls({ inputs: [], neurons: [{ id: "y", activation }], tolerance }),
    );
    assert.equal(isNear(network, "y", output, target), passes, name);
  }
});

test("locks", () => {
  const { exercise, changes } = loadCases("locks");
  for (const { name, input, neuron, kept } of changes) {
    const work = structuredClone(exercise);
    work.inputs[0] = { ...work.inputs[0], ...input };
    work.neurons[0] = withoutNulls({ ...work.neurons[0], ...neuron });
    const edit = () => enforceTerms(fromJson(exercise), fromJson(work));
    if (kept) assert.doesNotThrow(edit, name);
    else assert.throws(edit, /locked/, name);
  }
});

test("private data", () => {
  const { inputs, cases } = loadCases("private-data");
  for (const { name, fields, data, values, cases: kept } of cases) {
    const own = fromJson({ inputs, neurons: [], ...fields });
    const shared = JSON.parse(writeNetwork(withoutOwnData(own)));
    assert.deepEqual(shared.data ?? null, data, name);
    assert.deepEqual(
      shared.inputs.map(({ value = null }) => value),
      values,
      name,
    );
    assert.deepEqual(shared.cases, kept, name);
    assert.ok(!("values_from_data" in shared), name);
  }
});

test("a fitted slider leaves with round ends", () => {
  for (const { name, exact, rounded } of loadCases("private-data").ranges) {
    const fitted = { id: "x", column: "x", offset: 0, scale: 1, min: exact[0], max: exact[1] };
    const [{ min, max }] = withoutOwnData(fromJson({ inputs: [fitted], neurons: [] })).inputs;
    assert.deepEqual([min, max], rounded, name);
  }
});

test("public fields", () => {
  assert.deepEqual(PUBLIC_FIELDS, loadCases("private-data").public);
});

test("the file writer", () => {
  for (const name of readdirSync(new URL("written/", RULES))) {
    const text = readText(`written/${name}`);
    assert.equal(writeNetwork(fromJson(backwards(JSON.parse(text)))), text, name);
  }
});

test("the deck writer", () => {
  const text = readText("written-deck.json");
  assert.equal(writeWhole(wholeFromJson(JSON.parse(text))), text);
});

test("the students' copy", () => {
  for (const { name, own, copy } of loadCases("students-copy")) {
    assert.deepEqual(JSON.parse(writeWhole(copyOf(wholeFromJson(own), "start"))), copy, name);
  }
});
