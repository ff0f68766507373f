// Putting the selection out of action for a moment, to see which cases need it.

import { Query } from "../../backend/queries.js";
import { MAX_SWITCHES, caseName, rowOfCase, truthRows } from "../../document/cases.js";
import { labelOf, lookUp, nameOf, rowOf } from "../../document/network.js";
import { formatApart } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { liveNetwork, selectedNeurons } from "../../state/selectors.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note, pending } from "../../ui/parts.js";
import { subjectOf } from "../inspect/panel.js";
import { probe } from "./requests.js";

/** @import { App } from "../../actions.js" */
/** @import { Network } from "../../document/network.js" */

const MAX_LISTED = 40;

/** @type {Query<{total: number, changed: {name: string, how: string}[]}>} */
const query = new Query((state) => state.silenced);

/** @param {App} app */
export function drawSilence({ store }) {
  const { state } = store;
  const { network, selection, silenced } = state;
  if (!silenced) {
    const parts = { nodes: selectedNeurons(state).map(({ id }) => id), wires: selection.wires };
    if (parts.nodes.length + parts.wires.length === 0)
      return [note("Select a neuron or a wire on the canvas, to see what is lost without it.")];
    return [
      textButton(`Silence ${subjectOf(state)}`, () => store.set({ silenced: parts }), {
        key: "toggle",
        class: "wrapping",
      }),
    ];
  }
  const result = query.get(store, [network.cases, network.cases?.length || network.values], () =>
    compare(network, liveNetwork(state)),
  );
  return [
    textButton("Bring it back", () => store.set({ silenced: null }), {
      key: "toggle",
      class: "primary",
    }),
    result
      ? h("p", { role: "status" }, `${result.changed.length} of ${result.total} cases change.`)
      : pending(query),
    result &&
      h(
        "ul",
        { class: "changes" },
        result.changed
          .slice(0, MAX_LISTED)
          .map(({ name, how }) => h("li", {}, h("strong", {}, name), `: ${how}`)),
      ),
  ];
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

/** @param {Network} whole @param {Network} without */
async function compare(whole, without) {
  const cases = casesOf(whole);
  const rows = cases.map(({ row }) => row);
  const ids = wiringOf(whole).outputs.slice(0, MAX_LISTED);
  const [before, after] = [await probe(whole, rows, ids), await probe(without, rows, ids)];
  const compared = cases.map(({ name }, at) => {
    const changes = ids.flatMap((id) => {
      const [was, is] = [before, after].map((columns) => lookUp(columns, id));
      const [from, to] = [was.outputs[at], is.outputs[at]];
      const flips = was.fires[at] !== is.fires[at];
      if (!flips && Math.abs(to - from) <= 1e-9 * Math.abs(from)) return [];
      const verdict = flips ? ` (${is.fires[at] ? "now fires" : "now quiet"})` : "";
      return [`${nameOf(whole, id)} ${formatApart(from, to).join(" → ")}${verdict}`];
    });
    return { name, how: changes.slice(0, 4).join(", ") };
  });
  return { total: cases.length, changed: compared.filter(({ how }) => how) };
}
