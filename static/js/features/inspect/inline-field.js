// Editing a weight, bias, value, label or layer where it stands on the canvas.

import { headingRow, viewOf } from "../../canvas/surface.js";
import { changeNeurons, setLabel, setValues, withBias } from "../../document/edits.js";
import {
  biasOf,
  isFeature,
  isNeuron,
  labelOf,
  nameOf,
  nodesOf,
  sameWire,
  weightOf,
} from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { project } from "../../layout/camera.js";
import { CONSTANT } from "../../layout/extras.js";
import { centreOf } from "../../layout/geometry.js";
import { pointAlong } from "../../layout/routes.js";
import { h } from "../../ui/dom.js";
import { numberField, stepper, textField } from "../../ui/fields.js";
import { annotationField } from "./annotation.js";
import { layerControls } from "./layer-bar.js";
import { biasField } from "./neurons.js";
import { weightField } from "./wires.js";

/** @import { Point, Wire } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { InlineField } from "../../state/fields.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { NumberTarget } from "../../ui/fields.js" */

const TAKES_FOCUS = Object.freeze({ "data-takes-focus": true });
// Half the width of the controls, which must stay in the window.
const REACH = { layer: 178, annotation: 145, other: 90 };

/** @param {Services} app */
export function drawInlineField(app) {
  const field = app.fields.state.inline;
  const shown = field && controlsFor(app, field);
  if (!shown) return null;
  const { current, projection, viewport } = app.camera;
  const x = current.x + shown.at.x * projection.magnification;
  const y = current.y + shown.at.y * projection.magnification;
  const isLayer = field.kind === "layer";
  const reach = REACH[isLayer || field.kind === "annotation" ? field.kind : "other"];
  const props = {
    key: isLayer ? "layer" : JSON.stringify(field),
    class: ["floating inline", isLayer && "layer-bar"],
    style: { left: `${clamp(x, reach, viewport.width - reach)}px`, top: `${y}px` },
  };
  return h("div", props, shown.controls);
}

/** Where a wire's weight is written, or would be. @param {Services} app @param {Wire} wire */
function placeOfWeight(app, wire) {
  const { scene, details } = viewOf(app);
  const drawn = scene.wires.find((other) => sameWire(other, wire));
  const label = drawn && details.weights.get(drawn);
  return label ? centreOf(label.box) : drawn && pointAlong(drawn.path, 0.5);
}

/** @param {Services} app @param {InlineField} field @returns {{at: Point, controls: VNode[]} | null} In the drawing. */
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

  if (field.kind === "layer") {
    if (field.selected !== selection) return null;
    const { headings, top } = headingRow(app, viewOf(app));
    const heading = headings.find(({ column }) => column.ids.includes(field.selected.nodes[0]));
    if (!heading) return null;
    return { at: { x: heading.x, y: top + 10 }, controls: layerControls(app, heading.column) };
  }

  if (field.kind === "annotation") {
    const placed = viewOf(app).details.annotations[field.index];
    const at = field.at ? project(app.camera.projection, field.at) : placed && centreOf(placed.box);
    const props = { ...TAKES_FOCUS, class: "annotation-field", placeholder: "Type, then Enter" };
    const control = annotationField(app, { ...field, label: "Text on the canvas", onClose }, props);
    return at ? { at, controls: [control] } : null;
  }

  if (field.kind === "weight") {
    const { wire } = field;
    const at = placeOfWeight(app, wire);
    if (!at || typeof weightOf(network, wire) !== "number") return null;
    const wires = selection.wires.some((other) => sameWire(other, wire)) ? selection.wires : [wire];
    return numberAt(at, {
      ...weightField(app, wires),
      label: `Weight from ${nameOf(network, wire.from)} to ${nameOf(network, wire.to)}`,
    });
  }

  const { id } = field;
  const node = nodesOf(network).get(id);
  if (!node) return null;
  const { scene, details } = viewOf(app);
  const { x, y, half } = scene.bodies.of(id);
  if (field.kind === "bias") {
    const onWire = placeOfWeight(app, { from: CONSTANT, to: id });
    if (onWire && isNeuron(node)) {
      return numberAt(onWire, {
        label: `Bias of ${labelOf(node)}`,
        value: biasOf(node),
        set: (old, bias) => changeNeurons(old, [id], (neuron) => withBias(neuron, bias)),
      });
    }
    const bias = biasField(app, [id]);
    return numberAt(
      { x, y: y + half.y + 22 },
      { ...bias, label: `${bias.label} of ${labelOf(node)}` },
    );
  }
  if (field.kind === "value") {
    if (isFeature(node)) return null;
    const value = Number(network.values.get(id) ?? 0);
    const label = `Value of ${labelOf(node)}`;
    return numberAt(
      { x, y },
      { label, value, set: (old, number) => setValues(old, [[id, number]]) },
    );
  }
  /** @param {string} text */
  const commit = (text) => app.doc.edit((old) => setLabel(old, id, text));
  const name = details.nodes.boxes.name.get(id);
  return {
    at: name ? centreOf(name) : { x, y: y - half.y - 22 },
    controls: [
      textField(app, { label: "New label", text: labelOf(node), commit, onClose }, TAKES_FOCUS),
    ],
  };
}
