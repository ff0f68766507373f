// The side panel: the selection, or else the network and the neuron being computed.

import { ACTIVATION_CHOICES, DEFAULT_SLOPE } from "../../document/activations.js";
import { setLabel } from "../../document/edits.js";
import { isNeuron, labelOf, neuronOf, nodeOf } from "../../document/network.js";
import { countOf, formatExact } from "../../document/numbers.js";
import { describeSize, wiringOf } from "../../document/wiring.js";
import {
  focusOf,
  selectedInputs,
  selectedNeurons,
  subjectOf,
  withholdsResults,
} from "../../state/selectors.js";
import { actionButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { markupField } from "../../ui/markup.js";
import { note, row, section } from "../../ui/parts.js";
import { annotationFields } from "./annotation.js";
import { drawCases } from "./cases.js";
import { neuronOnShow } from "./holding.js";
import { inputFields } from "./inputs.js";
import { biasField, neuronFields, wireFromList } from "./neurons.js";
import { wireFields } from "./wires.js";
import { drawWorking, stateBadge } from "./working.js";

/** @import { ActionName } from "../../actions.js" */
/** @import { App } from "../../app.js" */

/** @param {App} app */
export function drawInspector(app) {
  const { nodes, wires, annotation } = app.selection.parts;
  if (withholdsResults(app)) return drawFixed(app);
  if (annotation !== undefined) return drawAnnotation(app, annotation);
  const draw = nodes.length > 0 ? drawNodes : wires.length > 0 ? drawWires : drawOverview;
  // Keyed, so that text typed for one selection can never be committed to the next.
  const key = JSON.stringify([nodes.slice(0, 20), nodes.length, wires.slice(0, 20)]);
  return h("div", { key }, draw(app));
}

/** A network that questions are about can only be read. @param {App} app */
function drawFixed(app) {
  const focus = focusOf(app.selection.parts);
  const node = focus === null ? null : nodeOf(app.doc.network, focus);
  if (!node || !isNeuron(node)) {
    const hint = note("This network is fixed. Choose a neuron to see its weights and its rule.");
    return h("div", { key: "fixed" }, section("This network", hint));
  }
  const [, activation] = ACTIVATION_CHOICES.find(([name]) => name === node.activation) ?? [];
  const { label, value } = biasField(app, [node.id]);
  const slope = node.activation === "leaky_relu" && (node.slope ?? DEFAULT_SLOPE);
  return h(
    "div",
    { key: `fixed ${node.id}` },
    h(
      "section",
      { key: "head" },
      h("h2", {}, labelOf(node)),
      row("Activation", activation),
      slope !== false && row("Slope", formatExact(slope)),
      row(label, formatExact(value ?? 0)),
      node.initial !== undefined && row("Initial", formatExact(node.initial)),
    ),
    drawWorking(app, node),
  );
}

/** @param {App} app @param {ActionName[]} names */
function buttons(app, names) {
  return h(
    "div",
    { key: "buttons", class: "buttons" },
    names.map((name) => actionButton(app, name)),
  );
}

/** @param {App} app @param {number} index */
function drawAnnotation(app, index) {
  const fields = [...annotationFields(app, index), buttons(app, ["delete"])];
  return h("div", { key: `annotation ${index}` }, section(subjectOf(app), fields));
}

/** @param {App} app */
function drawOverview(app) {
  const { network } = app.doc;
  const frame = app.tracer.frame;
  const neuron = neuronOnShow(app);
  /** @param {string} notes */
  const commit = (notes) =>
    app.doc.edit((old) => ({ ...old, notes: notes.trim() ? notes : undefined }));
  return [
    h(
      "section",
      { key: "about" },
      h("h2", {}, "This network"),
      h("p", { class: "quiet" }, describeSize(wiringOf(network))),
      markupField(
        app,
        { label: "Notes", text: network.notes ?? "", commit },
        { placeholder: "Notes: what should a reader try?" },
      ),
    ),
    drawCases(app),
    neuron &&
      h(
        "section",
        { key: "followed", class: "lead" },
        h("h2", {}, labelOf(neuron), stateBadge(frame, neuron.id)),
      ),
    ...(neuron ? drawWorking(app, neuron) : []),
  ];
}

/** @param {App} app */
function drawNodes(app) {
  const [inputs, neurons] = [selectedInputs(app), selectedNeurons(app)];
  if (app.selection.parts.nodes.length > 1) {
    return [
      h(
        "section",
        { key: "head" },
        h("h2", {}, subjectOf(app)),
        buttons(app, [
          "wire",
          "connect",
          "loop",
          "randomise",
          "alignColumn",
          "alignRow",
          "duplicate",
          "delete",
        ]),
      ),
      inputs.length > 0 && section(countOf(inputs.length, "input"), inputFields(app, inputs)),
      neurons.length > 0 && section(countOf(neurons.length, "neuron"), neuronFields(app, neurons)),
      drawCases(app),
    ];
  }

  const node = nodeOf(app.doc.network, app.selection.parts.nodes[0]);
  /** @param {string} text */
  const commit = (text) => app.doc.edit((network) => setLabel(network, node.id, text));
  return [
    h(
      "section",
      { key: "head" },
      h("h2", {}, labelOf(node), isNeuron(node) && stateBadge(app.tracer.frame, node.id)),
      row(
        "Label",
        textField(
          app,
          { label: "Label", text: node.label ?? "", commit },
          { placeholder: node.id },
        ),
      ),
      isNeuron(node) ? neuronFields(app, neurons) : inputFields(app, inputs),
      buttons(
        app,
        isNeuron(node)
          ? ["openUp", "wire", "duplicate", "delete"]
          : ["wire", "duplicate", "delete"],
      ),
    ),
    ...(isNeuron(node) ? drawWorking(app, node, wireFromList(app, node)) : []),
    drawCases(app),
  ];
}

/** @param {App} app */
function drawWires(app) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const { wires } = selection;
  const target = wires.every(({ to }) => to === wires[0].to) && neuronOf(network, wires[0].to);
  return [
    h(
      "section",
      { key: "head" },
      h("h2", {}, subjectOf(app)),
      wireFields(app, wires),
      buttons(app, ["randomise", "delete"]),
    ),
    ...(target ? drawWorking(app, target) : []),
    drawCases(app),
  ];
}
