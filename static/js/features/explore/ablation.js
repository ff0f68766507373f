// Which cases change while a part is silenced.

import { MAX_SWITCHES, caseName, rowOfCase, ticksOf, truthRows } from "../../document/cases.js";
import { isRecurrent } from "../../document/delays.js";
import { labelOf, lookUp, nameOf } from "../../document/network.js";
import { formatApart } from "../../document/rounding.js";
import { sequenceOf } from "../../document/sequence.js";
import { shownOutput } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { probe } from "./requests.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { Case, Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{total: number, changed: {name: string, how: string}[]}} Ablation */

/** @typedef {{output: number, fires?: boolean}} Answer */
/** @typedef {(index: number, tick: number, id: string) => Answer} Answers By case. */

const MAX_OUTPUTS = 40;
const MAX_CHANGES_TOLD = 4;

/** @param {Services} app @returns {Need<Ablation>} */
export function ablationNeed({ client, doc: { network }, player }) {
  return {
    depends: [
      network.cases,
      network.cases?.length || (isRecurrent(network) ? sequenceOf(network) : network.values),
    ],
    ask: () => compare(client, network, player.network),
  };
}

/**
 * The network's cases; without any, its sequence, its truth table or its present inputs.
 * @param {Network} network @returns {Case[]}
 */
function casesOf(network) {
  if (network.cases?.length) return network.cases;
  if (isRecurrent(network))
    return [{ name: "This sequence", ticks: sequenceOf(network).map((inputs) => ({ inputs })) }];
  const switches = network.inputs.filter((input) => input.switch).slice(0, MAX_SWITCHES);
  return truthRows(network, switches).map((inputs) => ({
    name:
      switches.map((input) => `${labelOf(input)} = ${inputs.get(input.id)}`).join(", ") ||
      "These inputs",
    inputs,
  }));
}

/**
 * Each sequence is run from the start, since the state too may be other without the part.
 * @param {Client} client @param {Network} network @param {Case[]} cases @param {string[]} ids
 * @returns {Promise<Answers>}
 */
async function answersOf(client, network, cases, ids) {
  if (!cases.some(({ ticks }) => ticks)) {
    const rows = cases.map((one) => rowOfCase(network, one));
    const columns = await probe(client, network, rows, ids);
    return (index, _, id) => {
      const { outputs, fires } = lookUp(columns, id);
      return { output: outputs[index], fires: fires[index] };
    };
  }
  const about = {
    ...network,
    outputs: ids,
    cases: cases.map((one) => ({ ticks: ticksOf(one).map(({ inputs }) => ({ inputs })) })),
  };
  const { outcomes } = await client.ask("cases", {}, { about });
  return (index, tick, id) => ({ output: outcomes[index].outputs[tick][id] });
}

/** @param {Client} client @param {Network} whole @param {Network} without */
async function compare(client, whole, without) {
  const cases = casesOf(whole);
  const ids = wiringOf(whole).outputs.slice(0, MAX_OUTPUTS);
  const before = await answersOf(client, whole, cases, ids);
  const after = await answersOf(client, without, cases, ids);

  /** @type {(id: string, was: Answer, is: Answer) => string} */
  function describe(id, was, is) {
    const verdict = was.fires === is.fires ? "" : ` (${is.fires ? "now fires" : "now quiet"})`;
    const outputs = formatApart(
      shownOutput(whole, id, was.output),
      shownOutput(without, id, is.output),
      whole.display?.digits,
    );
    return `${nameOf(whole, id)} ${outputs.join(" → ")}${verdict}`;
  }
  const compared = cases.map((one, index) => {
    const changes = ticksOf(one).flatMap((_, tick) =>
      ids
        .map((id) => ({ id, tick, was: before(index, tick, id), is: after(index, tick, id) }))
        .filter(({ was, is }) => differ(was, is)),
    );
    const told = changes
      .slice(0, MAX_CHANGES_TOLD)
      .map(
        ({ id, tick, was, is }) =>
          describe(id, was, is) + (one.ticks ? ` at tick ${tick + 1}` : ""),
      );
    if (one.ticks && changes.length > told.length) told.push("…");
    return { name: caseName(one, index), how: told.join(", ") };
  });
  return { total: cases.length, changed: compared.filter(({ how }) => how) };
}

/** @param {Answer} was @param {Answer} is */
function differ(was, is) {
  return was.fires !== is.fires || Math.abs(is.output - was.output) > 1e-9 * Math.abs(was.output);
}
