import assert from "node:assert/strict";
import { test } from "node:test";

import { Scanner, pixelsOf } from "../../static/js/layout/ink.js";

const [WHITE, BLACK, CLEAR] = [
  [255, 255, 255, 255],
  [0, 0, 0, 255],
  [0, 0, 0, 0],
];
const grey = (level) => [level, level, level, 255];

function load(side, colourAt, input) {
  const data = new Uint8ClampedArray(4 * side * side);
  for (let at = 0; at < side * side; at += 1)
    data.set(colourAt(at % side, Math.floor(at / side)), 4 * at);
  const scanner = new Scanner(side, side, 256);
  scanner.add({ data, width: side, height: side }, 0, 0);
  return pixelsOf(scanner.scan, input);
}

const inBar = (x, y) => x >= 10 && x < 30 && y >= 10 && y < 20;
const BAR = [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];

test("ink is found whatever its colour and the paper's", () => {
  const pairs = {
    "black on white": [BLACK, WHITE],
    "white on black": [WHITE, BLACK],
    "white on nothing": [WHITE, CLEAR],
    "black on nothing": [BLACK, CLEAR],
    "yellow on white": [[255, 220, 0, 255], WHITE],
    "chalk on slate": [grey(230), grey(50)],
    "pencil in poor light": [grey(30), grey(100)],
  };
  for (const [name, [ink, paper]] of Object.entries(pairs))
    assert.deepEqual(
      load(40, (x, y) => (inBar(x, y) ? ink : paper), { shape: [4, 4] }),
      BAR,
      name,
    );
});

test("a card with a transparent margin is paper", () => {
  for (const [ink, card] of [
    [BLACK, WHITE],
    [WHITE, BLACK],
  ]) {
    const onCard = (x, y) => Math.min(x, y) > 2 && Math.max(x, y) < 37;
    const colourAt = (x, y) => (inBar(x, y) ? ink : onCard(x, y) ? card : CLEAR);
    assert.deepEqual(load(40, colourAt, { shape: [4, 4] }), BAR);
  }
});

test("blank paper loads blank", () => {
  for (const paper of [WHITE, BLACK, CLEAR, grey(120)])
    for (const centre of [false, true])
      assert.deepEqual(
        load(12, () => paper, { shape: [2, 2], centre }),
        [0, 0, 0, 0],
      );
});

test("an image of the picture's own size keeps its greys", () => {
  const pixels = load(3, (x, y) => grey(x === 1 && y === 1 ? 51 : 0), { shape: [3, 3], max: 16 });
  assert.deepEqual(pixels, [0, 0, 0, 0, 3.2, 0, 0, 0, 0]);
});

test("a hairline survives scaling down, wherever it lies", () => {
  for (const column of [401, 402, 403, 404]) {
    const colourAt = (x, y) => (x === column && y >= 100 && y < 700 ? BLACK : WHITE);
    const pixels = load(800, colourAt, { shape: [8, 8] });
    const inked = [...pixels.keys()].filter((at) => pixels[at] > 0);
    assert.deepEqual(inked, [12, 20, 28, 36, 44, 52]);
    assert.ok(inked.every((at) => pixels[at] === 1));
  }
});

test("a centred hairline ring is unbroken, and about as thick as the pen", () => {
  const colourAt = (x, y) => (Math.abs(Math.hypot(x - 300, y - 450) - 250) < 0.7 ? BLACK : WHITE);
  const pixels = load(800, colourAt, { shape: [28, 28], centre: true });
  // A ring 20 pixels across, drawn with a pen of 2.5, has its ink at a radius of about 9.
  for (let angle = 0; angle < 2 * Math.PI; angle += 0.1) {
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.floor(14 + 9 * part));
    assert.ok(pixels[28 * y + x] > 0.4, `at ${angle}`);
  }
  const ink = pixels.reduce((a, b) => a + b);
  assert.ok(ink > 70 && ink < 150, String(ink));
});
