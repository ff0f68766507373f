// What a small change to a weight does: a jump with perceptrons, a smooth change with sigmoids.

import { Query } from "../../backend/queries.js";
import { ACTIVATIONS } from "../../document/activations.js";
import { asList, isNeuron, lookUp, nameOf, nodesOf, weightOf } from "../../document/network.js";
import { formatNumber, parseNumber, shorten } from "../../document/numbers.js";
import { termName } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { liveNetwork, selectedNeurons } from "../../state/selectors.js";
import { h } from "../../ui/dom.js";
import { dropdown, textField } from "../../ui/fields.js";
import { icon } from "../../ui/icon.js";
import { note, pending, row } from "../../ui/parts.js";
import { Plot, scaleFor } from "../../ui/plot.js";
import { fetchNudge } from "./requests.js";
import { explore } from "./state.js";

/** @import { App } from "../../actions.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { Change, Nudged } from "./requests.js" */

const USUAL_CHANGE = 0.1;
const MAX_CHOICES = 200;

/** @type {Query<Nudged & {changes: Change[]}>} */
const query = new Query();
/** A wire that is newly selected on the canvas becomes the one that is nudged. @type {unknown} */
let followed = null;

/** @param {Change} change */
const keyOf = ({ neuron, source, index = 0 }) => JSON.stringify([neuron, source ?? null, index]);

/** @param {Network} network @param {Change} change */
function titleOf(network, { neuron, source, index = 0 }) {
  const to = nameOf(network, neuron);
  return source === undefined
    ? `bias of ${to}`
    : `${termName(network, { from: source, index })} → ${to}`;
}

/** @param {App} app */
export function drawNudge({ store }) {
  const network = liveNetwork(store.state);
  const { outputs } = wiringOf(network);
  const { steepness, output: chosen } = explore.of(store);
  const output = outputs.find((id) => id === chosen) ?? outputs[0] ?? network.neurons[0].id;
  const choices = choicesOf(store);
  const changes = currentChanges(store, choices);

  const depends = [
    network.inputs,
    network.neurons,
    network.values,
    output,
    steepness,
    JSON.stringify(changes),
  ];
  const result = query.get(store, depends, async () => ({
    ...(await fetchNudge(network, output, changes, steepness)),
    changes,
  }));
  const current = result?.changes.every((change) => exists(network, change)) ? result : null;

  /** @type {(list: Change[]) => [string, string][]} */
  const options = (list) => list.map((change) => [keyOf(change), titleOf(network, change)]);
  const unused = choices.filter(
    (choice) => !changes.some((change) => keyOf(change) === keyOf(choice)),
  );
  /** @type {(key: string) => Change[]} */
  const find = (key) => unused.filter((choice) => keyOf(choice) === key);
  const steps = network.neurons.some(
    ({ activation }) => activation === "sigmoid" || ACTIVATIONS[activation].stepRule,
  );
  return [
    h(
      "div",
      { key: "choices", class: "choices" },
      dropdown(
        "Output shown",
        output,
        outputs.slice(0, MAX_CHOICES).map((id) => [id, nameOf(network, id)]),
        (id) => explore.set(store, { output: id }),
      ),
      "as",
      dropdown("Weight or bias", keyOf(changes[0]), options([changes[0], ...unused]), (key) =>
        explore.set(store, { changes: [...find(key), ...changes.slice(1)] }),
      ),
      "varies",
    ),
    current ? drawPlots(network, current, steps) : pending(query),
    steps &&
      row(
        "Steepness",
        h("input", {
          type: "range",
          "aria-label": "Steepness",
          "aria-valuetext": String(steepness),
          min: 0,
          max: 2,
          step: 0.02,
          value: Math.log10(steepness),
          oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
            explore.set(store, { steepness: Number((10 ** target.valueAsNumber).toPrecision(2)) }),
        }),
        h("span", { class: "readout" }, `× ${steepness}`),
      ),
    h(
      "p",
      { key: "rule", class: "rule-of-thumb" },
      "Δoutput ≈ Σ ∂output/∂w × Δw + ∂output/∂b × Δb",
    ),
    current && drawPrediction(store, current),
    unused.length > 0 &&
      changes.length < 12 &&
      dropdown(
        "Also nudge",
        "",
        [["", "Also nudge…"], ...options(unused)],
        (key) => explore.set(store, { changes: [...changes, ...find(key)] }),
        { key: "more", class: "plain add-wire" },
      ),
    note(
      `The prediction is for the ${steps ? "sigmoids" : "network as it is"}. Nothing here changes your network.`,
    ),
  ];
}

