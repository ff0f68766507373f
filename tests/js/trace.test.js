import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { fromJson } from "../../static/js/document/file.js";
import { NO_TRACE, termsOf } from "../../static/js/document/trace.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

test("a neuron's terms do not keep an old trace in memory", async () => {
  const network = fromJson({
    inputs: [{ id: "x" }],
    neurons: [{ id: "n", activation: "linear", weights: { x: 3 } }],
  });
  const productIn = (trace) => termsOf(network, trace, network.neurons[0]).shown[0].product;
  const old = new WeakRef({ ...NO_TRACE, network, signals: new Map([["x", 2]]) });
  assert.equal(productIn(old.deref()), 6);

  await setImmediate();
  collectGarbage();
  assert.equal(old.deref(), undefined);
  assert.equal(productIn(NO_TRACE), 0);
});
