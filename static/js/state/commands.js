// What the buttons and keys do to the document, the selection and the camera.

import { moveAnnotation, removeAnnotation } from "../document/annotations.js";
import {
  changeWeights,
  connect,
  remove,
  setDelayed,
  setValues,
  withDelay,
} from "../document/edits.js";
import { Refusal, isFeature, lookUp, nodesOf, rangeOf } from "../document/network.js";
import { addNeatly, notchFor, sliderStep } from "../document/numbers.js";
import { randomise } from "../document/random-weights.js";
import { wiresBetween } from "../document/rules.js";
import { wiringOf } from "../document/wiring.js";
import { align, move } from "../layout/arrange.js";
import { layeredNetwork } from "../layout/build.js";
import { pan } from "../layout/camera.js";
import { columnsOf } from "../layout/geometry.js";
import { tidy } from "../layout/tidy.js";
import { copyInto } from "./feature-copies.js";
import { selectedInputs, selectedNeurons } from "./selectors.js";

/** @import { ActivationName } from "../document/activations.js" */
/** @import { Whole } from "../document/deck.js" */
/** @import { Network, Point, Wire } from "../document/network.js" */
/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} app */
export function removeSelection(app) {
  const { annotation } = app.selection.parts;
  if (annotation === undefined) {
    app.doc.edit((network) => remove(network, app.selection.parts));
  } else if (app.doc.edit((network) => removeAnnotation(network, annotation))) {
    app.selection.clear();
  }
}

/** @param {Workspace} app */
export function duplicate(app) {
  addAndSelect(app, (network) => copyInto(network, network, app.selection.parts.nodes, true));
}

/** @param {Workspace} app @param {"column" | "row"} line */
export function alignSelection(app, line) {
  app.doc.edit((network) => align(network, app.selection.parts.nodes, line));
}

/** @param {Workspace} app */
export function connectColumns(app) {
  app.doc.edit((network) => {
    const columns = columnsOf(network.positions, app.selection.parts.nodes);
    if (columns.length < 2) {
      throw new Refusal("Select two columns to connect, or use “Wire to…” and choose the targets.");
    }
    return columns.slice(1).reduce((wired, ids, i) => connect(wired, columns[i], ids), network);
  });
}

/** Each selected neuron gets a delayed wire from each. @param {Workspace} app */
export function wireToItself(app) {
  const ids = selectedNeurons(app).map(({ id }) => id);
  if (!app.doc.edit((network) => connect(network, ids, ids))) return;
  app.selection.select({ wires: wiresBetween(app.doc.network, ids, ids) });
  app.camera.refit();
}

/** They stay selected. @param {Workspace} app @param {Wire[]} wires @param {boolean} delayed */
export function delayWires(app, wires, delayed) {
  if (!app.doc.edit((network) => setDelayed(network, wires, delayed))) return;
  app.selection.select({ wires: wires.map((wire) => withDelay(wire, delayed)) });
  app.camera.refit();
}

/**
 * The selected wires and those into the selection (or out of it, for inputs), or all.
 * @param {Workspace} app
 */
export function randomiseWeights(app) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const { sourcesOf, targetsOf } = wiringOf(network);
  const into = selection.nodes.flatMap((to) => lookUp(sourcesOf, to).map((from) => ({ from, to })));
  const outOf = selection.nodes.flatMap((from) =>
    lookUp(targetsOf, from).map((to) => ({ from, to })),
  );
  const wires = [...selection.wires, ...(into.length > 0 ? into : outOf)];
  const all = wires.length === 0 && selection.nodes.length === 0;
  app.doc.edit(() => randomise(network, all ? null : wires, app.random));
}

/** @param {Workspace} app */
export function tidyUp(app) {
  app.doc.edit(tidy);
  app.camera.fit();
}

/**
 * Moves the selection, or the camera if no node or text is selected.
 * @param {Workspace} app @param {Point} by
 */
export function shift(app, by) {
  const { nodes, annotation } = app.selection.parts;
  if (annotation !== undefined)
    app.doc.adjust((network) => moveAnnotation(network, annotation, by));
  else if (nodes.length > 0) app.doc.adjust((network) => move(network, nodes, by));
  else app.camera.moveTo(pan(app.camera.current, -2 * by.x, -2 * by.y));
}

/**
 * Turns the selected weights, or the selected inputs, up or down by a notch.
 * @param {Workspace} app @param {1 | -1} direction
 * @param {{shiftKey: boolean, altKey: boolean}} keys
 * @returns {boolean} False if nothing of the kind is selected.
 */
export function nudge(app, direction, keys) {
  const { wires } = app.selection.parts;
  if (wires.length > 0) {
    /** @type {(weight: number) => number} */
    const turn = (weight) => addNeatly(weight, direction * notchFor(weight, keys));
    return app.doc.adjust((network) => changeWeights(network, wires, turn));
  }
  const inputs = selectedInputs(app).filter(
    (input) => !input.shape && !input.switch && !isFeature(input),
  );
  if (inputs.length === 0 || keys.shiftKey) return false;
  return app.doc.adjust((network) =>
    setValues(
      network,
      inputs.map((input) => {
        const { min, max } = rangeOf(input);
        const value = Number(network.values.get(input.id) ?? 0);
        return [input.id, addNeatly(value, direction * sliderStep(min, max))];
      }),
    ),
  );
}

/**
 * For an edit after which the user will want to see, and go on with, what was added.
 * @param {Workspace} app @param {(network: Network) => Network} add
 * @param {boolean} mayZoom False where the user chose the place, and so can see it.
 */
export function addAndSelect(app, add, mayZoom = true) {
  const before = nodesOf(app.doc.network);
  if (!app.doc.edit(add)) return false;
  const added = [...nodesOf(app.doc.network).keys()].filter((id) => !before.has(id));
  app.selection.select({ nodes: added });
  if (mayZoom) app.camera.reveal(added);
  return true;
}

/**
 * Opens a new network or deck. Unless it is empty, it joins My networks.
 * @param {Workspace} app @param {Whole} whole
 */
export function openNetwork({ doc, shell }, whole) {
  doc.open(whole);
  shell.closeDialog();
}

/**
 * @param {Workspace} app @param {number[]} sizes
 * @param {ActivationName[]} activations Of hidden neurons, and of outputs.
 * @param {(app: Workspace, network: Network) => void} open
 */
export function openLayered(app, sizes, activations, open = openNetwork) {
  open(app, layeredNetwork(sizes, activations, app.random, app.site.state.limits));
}

/** @param {Workspace} app */
export function togglePresenting({ shell, camera, drafts, notices, selection }) {
  camera.fit();
  drafts.set({ wireDraft: null });
  notices.clear();
  selection.clear();
  shell.setMode(shell.state.mode === "edit" ? "present" : "edit");
}