/** @param {Network} network @param {Change} change */
function exists(network, { neuron, source }) {
  const node = nodesOf(network).get(neuron);
  return (
    node &&
    isNeuron(node) &&
    (source === undefined || weightOf(network, { from: source, to: neuron }) !== undefined)
  );
}

/** Those of the selected neuron come first, so that any can be reached in a large network. @param {Store} store */
function choicesOf({ state }) {
  const { sourcesOf } = wiringOf(state.network);
  /** @type {Change[]} */
  const choices = [];
  for (const { id: neuron, weights } of new Set([
    ...selectedNeurons(state),
    ...state.network.neurons.slice(0, MAX_CHOICES),
  ])) {
    if (choices.length > MAX_CHOICES) break;
    for (const source of lookUp(sourcesOf, neuron).slice(0, MAX_CHOICES / 4)) {
      const indices = [...asList(lookUp(weights, source)).slice(0, 16).keys()];
      choices.push(...indices.map((index) => ({ neuron, source, index, by: USUAL_CHANGE })));
    }
    choices.push({ neuron, by: USUAL_CHANGE });
  }
  return choices;
}

/** @param {Store} store @param {Change[]} choices */
function currentChanges(store, choices) {
  const { network, selection } = store.state;
  if (selection.wires.length > 0 && selection.wires !== followed) {
    const changes = selection.wires
      .slice(0, 12)
      .map(({ from, to }) => ({ neuron: to, source: from, by: USUAL_CHANGE }));
    explore.set(store, { changes });
  }
  followed = selection.wires;
  const kept = explore.of(store).changes.filter((change) => exists(network, change));
  return kept.length > 0 ? kept : [choices[0]];
}

/** @param {Network} network @param {Nudged & {changes: Change[]}} result @param {boolean} steps */
function drawPlots(
  network,
  { value, values, step_sweep, smooth_sweep, step_output, before, derivatives, changes },
  steps,
) {
  const across = {
    label: titleOf(network, changes[0]),
    min: values[0],
    max: values[values.length - 1],
  };
  const left = new Plot(across, scaleFor("As perceptrons", step_sweep), 180, 170);
  const right = new Plot(
    across,
    scaleFor(steps ? "As sigmoids" : "As it is", smooth_sweep),
    180,
    170,
  );
  const run = Math.min(
    across.max / 3,
    (right.up.max - right.up.min) / 4 / Math.abs(derivatives[0]),
  );
  return h(
    "div",
    { key: "plots", class: "pair" },
    left.draw(
      "The output of perceptrons, which jumps",
      {},
      left.line(values, step_sweep),
      left.dot(value, step_output, {}),
    ),
    right.draw(
      `The output of smooth neurons, whose derivative here is ${formatNumber(derivatives[0])}`,
      {},
      right.line(values, smooth_sweep),
      right.line(
        [value - run, value + run],
        [before - run * derivatives[0], before + run * derivatives[0]],
        { class: "drop" },
      ),
      right.dot(value, before, {}),
    ),
  );
}

/** @param {Store} store @param {Nudged & {changes: Change[]}} result */
function drawPrediction(store, { changes, derivatives, before, after }) {
  const { network } = store.state;
  const products = changes.map(({ by }, index) => by * derivatives[index]);
  const rows = changes.map((change, index) => {
    const title = titleOf(network, change);
    /** @param {string} text */
    const commit = (text) =>
      explore.set(store, { changes: changes.with(index, { ...change, by: parseNumber(text) }) });
    const onclick = () => explore.set(store, { changes: changes.toSpliced(index, 1) });
    return h(
      "tr",
      { key: keyOf(change) },
      h("th", { scope: "row", title }, shorten(title, 30)),
      h("td", {}, formatNumber(derivatives[index])),
      h(
        "td",
        {},
        textField(
          store,
          { label: `Change to ${title}`, text: formatNumber(change.by), commit },
          { class: "number" },
        ),
      ),
      h("td", {}, formatNumber(products[index])),
      changes.length > 1 &&
        h(
          "td",
          {},
          h(
            "button",
            { type: "button", class: "cell", "aria-label": `Remove ${title}`, onclick },
            icon("close"),
          ),
        ),
    );
  });
  /** @type {(name: string, value: number) => VNode} */
  const total = (name, value) =>
    h("tr", {}, h("th", { scope: "row", colspan: 3 }, name), h("td", {}, formatNumber(value)));
  return h(
    "table",
    { key: "prediction", class: "working", "aria-label": "Prediction" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["nudged", "∂output/∂", "× Δ", "≈ product"].map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, rows),
    h(
      "tfoot",
      {},
      total(
        "predicted change",
        products.reduce((a, b) => a + b),
      ),
      total(`true change, from ${formatNumber(before)}`, after - before),
    ),
  );
}
