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

/** @import { App } from "../../app.js" */
/** @import { Input } from "../../document/network.js" */
/** @import { VNode } from "../../ui/dom.js" */
/** @import { SetNumber } from "../../ui/fields.js" */

/** @param {App} app @param {Input[]} selected */
export function inputFields(app, selected) {
  const inputs = selected.filter((input) => !input.shape);
  if (inputs.length === 0) return blockFields(app, selected[0]);

  const ids = inputs.map(({ id }) => id);
  const kind = shared(inputs.map((input) => (input.switch ? "switch" : "number")));
  const { min, max } = rangeOf(inputs[0]);
  /** @type {{label: string, value: number | null, set: SetNumber}} */
  const value = {
    label: "Value",
    value: shared(inputs.map((input) => Number(valueOf(app.doc.network, input)))),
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
        (chosen) => app.doc.edit((network) => setSwitch(network, ids, chosen === "switch")),
      ),
    ),
    row(
      "Value",
      numberField(app, value),
      kind === "switch"
        ? checkbox("On", value.value === 1, (on) =>
            app.doc.edit((old) => value.set(old, Number(on))),
          )
        : slider(app, value, { min, max, step: sliderStep(min, max) }),
    ),
    kind === "number" &&
      row(
        "Slider",
        numberField(app, {
          label: "Slider from",
          value: min,
          set: (old, low) => setRange(old, ids, low, max),
        }),
        "to",
        numberField(app, {
          label: "Slider to",
          value: max,
          set: (old, high) => setRange(old, ids, min, high),
        }),
      ),
    (kind === "number" || inputs.some(isScaled)) && scalingFields(app, inputs),
  ];
}

/** @param {App} app @param {Input[]} inputs */
function scalingFields(app, inputs) {
  const ids = inputs.map(({ id }) => id);
  /** @type {(name: "offset" | "scale", label: string, usual: number) => VNode} */
  const field = (name, label, usual) =>
    numberField(app, {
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
      h("p", { class: "quiet" }, scalingOf(app, inputs[0])),
  );
}

/** @param {App} app @param {Input} input */
function scalingOf(app, input) {
  const { network } = app.doc;
  const { trace } = app.tracer.state;
  const signal = trace?.signals.get(input.id);
  if (typeof signal !== "number") return "";
  const [value, offset, scale] = [valueOf(network, input), input.offset ?? 0, input.scale ?? 1].map(
    Number,
  );
  const sign = equalsSign(value, offset, scale, signal);
  const working = `(${formatExact(value)} − ${formatFactor(offset)}) × ${formatFactor(scale)}`;
  return `It sends ${working} ${sign} ${formatNumber(signal)}.`;
}
