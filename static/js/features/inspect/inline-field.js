// Editing a weight, bias, value or label where it stands on the canvas.

import { changeWeights, setLabel, setValues } from "../../document/edits.js";
import {
  labelOf,
  lookUp,
  nameOf,
  neuronOf,
  nodesOf,
  sameWire,
  weightOf,
} from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { toScreen } from "../../layout/camera.js";
import { RADIUS, halfSize } from "../../layout/geometry.js";
import { cameraOf, visibleScene } from "../../state/selectors.js";
import { byId, h, render } from "../../ui/dom.js";
import { numberField, stepper, textField } from "../../ui/fields.js";
import { biasField } from "./neurons.js";

/** @import { Point } from "../../document/network.js" */
/** @import { InlineField, Store } from "../../state/store.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { SetNumber } from "../../ui/fields.js" */

/** @param {Store} store */
export function mountInlineField(store) {
  const host = byId("inline-field", HTMLElement);
  /** @type {InlineField | null} */
  let open = null;
  /** @type {Element | null} */
  let opener = null;

  function onClose() {
    store.set({ inlineField: null });
    // After the focus has settled: it is handed back only if nothing else took it.
    queueMicrotask(() => {
      if (document.activeElement === document.body && opener instanceof SVGElement) opener.focus();
    });
  }

  return function draw() {
    const field = store.state.inlineField;
    const editor = field && editorFor(store, field, onClose);
    const opening = editor && field !== open;
    open = field;
    if (!editor) return render(host);

    const { x, y } = toScreen(cameraOf(store.state), editor.at);
    const style = { left: `${clamp(x, 90, store.state.viewport.width - 90)}px`, top: `${y}px` };
    render(
      host,
      h("div", { key: JSON.stringify(field), class: "floating inline", style }, editor.controls),
    );
    const input = host.querySelector("input");
    if (!opening || !input) return;
    opener = document.activeElement;
    if (field.typed) Object.assign(input, { value: field.typed }).dataset.typed = "yes";
    input.focus({ preventScroll: true });
  };
}

/** @param {Store} store @param {InlineField} field @param {() => void} onClose */
function editorFor(store, field, onClose) {
  const { network, selection } = store.state;

  /** @type {(at: Point, number: {label: string, value: number | null, set: SetNumber}) => {at: Point, controls: VNode[]}} */
  const numberAt = (at, number) => ({
    at,
    controls: [
      stepper(store, number, -1),
      numberField(store, { ...number, onClose }),
      stepper(store, number, 1),
    ],
  });

  if (field.kind === "weight") {
    const { wire } = field;
    const drawn = visibleScene(store.state).wires.find((other) => sameWire(other, wire));
    const weight = weightOf(network, wire);
    if (!drawn || typeof weight !== "number") return null;
    const wires = selection.wires.some((other) => sameWire(other, wire)) ? selection.wires : [wire];
    return numberAt(drawn.label.at, {
      label: `Weight from ${nameOf(network, wire.from)} to ${nameOf(network, wire.to)}`,
      value: wires.length > 1 ? null : weight,
      set: (old, value) => changeWeights(old, wires, () => value),
    });
  }

  const { id } = field;
  const node = nodesOf(network).get(id);
  if (!node) return null;
  const { x, y } = lookUp(network.positions, id);
  if (field.kind === "bias") {
    const bias = biasField([neuronOf(network, id)]);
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
  const commit = (text) => store.edit((old) => setLabel(old, id, text));
  return {
    at: { x, y: y - halfSize(wiringOf(network), id).y - 22 },
    controls: [textField(store, { label: "New label", text: labelOf(node), commit, onClose })],
  };
}
