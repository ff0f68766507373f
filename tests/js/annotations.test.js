import assert from "node:assert/strict";
import { test } from "node:test";

import { changeAnnotation } from "../../static/js/document/annotations.js";
import { fromJson } from "../../static/js/document/file.js";
import { backToStart, captureStart } from "../../static/js/document/start.js";
import { wiringOf } from "../../static/js/document/wiring.js";
import { annotationsOf } from "../../static/js/layout/annotations.js";
import { bodiesOf, boxOf } from "../../static/js/layout/bodies.js";
import { ACTUAL_SIZE } from "../../static/js/layout/camera.js";
import { extentOf } from "../../static/js/layout/fit.js";
import { FIGURE_FORMAT } from "../../static/js/layout/format.js";
import { overlap } from "../../static/js/layout/geometry.js";
import { tidy } from "../../static/js/layout/tidy.js";

function annotated(...annotations) {
  return fromJson({
    inputs: [{ id: "x", x: 0, y: 0 }],
    neurons: [{ id: "y", activation: "step", weights: { x: 1 }, x: 700, y: 400 }],
    annotations,
  });
}

test("a note with neither text nor arrow goes, and one with an arrow stays", () => {
  const network = annotated({ text: "a", x: 0, y: 99 }, { text: "b", x: 9, y: 9, to: [1, 2] });
  assert.equal(changeAnnotation(network, 0, { text: " " }).annotations.length, 1);
  assert.deepEqual(changeAnnotation(network, 1, { text: "" }).annotations[1].to, [1, 2]);
});

test("Tidy moves a note with the node that it points at", () => {
  const tidied = tidy(annotated({ text: "out", x: 650, y: 300, to: [700, 400] }));
  const { x, y } = tidied.positions.get("y");
  assert.deepEqual(tidied.annotations, [{ text: "out", x: x - 50, y: y - 100, to: [x, y] }]);
});

test("a note covers no node, and its arrow stops at the edge of one", () => {
  const network = annotated({ text: "on it", x: 0, y: 0 }, { x: 700, y: 600, to: [700, 400] });
  const bodies = bodiesOf(wiringOf(network), network.positions, ACTUAL_SIZE);
  const [note, arrow] = annotationsOf(network, bodies, ACTUAL_SIZE);
  assert.equal(overlap(note.box, boxOf(bodies.of("x"))), false);
  assert.deepEqual(arrow.tip, { x: 700, y: 400 + 36 + 4 });
});

test("the room that a network takes includes its notes and arrows", () => {
  const network = annotated({ text: "far", x: 0, y: -900, to: [2000, 0] });
  const { top, right } = extentOf(network, ACTUAL_SIZE, FIGURE_FORMAT);
  assert.deepEqual([top, right], [-912, 2000]);
});

test("text that an author adds while solving is not in the start", () => {
  const exercise = annotated({ text: "hint", x: 0, y: 99 });
  const started = { ...exercise, start: captureStart(exercise) };
  const solved = changeAnnotation(started, 1, { text: "answer", x: 0, y: 200 });
  assert.deepEqual(backToStart(solved).annotations, exercise.annotations);
});
