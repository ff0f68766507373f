// The fields of one neuron, or of several at once.

import { ACTIVATION_CHOICES, DEFAULT_SLOPE } from "../../document/activations.js";
import { delayOf, sourceOf } from "../../document/delays.js";
import {
  changeNeurons,
  connect,
  setActivation,
  setNotation,
  setOutput,
  withBias,
} from "../../document/edits.js";
import {
  biasOf,
  isNeuron,
  nameOf,
  neuronOf,
  nodeOf,
  nodesOf,
  notationOf,
} from "../../document/network.js";
import { whyNotWire, wiresBetween } from "../../document/rules.js";
import { wiringOf } from "../../document/wiring.js";
import { h } from "../../ui/dom.js";
import {
  checkbox,
  commandList,
  dropdown,
  numberField,
  selectedNumbers,
  shared,
} from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { weightSlider } from "./weight-slider.js";

/** @import { App } from "../../app.js" */
/** @import { Neuron } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */

const MAX_SOURCES_LISTED = 200;

/**
 * The bias or the threshold, whichever the first of the neurons uses. Each keeps its own notation.
 * @param {Workspace} app @param {string[]} ids
 */
export function biasField(app, ids) {
  const asBias = notationOf(neuronOf(app.doc.network, ids[0])) === "bias";
  /** Between the bias and what is shown, either way. @param {number} value */
  const convert = (value) => (asBias ? value : 0 - value);
  return selectedNumbers(
    app,
    asBias ? "Bias" : "Threshold",
    (network) => ids.map((id) => convert(biasOf(neuronOf(network, id)))),
    (network, turn) =>
      changeNeurons(network, ids, (one) => withBias(one, convert(turn(convert(biasOf(one)))))),
  );
}

/** @param {Workspace} app @param {string[]} ids */
function slopeField(app, ids) {
  /** @param {Neuron} neuron */
  const slopeOf = ({ slope }) => slope ?? DEFAULT_SLOPE;
  return selectedNumbers(
    app,
    "Slope",
    (network) => ids.map((id) => slopeOf(neuronOf(network, id))),
    (network, turn) =>
      changeNeurons(network, ids, (one) => ({ ...one, slope: turn(slopeOf(one)) })),
  );
}

/** For those of some nodes that are neurons with a delayed wire out. @param {Workspace} app @param {string[]} nodes */
export function initialRow(app, nodes) {
  const { network } = app.doc;
  const { targetsOf } = wiringOf(network);
  const ids = nodes.filter((id) => targetsOf.has(delayOf(id)) && isNeuron(nodeOf(network, id)));
  if (ids.length === 0) return null;
  const field = selectedNumbers(
    app,
    "Initial output",
    (old) => ids.map((id) => neuronOf(old, id).initial ?? 0),
    (old, turn) =>
      changeNeurons(old, ids, (one) => ({ ...one, initial: turn(one.initial ?? 0) || undefined })),
  );
  return row(
    "Initial",
    numberField(app, field),
    h("span", { class: "quiet" }, "output before tick 1"),
  );
}

/** @param {App} app @param {Neuron[]} neurons */
export function neuronFields(app, neurons) {
  const ids = neurons.map(({ id }) => id);
  const { outputs, task } = app.doc.network;
  const activation = shared(neurons.map((neuron) => neuron.activation));
  const bias = biasField(app, ids);
  return [
    row(
      "Activation",
      dropdown("Activation", activation, ACTIVATION_CHOICES, (chosen) =>
        app.doc.edit((network) => setActivation(network, ids, chosen)),
      ),
    ),
    activation === "leaky_relu" && row("Slope", numberField(app, slopeField(app, ids))),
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
    initialRow(app, ids),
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
  /** @type {[string, string][]} */
  const sources = wiresBetween(network, [...nodesOf(network).keys()], [to])
    .filter((wire) => !whyNotWire(network, wire))
    .map(({ from }) => [sourceOf(from), nameOf(network, from)]);
  if (sources.length === 0) return null;
  return commandList("Add a wire from", sources, (from) =>
    app.doc.edit((old) => connect(old, [from], [to])),
  );
}
