// What the buttons and keys do to the selection and the view.

import { changeWeights, connect, remove, setValues } from "../document/edits.js";
import { Refusal, lookUp, rangeOf } from "../document/network.js";
import { addNeatly, notchFor, sliderStep } from "../document/numbers.js";
import { wiringOf } from "../document/wiring.js";
import { align, move } from "../layout/arrange.js";
import { addCopies, randomise } from "../layout/build.js";
import { pan, zoomAt } from "../layout/camera.js";
import { centreOf, columnsOf } from "../layout/geometry.js";
import { tidy } from "../layout/tidy.js";
import { addAndSelect } from "./adding.js";
import { cameraOf, selectedInputs } from "./selectors.js";

/** @import { Point } from "../document/network.js" */
/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function removeSelection(store) {
  store.edit((network) => remove(network, store.state.selection));
}

/** @param {Store} store */
export function duplicate(store) {
  addAndSelect(store, (network) => addCopies(network, network, store.state.selection.nodes, true));
}

/** @param {Store} store @param {"column" | "row"} line */
export function alignSelection(store, line) {
  store.edit((network) => align(network, store.state.selection.nodes, line));
}

/** @param {Store} store */
export function connectColumns(store) {
  store.edit((network) => {
    const columns = columnsOf(network.positions, store.state.selection.nodes);
    if (columns.length < 2) {
      throw new Refusal("Select two columns to connect, or use “Wire to…” and choose the targets.");
    }
    return columns.slice(1).reduce((wired, ids, i) => connect(wired, columns[i], ids), network);
  });
}

/** The selected wires and those into the selection (or out of it, for inputs), or all. @param {Store} store */
export function randomiseWeights(store) {
  const { network, selection } = store.state;
  const { sourcesOf, targetsOf } = wiringOf(network);
  const into = selection.nodes.flatMap((to) => lookUp(sourcesOf, to).map((from) => ({ from, to })));
  const outOf = selection.nodes.flatMap((from) =>
    lookUp(targetsOf, from).map((to) => ({ from, to })),
  );
  const wires = [...selection.wires, ...(into.length > 0 ? into : outOf)];
  const all = wires.length === 0 && selection.nodes.length === 0;
  store.edit(() => randomise(network, all ? null : wires, Math.random));
}

/** @param {Store} store */
export function tidyUp(store) {
  store.edit(tidy);
  store.set({ camera: null });
}

/** @param {Store} store @param {number} factor */
export function zoomBy(store, factor) {
  const pivot = centreOf(store.state.viewport.clear);
  store.set({ camera: zoomAt(cameraOf(store.state), pivot, factor) });
}

/** @param {Store} store */
export function zoomToActualSize(store) {
  zoomBy(store, 1 / cameraOf(store.state).zoom);
}

/** Moves the selection, or the view if no node is selected. @param {Store} store @param {Point} by */
export function shift(store, by) {
  const { nodes } = store.state.selection;
  if (nodes.length > 0) store.adjust((network) => move(network, nodes, by));
  else store.set({ camera: pan(cameraOf(store.state), -2 * by.x, -2 * by.y) });
}

/**
 * Turns the selected weights, or the selected inputs, up or down by a notch.
 * @param {Store} store @param {1 | -1} direction
 * @param {{shiftKey: boolean, altKey: boolean}} keys
 * @returns {boolean} False if nothing of the kind is selected.
 */
export function nudge(store, direction, keys) {
  const { wires } = store.state.selection;
  if (wires.length > 0) {
    /** @type {(weight: number) => number} */
    const turn = (weight) => addNeatly(weight, direction * notchFor(weight, keys));
    return store.adjust((network) => changeWeights(network, wires, turn));
  }
  const inputs = selectedInputs(store.state).filter((input) => !input.shape && !input.switch);
  if (inputs.length === 0 || keys.shiftKey) return false;
  return store.adjust((network) =>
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

/** @param {Store} store */
export function togglePresenting(store) {
  const mode = store.state.mode === "edit" ? "present" : "edit";
  store.set({
    mode,
    camera: null,
    sheetOpen: false,
    wireDraft: null,
    notice: null,
    silenced: null,
  });
  store.select({});
}
