// The fields of one neuron, or of several at once.

import { ACTIVATION_CHOICES, DEFAULT_SLOPE } from "../../document/activations.js";
import {
  changeNeurons,
  connect,
  setActivation,
  setNotation,
  setOutput,
  withNotation,
} from "../../document/edits.js";
import { biasOf, labelOf, nodesOf, notationOf } from "../../document/network.js";
import { whyNotWire } from "../../document/rules.js";
import { downstreamOf, wiringOf } from "../../document/wiring.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown, numberField, shared } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { weightSlider } from "./weight-slider.js";

/** @import { App } from "../../app.js" */
/** @import { Neuron } from "../../document/network.js" */
/** @import { SetNumber } from "../../ui/fields.js" */

const MAX_SOURCES_LISTED = 200;

/**
 * The bias or the threshold, whichever the first of the neurons uses.
 * @param {Neuron[]} neurons
 * @returns {{label: string, value: number | null, set: SetNumber}}
 */
export function biasField(neurons) {
  const notation = notationOf(neurons[0]);
  const ids = neurons.map(({ id }) => id);
  return {
    label: notation === "bias" ? "Bias" : "Threshold",
    value: shared(neurons.map((one) => (notation === "bias" ? biasOf(one) : 0 - biasOf(one)))),
    set: (network, value) =>
      changeNeurons(network, ids, (one) => withNotation(one, notation, value)),
  };
}

/** @param {App} app @param {Neuron[]} neurons */
export function neuronFields(app, neurons) {
  const ids = neurons.map(({ id }) => id);
  const { outputs, task } = app.doc.network;
  const activation = shared(neurons.map((neuron) => neuron.activation));
  const bias = biasField(neurons);
  return [
    row(
      "Activation",
      dropdown("Activation", activation, ACTIVATION_CHOICES, (chosen) =>
        app.doc.edit((network) => setActivation(network, ids, chosen)),
      ),
    ),
    activation === "leaky_relu" &&
      row(
        "Slope",
        numberField(app, {
          label: "Slope",
          value: shared(neurons.map((neuron) => neuron.slope ?? DEFAULT_SLOPE)),
          set: (network, slope) => changeNeurons(network, ids, (neuron) => ({ ...neuron, slope })),
        }),
      ),
    h(
      "div",
      { key: "bias", class: "row" },
      dropdown(
        "Notation",
        notationOf(neurons[0]),
        [
          ["threshold", "Threshold"],
          ["bias", "Bias"],
        ],
        (notation) => app.doc.edit((network) => setNotation(network, ids, notation)),
        { class: "plain", title: "Two ways to write one number: bias = −threshold" },
      ),
      h("div", {}, numberField(app, bias), weightSlider(app, ids[0], bias)),
    ),
    task === undefined &&
      checkbox(
        "Locked: training leaves it alone",
        neurons.every(({ locked }) => locked),
        (locked) =>
          app.doc.edit((network) =>
            changeNeurons(network, ids, (neuron) => ({ ...neuron, locked: locked || undefined })),
          ),
      ),
    outputs &&
      ids.length === 1 &&
      checkbox("One of the network’s outputs", outputs.includes(ids[0]), (checked) =>
        app.doc.edit((network) => setOutput(network, ids[0], checked)),
      ),
  ];
}

/**
 * Wiring without aiming: a list of what may feed the neuron.
 * @param {App} app @param {Neuron} neuron
 */
export function wireFromList(app, { id: to }) {
  const { network } = app.doc;
  if (nodesOf(network).size > MAX_SOURCES_LISTED) return null;
  const downstream = downstreamOf(wiringOf(network), to);
  /** @type {[string, string][]} */
  const sources = [...nodesOf(network).values()]
    .filter(({ id: from }) => !whyNotWire(network, { from, to }, downstream))
    .map((node) => [node.id, labelOf(node)]);
  if (sources.length === 0) return null;
  return dropdown(
    "Add a wire from",
    "",
    [["", "Add a wire from…"], ...sources],
    (from) => from && app.doc.edit((old) => connect(old, [from], [to])),
    { class: "plain add-wire" },
  );
}
