// What the Explore tab asks of the engine, and what each answer depends on.

import { planeOf, valuesAt } from "../../document/categories.js";
import { computationOf, passOf } from "../../document/computation.js";
import { isDelay, sourceOf } from "../../document/delays.js";
import { lookUp, rowOf } from "../../document/network.js";
import { NO_STATE, heldState, stateField, stateKey } from "./held-state.js";
import { currentChanges, nudgedOutput } from "./nudges.js";
import { axisInputs, axisOf, heldNetwork, planeKey, shownNeuron } from "./plane.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Change } from "./nudges.js" */
/** @import { Exploring } from "./state.js" */

/** @typedef {{outputs: number[], fires: boolean[]}} Answers One neuron's, to each row. */
/** @typedef {{id: string, xs: number[], ys: number[]}} ResponseCurve */

/**
 * @typedef {object} Nudged
 * @property {Change[]} changes
 * @property {number} value
 * @property {number[]} values
 * @property {number[]} step_sweep
 * @property {number[]} smooth_sweep
 * @property {number} step_output
 * @property {number} before
 * @property {number} after
 * @property {number[]} derivatives
 */

const CURVE_POINTS = 161;

/**
 * @param {Client} client @param {Network} network
 * @param {number[][]} rows @param {string[]} ids All different.
 */
export async function probe(client, network, rows, ids, state = NO_STATE) {
  const request = { rows, ids, ...stateField(state) };
  const { outputs, fires } = await client.ask("probe", request, { about: network });
  /** @type {Map<string, Answers>} */
  const columns = new Map(ids.map((id, at) => [id, { outputs: outputs[at], fires: fires[at] }]));
  return columns;
}

/** The shown neuron's output along the only axis. @param {Exploring} app */
export function curveNeed(app) {
  const network = heldNetwork(app);
  const axes = axisInputs(app);
  const state = heldState(app);
  if (axes.length !== 1 || !state) return null;
  const [input] = axes;
  const id = shownNeuron(app);

  const ask = async () => {
    const { min, max } = axisOf(app, input);
    const xs = Array.from(
      { length: CURVE_POINTS },
      (_, at) => min + ((max - min) * at) / (CURVE_POINTS - 1),
    );
    const line = planeOf(network, axes);
    const rows = xs.map((x) => rowOf({ ...network, values: valuesAt(line, [x]) }));
    const answers = await probe(app.client, network, rows, [id], state);
    return { id, xs, ys: lookUp(answers, id).outputs };
  };

  return { depends: [...computationOf(network), id, stateKey(state), ...planeKey(app, axes)], ask };
}

/** @param {Exploring} app @returns {Need<Nudged> | null} */
export function nudgeNeed(app) {
  const { network } = app.player;
  const { steepness } = app.explore.state;
  const [output, changes] = [nudgedOutput(app), currentChanges(app)];
  const state = heldState(app);
  if (changes.length === 0 || !state) return null;
  return {
    depends: [...passOf(network), output, steepness, stateKey(state), JSON.stringify(changes)],
    async ask() {
      const request = {
        row: rowOf(network),
        output,
        changes: changes.map(changeJson),
        steepness,
        ...stateField(state),
      };
      return { ...(await app.client.ask("nudge", request, { about: network })), changes };
    },
  };
}

/** @param {Change} change */
function changeJson(change) {
  const { source } = change;
  return source && isDelay(source)
    ? { ...change, source: sourceOf(source), delayed: true }
    : change;
}
