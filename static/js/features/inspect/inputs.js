// The fields of one input, or of several at once.

import { changeInputs, setRange, setSwitch, setValues } from "../../document/edits.js";
import { isScaled, rangeOf, valueOf } from "../../document/network.js";
import {
  equalsSign,
  formatExact,
  formatFactor,
  formatNumber,
  sliderStep,
} from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { checkbox, dropdown, numberField, shared, slider } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { blockFields } from "./pictures.js";

/** @import { Input } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { SetNumber } from "../../ui/fields.js" */

/** @param {Store} store @param {Input[]} selected */
export function inputFields(store, selected) {
  const inputs = selected.filter((input) => !input.shape);
  if (inputs.length === 0) return blockFields(store, selected[0]);

  const ids = inputs.map(({ id }) => id);
  const kind = shared(inputs.map((input) => (input.switch ? "switch" : "number")));
  const { min, max } = rangeOf(inputs[0]);
  /** @type {{label: string, value: number | null, set: SetNumber}} */
  const value = {
    label: "Value",
    value: shared(inputs.map((input) => Number(valueOf(store.state.network, input)))),
    set: (network, number) =>
      setValues(
        network,
        ids.map((id) => [id, number]),
      ),
  };
  return [
    row(
      "Kind",
      dropdown(
        "Kind",
        kind,
        [
          ["switch", "Switch: 0 or 1"],
          ["number", "Number, with a slider"],
        ],
        (chosen) => store.edit((network) => setSwitch(network, ids, chosen === "switch")),
      ),
    ),
    row(
      "Value",
      numberField(store, value),
      kind === "switch"
        ? checkbox("On", value.value === 1, (on) => store.edit((old) => value.set(old, Number(on))))
        : slider(store, value, { min, max, step: sliderStep(min, max) }),
    ),
    kind === "number" &&
      row(
        "Slider",
        numberField(store, {
          label: "Slider from",
          value: min,
          set: (old, low) => setRange(old, ids, low, max),
        }),
        "to",
        numberField(store, {
          label: "Slider to",
          value: max,
          set: (old, high) => setRange(old, ids, min, high),
        }),
      ),
    (kind === "number" || inputs.some(isScaled)) && scalingFields(store, inputs),
  ];
}

/** @param {Store} store @param {Input[]} inputs */
function scalingFields(store, inputs) {
  const ids = inputs.map(({ id }) => id);
  /** @type {(name: "offset" | "scale", label: string, usual: number) => VNode} */
  const field = (name, label, usual) =>
    numberField(store, {
      label,
      value: shared(inputs.map((input) => Number(input[name] ?? usual))),
      set: (network, value) =>
        changeInputs(network, ids, { [name]: value === usual ? undefined : value }),
    });
  return h(
    "div",
    { key: "scaling" },
    row("Signal", "(value −", field("offset", "Offset", 0), ") ×", field("scale", "Scale", 1)),
    inputs.length === 1 &&
      isScaled(inputs[0]) &&
      h("p", { class: "quiet" }, scalingOf(store, inputs[0])),
  );
}

/** @param {Store} store @param {Input} input */
function scalingOf({ state: { network, trace } }, input) {
  const signal = trace?.signals.get(input.id);
  if (typeof signal !== "number") return "";
  const [value, offset, scale] = [valueOf(network, input), input.offset ?? 0, input.scale ?? 1].map(
    Number,
  );
  const sign = equalsSign(value, offset, scale, signal);
  const working = `(${formatExact(value)} − ${formatFactor(offset)}) × ${formatFactor(scale)}`;
  return `It sends ${working} ${sign} ${formatNumber(signal)}.`;
}
