// Editing a weight, bias, value or label where it stands on the canvas.

import { setLabel, setValues } from "../../document/edits.js";
import { labelOf, lookUp, nameOf, nodesOf, sameWire, weightOf } from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { toScreen } from "../../layout/camera.js";
import { RADIUS, halfSize } from "../../layout/geometry.js";
import { visibleScene } from "../../state/selectors.js";
import { h } from "../../ui/dom.js";
import { numberField, stepper, textField } from "../../ui/fields.js";
import { biasField } from "./neurons.js";
import { weightField } from "./wires.js";

/** @import { Point } from "../../document/network.js" */
/** @import { InlineField } from "../../state/fields.js" */
/** @import { Workspace } from "../../state/workspace.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { NumberTarget } from "../../ui/fields.js" */

const TAKES_FOCUS = Object.freeze({ "data-takes-focus": true });

/** @param {Workspace} app */
export function drawInlineField(app) {
  const field = app.fields.state.inline;
  const shown = field && controlsFor(app, field);
  if (!shown) return null;
  const { x, y } = toScreen(app.camera.current, shown.at);
  const style = { left: `${clamp(x, 90, app.camera.viewport.width - 90)}px`, top: `${y}px` };
  return h("div", { key: JSON.stringify(field), class: "floating inline", style }, shown.controls);
}

/** @param {Workspace} app @param {InlineField} field */
function controlsFor(app, field) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const onClose = () => app.fields.closeInline();

  /** @type {(at: Point, number: NumberTarget) => {at: Point, controls: VNode[]}} */
  const numberAt = (at, number) => ({
    at,
    controls: [
      stepper(app, number, -1),
      numberField(app, { ...number, typed: field.typed, onClose }, TAKES_FOCUS),
      stepper(app, number, 1),
    ],
  });

  if (field.kind === "weight") {
    const { wire } = field;
    const drawn = visibleScene(app).wires.find((other) => sameWire(other, wire));
    const weight = weightOf(network, wire);
    if (!drawn || typeof weight !== "number") return null;
    const wires = selection.wires.some((other) => sameWire(other, wire)) ? selection.wires : [wire];
    return numberAt(drawn.label.at, {
      ...weightField(app, wires),
      label: `Weight from ${nameOf(network, wire.from)} to ${nameOf(network, wire.to)}`,
    });
  }

  const { id } = field;
  const node = nodesOf(network).get(id);
  if (!node) return null;
  const { x, y } = lookUp(network.positions, id);
  if (field.kind === "bias") {
    const bias = biasField(app, [id]);
    return numberAt(
      { x, y: y + RADIUS + 24 },
      { ...bias, label: `${bias.label} of ${labelOf(node)}` },
    );
  }
  if (field.kind === "value") {
    const value = Number(network.values.get(id) ?? 0);
    const label = `Value of ${labelOf(node)}`;
    return numberAt(
      { x, y },
      { label, value, set: (old, number) => setValues(old, [[id, number]]) },
    );
  }
  /** @param {string} text */
  const commit = (text) => app.doc.edit((old) => setLabel(old, id, text));
  return {
    at: { x, y: y - halfSize(wiringOf(network), id).y - 22 },
    controls: [
      textField(app, { label: "New label", text: labelOf(node), commit, onClose }, TAKES_FOCUS),
    ],
  };
}
