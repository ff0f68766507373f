// Questions about the state that many parts of the editor ask.

import { isInput, isNeuron, nameOf, nodeOf } from "../document/network.js";
import { countOf } from "../document/numbers.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} app */
export function visibleScene({ selection, camera }) {
  const { nodes, wires } = selection.parts;
  return camera.sceneAround(nodes.length === 1 ? nodes[0] : (wires[0]?.to ?? null));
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
  if (nodes.length === 1) return nameOf(network, nodes[0]);
  if (nodes.length > 1) return `${nodes.length.toLocaleString("en")} selected`;
  if (wires.length === 1)
    return `${nameOf(network, wires[0].from)} → ${nameOf(network, wires[0].to)}`;
  return wires.length > 1 ? countOf(wires.length, "wire") : "This network";
}
