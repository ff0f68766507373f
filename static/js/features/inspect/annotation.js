// The fields of a note on the canvas.

import { MAX_ANNOTATION_LENGTH, changeAnnotation, targetOf } from "../../document/annotations.js";
import { nameOf } from "../../document/network.js";
import { dropdown, textField } from "../../ui/fields.js";
import { note, row } from "../../ui/parts.js";

/** @import { Point } from "../../document/network.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { Props } from "../../ui/dom.js" */

const MAX_LISTED = 200;

/**
 * @param {Workspace} app
 * @param {{label: string, index: number, at?: Point, onClose?: () => void}} field A new one is put `at` a place.
 * @param {Props} [props]
 */
export function annotationField(app, { label, index, at, onClose }, props) {
  const { doc, selection } = app;
  /** @param {string} text */
  function commit(text) {
    const count = doc.network.annotations?.length ?? 0;
    if (!at && index >= count) return;
    const place = at ? count : index;
    doc.edit((network) => changeAnnotation(network, place, { ...at, text }));
    const added = (doc.network.annotations?.length ?? 0) - count;
    if (added > 0) selection.select({ annotation: place });
    if (added < 0) selection.clear();
  }
  const text = at ? "" : (doc.network.annotations?.[index]?.text ?? "");
  const attributes = { maxlength: MAX_ANNOTATION_LENGTH, ...props };
  return textField(app, { label, text, commit, onClose }, attributes);
}

/** @param {Workspace} app @param {number} index */
export function annotationFields(app, index) {
  const { network } = app.doc;
  const annotation = network.annotations?.[index];
  if (!annotation) return [];
  const target = targetOf(network, annotation);
  const ids = [...network.positions.keys()].filter((id, at) => at < MAX_LISTED || id === target);
  /** @type {[string, string][]} */
  const options = ids.map((id) => [`node ${id}`, nameOf(network, id)]);
  if (annotation.to && !target) options.unshift(["place", "A place on the canvas"]);
  if (annotation.text) options.unshift(["none", "No arrow"]);

  /** @param {string} choice */
  function aim(choice) {
    if (choice === "place") return;
    const point = choice === "none" ? undefined : network.positions.get(choice.slice(5));
    app.doc.edit((old) => changeAnnotation(old, index, { to: point && [point.x, point.y] }));
  }
  const chosen = target ? `node ${target}` : annotation.to ? "place" : "none";
  return [
    row("Text", annotationField(app, { label: "Text", index })),
    row("Arrow to", dropdown("Arrow to", chosen, options, aim)),
    note("Or drag its dot on the canvas to point the arrow anywhere."),
  ];
}
