// Questions for the engine, other than the trace.

import { essentialsOf, send } from "../../backend/client.js";
import { Refusal, rowOf } from "../../document/network.js";
import { checkSize, download, fileNameOf } from "../library/files.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */

/** @typedef {{outputs: number[], fires: boolean[]}} Column One neuron's answer to each row. */
/** @typedef {{low: number, high: number, size: number, pixels: Uint8Array}} DecisionMap */
/** @typedef {{id: string, min: number, max: number}} Axis */
/** @typedef {{neuron: string, source?: string, index?: number, by: number}} Change */
/** @typedef {{outputs: Record<string, number>, passes: boolean | null}} Outcome */
/** @typedef {{passed: number, total: number, failed: string[], problem: string | null}} Mark */
/**
 * @typedef {object} Nudged
 * @property {number} value
 * @property {number[]} values
 * @property {number[]} step_sweep
 * @property {number[]} smooth_sweep
 * @property {number} step_output
 * @property {number} before
 * @property {number} after
 * @property {number[]} derivatives
 */

/** @param {string} path @param {Network} network @param {object} fields */
export function ask(path, network, fields) {
  return send(path, essentialsOf(network), fields, { placed: false });
}

/** @param {Network} network @param {number[][]} rows @param {string[]} ids All different. */
export async function probe(network, rows, ids) {
  const { outputs, fires } = await ask("probe", network, { rows, ids });
  /** @type {Map<string, Column>} */
  const columns = new Map(ids.map((id, at) => [id, { outputs: outputs[at], fires: fires[at] }]));
  return columns;
}

/**
 * @param {Network} network @param {Axis[]} axes @param {{size: number, ids: string[]}[]} pictures
 * @returns {Promise<Map<string, DecisionMap>[]>}
 */
export async function fetchMaps(network, axes, pictures) {
  const fields = {
    row: rowOf(network),
    axes: axes.map(({ id, min, max }) => [id, min, max]),
    pictures,
  };
  const reply = await ask("maps", network, fields);
  return pictures.map(({ size, ids }, picture) => {
    const maps = ids.map((id, index) => {
      const { low, high, pixels } = reply.pictures[picture][index];
      return /** @type {const} */ ([id, { low, high, size, pixels: bytesOf(pixels) }]);
    });
    return new Map(maps);
  });
}

/**
 * @param {Network} network @param {string} output @param {Change[]} changes
 * @param {number} steepness
 * @returns {Promise<Nudged>}
 */
export function fetchNudge(network, output, changes, steepness) {
  return ask("nudge", network, { row: rowOf(network), output, changes, steepness });
}

/** @param {Network} network @returns {Promise<Outcome[]>} */
export async function fetchOutcomes(network) {
  const { cases, tolerance } = network;
  const essentials = { ...essentialsOf(network), cases, tolerance };
  return (await send("cases", essentials, {}, { placed: false })).outcomes;
}

/** A file that cannot be read is one failed mark. @param {Network} exercise @param {File} file @returns {Promise<Mark>} */
export async function markFile(exercise, file) {
  try {
    checkSize(file);
    return await send("mark", exercise, { file: await base64Of(file) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const total = exercise.cases?.filter((one) => one.expect?.size).length ?? 0;
    return { passed: 0, total, failed: [], problem: error.message };
  }
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("The file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

/** @param {Store} store @param {"json" | "onnx" | "numpy" | "torch"} format @param {boolean} withData */
export function downloadExport(store, format, withData = false) {
  const { file } = store.state;
  store.attemptLater(async () => {
    const reply = await send("export", file, { format, with_data: withData });
    download(
      new Blob([bytesOf(reply.file)]),
      fileNameOf(file, { json: "json", onnx: "onnx", numpy: "py", torch: "py" }[format]),
    );
  });
}
