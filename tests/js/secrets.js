// Networks with values planted in the user's own data, and everything in which one could leave.

import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";

import { rowsOf } from "../../static/js/document/sequence.js";
import { openSource } from "../../static/js/features/library/files.js";
import { figureSubject } from "../../static/js/features/sharing/downloads.js";
import { makeNetworkFor } from "../../static/js/features/training/commands.js";
import { click, control } from "./screen.js";
import { press } from "./editors.js";

/** Every planted number ends in these digits, which a rounded mean or range does not. */
export const SECRET = /\.\d\d171875(?!\d)/;

export const secretNumber = (whole) => Number(`${whole}.${10 + (whole % 80)}171875`);

const ROWS = Array.from({ length: 12 }, (_, at) => [
  secretNumber(20 + 3 * at),
  secretNumber((7 * at) % 12),
  at % 2,
]);

export async function openTable(world, tab) {
  const csv = ["age,dose,ill", ...ROWS.map(([a, b, ill]) => `${a},${b},${ill ? "yes" : "no"}`)];
  const { stored } = await world.ask("upload_table", { file: new Blob([csv.join("\n")]) });
  await makeNetworkFor(tab, { source: "table", name: "patients.csv", stored, target: "ill" });
}

/** Its inputs are one of its examples, with no mark to say so, as release 0.1.0 left them. */
export function openExamples(tab) {
  const network = {
    format: "neuronpad",
    version: 1,
    name: "Patients",
    inputs: ["age", "dose"].map((id, at) => ({ id, value: ROWS[0][at], scale: 0.1 })),
    neurons: [{ id: "ill", activation: "sigmoid", bias: 0, weights: { age: 0.3, dose: -0.7 } }],
    cases: [{ name: "Typical", inputs: { age: 40, dose: 5 }, expect: { ill: 0 } }],
    data: { source: "own", rows: ROWS },
  };
  return openSource(tab, JSON.stringify(network));
}

/** What a link holds, as text. */
export async function linkText(world, url) {
  const fragment = url.split("#").at(-1);
  if (fragment.startsWith("s=")) return JSON.stringify(await world.ask("read_link", { fragment }));
  return inflateSync(Buffer.from(fragment.slice(2), "base64url")).toString();
}

/** Presses every button of Share and Export, and gives what came of each. */
export async function shareEverything(world, tab, { withData = false, page = true } = {}) {
  const shared = {};
  async function download(name) {
    const before = tab.downloads.length;
    click(control(tab, name));
    await world.idle();
    // Not every network can be exported.
    shared[name] = (await tab.downloads[before]?.blob.text()) ?? "";
  }

  press(tab, "share");
  if (withData) click(control(tab, /^Include my training data/));
  await world.clock.advance(100);
  click(control(tab, "Copy"));
  await world.idle();
  shared.link = await linkText(world, tab.copied.at(-1));
  await download("Download JSON");
  if (page) await download("Download page");
  const { network, frame, sentence } = await figureSubject(tab);
  shared.figure = JSON.stringify([rowsOf(network), rowsOf(frame.network), sentence]);

  press(tab, "export");
  for (const name of ["ONNX model", "NumPy program"]) await download(name);
  tab.shell.closeDialog();
  return shared;
}

export function leaksIn(shared) {
  return Object.keys(shared).filter((name) => SECRET.test(shared[name]));
}
