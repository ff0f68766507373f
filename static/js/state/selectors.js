// Questions about the state that many parts of the editor ask.

import { isInput, isNeuron, nameOf, nodeOf } from "../document/network.js";
import { countOf } from "../document/numbers.js";
import { asksForNumbers, isStudentsCopy } from "../document/worksheet.js";
import { nodeAt } from "../layout/bodies.js";

/** @import { Hideable } from "../document/deck.js" */
/** @import { Parts, Point } from "../document/network.js" */
/** @import { Tab } from "./shell.js" */
/** @import { Workspace } from "./workspace.js" */

/** The one node that a selection is about, if there is one. @param {Parts | null} selection */
export function focusOf(selection) {
  const { nodes = [], wires = [] } = selection ?? {};
  return nodes.length === 1 ? nodes[0] : (wires[0]?.to ?? null);
}

/** @param {Workspace} app */
export function visibleScene({ selection, camera }) {
  return camera.sceneAround(focusOf(selection.parts));
}

/**
 * The nearest node within `reach` of a point of the drawing.
 * @param {Workspace} app @param {Point} point @param {number} reach
 */
export function nodeNear(app, point, reach) {
  const { bodies, nodes, specks } = visibleScene(app);
  return nodeAt(bodies, [...nodes, ...specks], point, reach);
}

/** @param {Workspace} app */
export function selectedNeurons({ doc, selection }) {
  return selection.parts.nodes.map((id) => nodeOf(doc.network, id)).filter(isNeuron);
}

/** @param {Workspace} app */
export function selectedInputs({ doc, selection }) {
  return selection.parts.nodes.map((id) => nodeOf(doc.network, id)).filter(isInput);
}

/** The selection, in a few words. @param {Workspace} app */
export function subjectOf({ doc: { network }, selection }) {
  const { nodes, wires } = selection.parts;
  if (selection.parts.annotation !== undefined) return "Text on the canvas";
  if (nodes.length === 1) return nameOf(network, nodes[0]);
  if (nodes.length > 1) return `${nodes.length.toLocaleString("en")} selected`;
  if (wires.length === 1)
    return `${nameOf(network, wires[0].from)} → ${nameOf(network, wires[0].to)}`;
  return wires.length > 1 ? countOf(wires.length, "wire") : "This network";
}

/** @param {Pick<Workspace, "doc">} app @param {Tab} tab */
export function hidesTab(app, tab) {
  if (tab === "train" && forbidsTraining(app)) return true;
  return hides(app, "tools") && (tab === "explore" || tab === "train");
}

/** Whether the open page hides something. @param {Pick<Workspace, "doc">} app @param {Hideable} what */
export function hides({ doc }, what) {
  return doc.page?.hide?.includes(what) ?? false;
}

/** Whether a student is asked for this network's numbers, and so is shown none. @param {Pick<Workspace, "doc">} app */
export function withholdsResults({ doc }) {
  return isStudentsCopy(doc.deck) && asksForNumbers(doc.page);
}

/** @param {Pick<Workspace, "doc">} app */
export function forbidsTraining(app) {
  return app.doc.page?.training === false || withholdsResults(app);
}
