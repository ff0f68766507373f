// An editor without a page, and what tests do with one.

import { createApp, startApp } from "../../static/js/app.js";
import { changeWeights } from "../../static/js/document/edits.js";
import { weightOf } from "../../static/js/document/network.js";
import { FakeBackend, FakeClock, settle } from "./fakes.js";
import { seeded } from "./networks.js";

export const XOR = {
  name: "XOR",
  inputs: [
    { id: "a", switch: true, value: 1 },
    { id: "b", switch: true, value: 0 },
  ],
  neurons: [
    { id: "or", activation: "step", threshold: 1, weights: { a: 1, b: 1 } },
    { id: "and", activation: "step", threshold: 2, weights: { a: 1, b: 1 } },
    { id: "xor", activation: "step", threshold: 1, weights: { or: 1, and: -1 } },
  ],
};

/** A second one on the same backend is a second tab. What it downloads is in `downloads`. */
export async function openEditor(backend = new FakeBackend(XOR)) {
  const downloads = [];
  const browser = { download: (blob, name) => downloads.push({ blob, name }) };
  const app = createApp(backend, { clock: new FakeClock(), random: seeded(1), browser });
  await startApp(app, {});
  await settle();
  return { ...app, backend, downloads };
}

/** Presses a button, which must be enabled. */
export function press(app, name) {
  const { enabled, run } = app.actions[name];
  if (enabled?.(app) === false) throw new Error(`${name} is disabled`);
  run(app);
}

/** The edit that sets the weight from a to or. */
export function weighing(weight) {
  return (network) => changeWeights(network, [{ from: "a", to: "or" }], () => weight);
}

export function shownWeight({ doc }) {
  return weightOf(doc.network, { from: "a", to: "or" });
}
