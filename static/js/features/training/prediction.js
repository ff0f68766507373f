// Using a network that was made from a table: one row in a form, or a file of them.

import { base64Of } from "../../backend/encoding.js";
import { delayOf, isRecurrent } from "../../document/delays.js";
import { setValues } from "../../document/edits.js";
import { Refusal, labelOf, neuronOf, plainInputsOf, reasonOf } from "../../document/network.js";
import { clamp, countOf, formatNumber, shorten } from "../../document/numbers.js";
import { refuseIfOver } from "../../document/rules.js";
import { wiringOf } from "../../document/wiring.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown, numberField } from "../../ui/fields.js";
import { fileDrop, note, row } from "../../ui/parts.js";
import { percent } from "./percent.js";

/** @import { App } from "../../app.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

const MAX_FIELDS = 60;
const MAX_RESULTS = 10;

/** @param {Network} network */
export function readsColumns({ inputs, neurons }) {
  return neurons.length > 0 && inputs.some(({ column }) => column);
}

/** @param {App} app */
export function drawPrediction(app) {
  const { network } = app.doc;
  const columns = columnsOf(network);
  return [
    ...(columns.length <= MAX_FIELDS ? columns.map((inputs) => drawField(app, inputs)) : []),
    isRecurrent(network) &&
      note(
        `This is tick ${(network.tick ?? 0) + 1} of the strip, and the ticks before it count too. A file’s rows are ticks, from the initial state.`,
      ),
    h(
      "output",
      { key: "prediction", class: "prediction", "aria-label": "Prediction" },
      drawOutputs(app),
    ),
    fileDrop(
      "Drop a file of new rows, or choose one, to download it with predictions",
      ".csv,.tsv,.txt,.xlsx",
      ([file]) => void predictFile(app, file),
    ),
  ];
}

/** The inputs that stand for one column's categories share a field. @param {Network} network */
function columnsOf(network) {
  /** @type {Map<Input | string, Input[]>} */
  const columns = new Map();
  const { targetsOf } = wiringOf(network);
  /** Such as the target's own column, which has no say at this tick. @param {string} id */
  const isOnlyDelayed = (id) => targetsOf.has(delayOf(id)) && targetsOf.get(id)?.length === 0;
  for (const input of plainInputsOf(network).filter(
    ({ id, shape }) => !shape && !isOnlyDelayed(id),
  )) {
    const key = input.equals !== undefined && input.column ? input.column : input;
    columns.set(key, [...(columns.get(key) ?? []), input]);
  }
  return [...columns.values()];
}

/** @param {App} app @param {Input[]} inputs */
function drawField(app, inputs) {
  const [first] = inputs;
  const { values } = app.doc.network;
  /** @type {(network: Network, value: number, id?: string) => Network} */
  const set = (network, value, id = first.id) => setValues(network, [[id, value]]);
  const label = (inputs.length > 1 && first.column) || labelOf(first);
  const value = Number(values.get(first.id) ?? 0);

  let field;
  if (inputs.length > 1) {
    /** @type {[string, string][]} */
    const options = inputs.map(({ id, equals }) => [id, equals ?? id]);
    const chosen = inputs.find(({ id }) => values.get(id))?.id ?? null;
    field = dropdown(label, chosen, options, (id) => app.doc.edit((old) => set(old, 1, id)));
  } else if (first.switch) {
    return h(
      "div",
      { key: first.id },
      checkbox(label, value === 1, (on) => app.doc.edit((old) => set(old, Number(on)))),
    );
  } else {
    field = numberField(app, { label, value, set });
  }
  return h("div", { key: first.id, class: "prediction-field" }, row(shorten(label, 40), field));
}

/** @param {App} app */
function drawOutputs({ tracer }) {
  const { trace, traced, problem } = tracer.state;
  if (!trace) return note(problem ?? "Working it out…");
  const results = wiringOf(traced).outputs.map((id) => ({
    neuron: neuronOf(traced, id),
    output: trace.results.get(id)?.output ?? 0,
  }));
  const areShares = results.every(({ neuron }) => neuron.activation === "softmax");
  if (areShares) results.sort((a, b) => b.output - a.output);
  return results
    .slice(0, MAX_RESULTS)
    .map(({ neuron, output }) =>
      h(
        "div",
        { key: neuron.id },
        h("span", {}, shorten(labelOf(neuron), 40)),
        areShares && h("progress", { value: output, "aria-hidden": true }),
        h("strong", {}, areShares ? percent(uncertain(output)) : formatNumber(output)),
      ),
    );
}

/** A softmax is never certain, though a float may round it so. @param {number} share */
function uncertain(share) {
  return clamp(share, Number.EPSILON, 1 - Number.EPSILON);
}

/** @param {Services} app @param {File} file */
export function predictFile({ browser, client, doc, notices, site }, file) {
  const { network } = doc;
  return notices.attemptLater(async () => {
    let reply;
    try {
      // It travels inside the request, so that the backend does not save it.
      refuseIfOver(file, Math.floor(site.state.limits.file_bytes * 0.625));
      const ordered = isRecurrent(network) || undefined;
      const data = { source: "table", file: await base64Of(file), ordered };
      reply = await client.ask("predict_table", { data }, { about: network });
    } catch (error) {
      throw new Refusal(`Cannot predict from ${file.name}. ${reasonOf(error)}`);
    }
    const name = `${file.name.replace(/\.\w+$/, "")}-predictions.csv`;
    // Without the byte-order mark, Excel misreads every letter beyond ASCII.
    browser.download(new Blob(["\ufeff", reply.csv], { type: "text/csv" }), name);
    const gaps = reply.incomplete
      ? ` No prediction for ${countOf(reply.incomplete, "row")} with a gap.`
      : "";
    notices.tell(
      [`Predicted ${countOf(reply.predicted, "row")}.${gaps}`, ...reply.notes].join(" "),
    );
  });
}
