// The side panel: the selection, or else the network and the neuron being computed.

import { setLabel } from "../../document/edits.js";
import { isNeuron, labelOf, nameOf, neuronOf, nodeOf } from "../../document/network.js";
import { countOf } from "../../document/numbers.js";
import { describeSize, wiringOf } from "../../document/wiring.js";
import { frameOf } from "../../playback/frame.js";
import { selectedInputs, selectedNeurons } from "../../state/selectors.js";
import { actionButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { row, section } from "../../ui/parts.js";
import { drawCases } from "./cases.js";
import { inputFields } from "./inputs.js";
import { neuronFields, wireFromList } from "./neurons.js";
import { wireFields } from "./wires.js";
import { drawWorking, followedNeuron, stateBadge } from "./working.js";

/** @import { ActionName, App } from "../../actions.js" */
/** @import { State } from "../../state/store.js" */

/** What the panel is about, in a few words. @param {State} state */
export function subjectOf({ network, selection: { nodes, wires } }) {
  if (nodes.length === 1) return nameOf(network, nodes[0]);
  if (nodes.length > 1) return `${nodes.length.toLocaleString("en")} selected`;
  if (wires.length === 1)
    return `${nameOf(network, wires[0].from)} → ${nameOf(network, wires[0].to)}`;
  return wires.length > 1 ? countOf(wires.length, "wire") : "This network";
}

/** @param {App} app */
export function drawInspector(app) {
  const { nodes, wires } = app.store.state.selection;
  const draw = nodes.length > 0 ? drawNodes : wires.length > 0 ? drawWires : drawOverview;
  // Keyed, so that text typed for one selection can never be committed to the next.
  const key = JSON.stringify([nodes.slice(0, 20), nodes.length, wires.slice(0, 20)]);
  return h("div", { key }, draw(app));
}

/** @param {App} app @param {ActionName[]} names */
function buttons(app, names) {
  return h(
    "div",
    { key: "buttons", class: "buttons" },
    names.map((name) => actionButton(app, name)),
  );
}

/** @param {App} app */
function drawOverview({ store }) {
  const { network } = store.state;
  const frame = frameOf(store.state);
  const neuron = followedNeuron(store.state);
  /** @param {string} notes */
  const commit = (notes) => store.edit((old) => ({ ...old, notes: notes.trim() || undefined }));
  return [
    h(
      "section",
      { key: "about" },
      h("h2", {}, "This network"),
      h("p", { class: "quiet" }, describeSize(wiringOf(network))),
      textField(
        store,
        { label: "Notes", text: network.notes ?? "", commit, multiline: true },
        { class: "notes", placeholder: "Notes: what should a reader try?" },
      ),
    ),
    drawCases(store),
    neuron &&
      h(
        "section",
        { key: "followed", class: "lead" },
        h("h2", {}, labelOf(neuron), stateBadge(frame, neuron.id)),
      ),
    ...(neuron ? drawWorking(store, neuron) : []),
  ];
}

/** @param {App} app */
function drawNodes(app) {
  const { store } = app;
  const { state } = store;
  const [inputs, neurons] = [selectedInputs(state), selectedNeurons(state)];
  if (state.selection.nodes.length > 1) {
    return [
      h(
        "section",
        { key: "head" },
        h("h2", {}, subjectOf(state)),
        buttons(app, [
          "wire",
          "connect",
          "randomise",
          "alignColumn",
          "alignRow",
          "duplicate",
          "delete",
        ]),
      ),
      inputs.length > 0 && section(countOf(inputs.length, "input"), inputFields(store, inputs)),
      neurons.length > 0 &&
        section(countOf(neurons.length, "neuron"), neuronFields(store, neurons)),
      drawCases(store),
    ];
  }

  const node = nodeOf(state.network, state.selection.nodes[0]);
  /** @param {string} text */
  const commit = (text) => store.edit((network) => setLabel(network, node.id, text));
  return [
    h(
      "section",
      { key: "head" },
      h("h2", {}, labelOf(node), isNeuron(node) && stateBadge(frameOf(state), node.id)),
      row(
        "Label",
        textField(
          store,
          { label: "Label", text: node.label ?? "", commit },
          { placeholder: node.id },
        ),
      ),
      isNeuron(node) ? neuronFields(store, neurons) : inputFields(store, inputs),
      buttons(
        app,
        isNeuron(node)
          ? ["openUp", "wire", "duplicate", "delete"]
          : ["wire", "duplicate", "delete"],
      ),
    ),
    ...(isNeuron(node) ? drawWorking(store, node, wireFromList(store, node)) : []),
    drawCases(store),
  ];
}

/** @param {App} app */
function drawWires(app) {
  const { store } = app;
  const { network, selection } = store.state;
  const { wires } = selection;
  const target = wires.every(({ to }) => to === wires[0].to) && neuronOf(network, wires[0].to);
  return [
    h(
      "section",
      { key: "head" },
      h("h2", {}, subjectOf(store.state)),
      wireFields(store, wires),
      buttons(app, ["randomise", "delete"]),
    ),
    ...(target ? drawWorking(store, target) : []),
    drawCases(store),
  ];
}
