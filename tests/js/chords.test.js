import assert from "node:assert/strict";
import { test } from "node:test";

import { chordOf } from "../../static/js/input/chords.js";

function chord(key, code, held = "") {
  const getModifierState = (name) => held.includes(name);
  const [ctrlKey, shiftKey] = ["Ctrl", "Shift"].map(getModifierState);
  return chordOf({ key, code, ctrlKey, shiftKey, metaKey: false, getModifierState });
}

test("on a layout of another script, keys go by their place", () => {
  assert.equal(chord("я", "KeyZ", "Ctrl"), "Mod+z");
  assert.equal(chord("Я", "KeyZ", "Ctrl Shift"), "Mod+Shift+Z");
  assert.equal(chord("т", "KeyN"), "n");
  assert.equal(chord("ς", "KeyW"), "w");
  assert.equal(chord("'", "KeyW"), "w");
  assert.equal(chord("÷", "KeyI", "Shift"), "Shift+I");
  assert.equal(chord("ื", "KeyN"), "n");
  assert.equal(chord("۰", "Digit0", "Ctrl"), "Mod+0");
});

test("on a Latin layout, keys go by their letter", () => {
  assert.equal(chord("z", "KeyY", "Ctrl"), "Mod+z");
  assert.equal(chord("z", "KeyW", "Ctrl"), "Mod+z");
  assert.equal(chord("m", "Semicolon"), "m");
  assert.equal(chord("?", "KeyM", "Shift"), "?");
  assert.equal(chord(";", "KeyZ", "Ctrl"), "Mod+;");
  assert.equal(chord("é", "KeyW"), "é");
  assert.equal(chord("N", "KeyN"), "n");
  assert.equal(chord("Dead", "KeyE"), "Dead");
});

test("AltGr types a character, and is no Ctrl", () => {
  assert.equal(chord("€", "KeyE", "Ctrl AltGraph"), "€");
  assert.equal(chord("/", "KeyQ", "Ctrl AltGraph"), "/");
});
