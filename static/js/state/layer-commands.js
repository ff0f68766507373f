// What a layer's heading, and the features on offer under it, do.

import { addFeature } from "../document/features.js";
import { wiringOf } from "../document/wiring.js";
import { growLayer, seatInput, shrinkLayer } from "../layout/layer-size.js";
import { layerColumns } from "../layout/outline.js";

/** @import { Input } from "../document/network.js" */
/** @import { Column } from "../layout/outline.js" */
/** @import { Workspace } from "./workspace.js" */

/** Selects a layer, and shows its controls for as long as it stays selected. @param {Workspace} app @param {Column} column */
export function openLayerBar({ selection, fields }, { ids }) {
  selection.select({ nodes: ids });
  fields.openInline({ kind: "layer", selected: selection.parts });
}

/**
 * @param {Workspace} app @param {Column} column @param {1 | -1} change
 * @returns The column as it is afterwards, if it still has a heading.
 */
export function changeLayerSize({ doc, camera, random }, column, change) {
  const done = doc.edit((network) =>
    change > 0 ? growLayer(network, column, random) : shrinkLayer(network, column),
  );
  if (done) camera.refit();
  const { network } = doc;
  const kept = column.ids.find((id) => network.positions.has(id)) ?? "";
  return layerColumns(wiringOf(network), network.positions).find(({ ids }) => ids.includes(kept));
}

/** @param {Workspace} app @param {Input} input */
export function addFeatureInput({ doc, camera, random }, input) {
  doc.edit((network) => seatInput(network, addFeature(network, input, random), input.id));
  camera.refit();
}
