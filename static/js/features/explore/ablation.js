// Which cases change while a part is silenced.

import { MAX_SWITCHES, caseName, rowOfCase, truthRows } from "../../document/cases.js";
import { labelOf, lookUp, nameOf, rowOf } from "../../document/network.js";
import { formatApart } from "../../document/rounding.js";
import { shownOutput } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { probe } from "./requests.js";

/** @import { Client } from "../../backend/client.js" */
/** @import { Need } from "../../backend/queries.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{total: number, changed: {name: string, how: string}[]}} Ablation */

const MAX_OUTPUTS = 40;

/** @param {Services} app @returns {Need<Ablation>} */
export function ablationNeed({ client, doc: { network }, player }) {
  return {
    depends: [network.cases, network.cases?.length || network.values],
    ask: () => compare(client, network, player.network),
  };
}

/** The network's cases; without any, its truth table or its present inputs. @param {Network} network */
function casesOf(network) {
  if (network.cases?.length)
    return network.cases.map((one, index) => ({
      name: caseName(one, index),
      row: rowOfCase(network, one),
    }));
  const switches = network.inputs.filter((input) => input.switch).slice(0, MAX_SWITCHES);
  return truthRows(network, switches).map((values) => ({
    name:
      switches.map((input) => `${labelOf(input)} = ${values.get(input.id)}`).join(", ") ||
      "These inputs",
    row: rowOf({ ...network, values }),
  }));
}

/** @param {Client} client @param {Network} whole @param {Network} without */
async function compare(client, whole, without) {
  const cases = casesOf(whole);
  const rows = cases.map(({ row }) => row);
  const ids = wiringOf(whole).outputs.slice(0, MAX_OUTPUTS);
  const [before, after] = [
    await probe(client, whole, rows, ids),
    await probe(client, without, rows, ids),
  ];
  const compared = cases.map(({ name }, at) => {
    const changes = ids.flatMap((id) => {
      const [was, is] = [before, after].map((columns) => lookUp(columns, id));
      const [from, to] = [was.outputs[at], is.outputs[at]];
      const flips = was.fires[at] !== is.fires[at];
      if (!flips && Math.abs(to - from) <= 1e-9 * Math.abs(from)) return [];
      const verdict = flips ? ` (${is.fires[at] ? "now fires" : "now quiet"})` : "";
      const outputs = formatApart(
        shownOutput(whole, id, from),
        shownOutput(without, id, to),
        whole.display?.digits,
      );
      return [`${nameOf(whole, id)} ${outputs.join(" → ")}${verdict}`];
    });
    return { name, how: changes.slice(0, 4).join(", ") };
  });
  return { total: cases.length, changed: compared.filter(({ how }) => how) };
}
