// The rows of the truth table.

import { MAX_SWITCHES, isNear, plainCasesOf, rowOfCase, truthRows } from "../../document/cases.js";
import { markingOf } from "../../document/computation.js";
import { labelOf, lookUp, nameOf, rowOf } from "../../document/network.js";
import { shownOutput } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { heldState, namedState, stateKey } from "./held-state.js";
import { probe } from "./requests.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { State } from "./held-state.js" */
/** @import { Exploring } from "./state.js" */

/**
 * @typedef {object} Row
 * @property {[string, number][]} setting
 * @property {{output: number, shown: number, fires: boolean}[]} answers
 * @property {(number | undefined)[]} targets
 * @property {boolean | null} passes
 */
/**
 * @typedef {object} TruthTable Its columns' names, and its rows.
 * @property {string[]} inputs
 * @property {[name: string, value: number][]} state The same in every row.
 * @property {string[]} neurons
 * @property {string[]} targets
 * @property {Row[]} rows
 */

const MAX_COLUMNS = 24;

/** @param {Exploring} app */
export function truthTableNeed(app) {
  const { network } = app.player;
  const { showHidden } = app.explore.state;
  const state = heldState(app);
  const switches = network.inputs.filter((input) => input.switch);
  if (!state || switches.length === 0 || switches.length > MAX_SWITCHES) return null;
  const held = network.inputs.map((input) => !input.switch && network.values.get(input.id));
  return {
    depends: [...markingOf(network), showHidden, network.tick, stateKey(state), ...held],
    ask: () => fetchTable(app.client, network, switches, state, showHidden),
  };
}

/**
 * @param {Client} client @param {Network} network
 * @param {Input[]} switches @param {State} state @param {boolean} showHidden
 * @returns {Promise<TruthTable>}
 */
async function fetchTable(client, network, switches, state, showHidden) {
  const wiring = wiringOf(network);
  const outputs = wiring.outputs.slice(0, MAX_COLUMNS);
  const hidden = wiring.layers
    .slice(1)
    .flatMap(({ ids }) => ids)
    .filter((id) => showHidden && !outputs.includes(id));
  const ids = [...hidden.slice(0, MAX_COLUMNS - outputs.length), ...outputs];
  const settings = truthRows(network, switches);
  const rows = settings.map((values) => rowOf({ ...network, values }));
  const columns = await probe(client, network, rows, ids, state);

  const marked = plainCasesOf(network).filter((one) => one.expect?.size);
  const expected = new Map(marked.map((one) => [rowOfCase(network, one).join(), one.expect]));
  const targetIds = outputs.filter((id) => marked.some((one) => one.expect?.has(id)));
  return {
    inputs: switches.map(labelOf),
    state: namedState(state).map(([id, held]) => [nameOf(network, id), held]),
    neurons: ids.map((id) => nameOf(network, id)),
    targets: targetIds.map((id) =>
      targetIds.length > 1 ? `target ${nameOf(network, id)}` : "target",
    ),
    rows: settings.map((values, at) => {
      const targets = targetIds.map((id) => expected.get(rows[at].join())?.get(id));
      const near = targetIds.flatMap((id, place) => {
        const value = targets[place];
        return value === undefined
          ? []
          : [isNear(network, id, lookUp(columns, id).outputs[at], value)];
      });
      return {
        setting: switches.map(({ id }) => [id, Number(values.get(id))]),
        answers: [...columns].map(([id, { outputs: all, fires }]) => ({
          output: all[at],
          shown: shownOutput(network, id, all[at]),
          fires: fires[at],
        })),
        targets,
        passes: near.length > 0 ? near.every(Boolean) : null,
      };
    }),
  };
}
