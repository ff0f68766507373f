import assert from "node:assert/strict";
import { test } from "node:test";

import { layeredNetwork } from "../../static/js/layout/build.js";
import { boxOf } from "../../static/js/layout/bodies.js";
import { ACTUAL_SIZE } from "../../static/js/layout/camera.js";
import { samplesOf } from "../../static/js/layout/routes.js";
import { contains, footprintOf, overlap } from "../../static/js/layout/geometry.js";
import { tidy } from "../../static/js/layout/tidy.js";
import { sceneOf } from "../../static/js/layout/scene.js";
import { wiringOf } from "../../static/js/document/wiring.js";
import { network, randomNetwork, seeded } from "./networks.js";

const pairsOf = (items) => items.flatMap((a, index) => items.slice(0, index).map((b) => [a, b]));

test("after Tidy wires run left to right and through no node, and nothing overlaps", () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round += 1) {
    const tidied = tidy(randomNetwork(random));
    const { positions } = tidied;
    const wiring = wiringOf(tidied);
    const { nodes, wires, bodies } = sceneOf(tidied, ACTUAL_SIZE, null, null);
    for (const [a, b] of pairsOf(nodes.map((id) => footprintOf(wiring, positions, id)))) {
      assert.ok(!overlap(a, b));
    }
    for (const { from, to, path } of wires) {
      assert.ok(positions.get(from).x < positions.get(to).x);
      for (const id of nodes.filter((id) => id !== from && id !== to)) {
        const body = boxOf(bodies.of(id));
        assert.ok(!samplesOf(path).points.some((point) => contains(body, point)), `round ${round}`);
      }
    }
  }
});

test("Tidy uncrosses what can be uncrossed", () => {
  const { positions } = network("a b c", { p: { c: 1 }, q: { a: 1 }, r: { b: 1 } });
  const topDown = (ids) => ids.toSorted((a, b) => positions.get(a).y - positions.get(b).y);
  const sources = { p: "c", q: "a", r: "b" };
  assert.deepEqual(
    topDown(["p", "q", "r"]).map((id) => sources[id]),
    topDown(["a", "b", "c"]),
  );
});

test("many wires are drawn as bands, with only the strongest of one neuron", () => {
  const scene = sceneOf(layeredNetwork([40, 30, 2], ["relu"], seeded(3)), ACTUAL_SIZE, null, "h1");
  assert.deepEqual(
    scene.bands.map(({ count }) => count),
    [1200],
  );
  assert.equal(scene.wires.filter(({ to }) => to === "h1").length, 12);
  assert.equal(scene.wires.length, 12 + 60);
});

test("layers come from the wiring, with the answers last", () => {
  const { layers } = wiringOf(network("a", { y: { q: 1 }, q: { p: 1 }, p: { a: 1 }, z: { a: 1 } }));
  assert.deepEqual(
    layers.map(({ name, ids }) => [name, ...ids]),
    [
      ["Input layer", "a"],
      ["Hidden layer 1", "p"],
      ["Hidden layer 2", "q"],
      ["Output layer", "y", "z"],
    ],
  );
});
