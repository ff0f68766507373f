// The fields of one input, or of several at once.

import { changeEachInput, setSwitch, setValues, withRange } from "../../document/edits.js";
import { isFeature, isScaled, nodeOf, rangeOf, valueOf } from "../../document/network.js";
import { sliderStep } from "../../document/numbers.js";
import { scalingLine } from "../../playback/working.js";
import { h } from "../../ui/dom.js";
import {
  checkbox,
  dropdown,
  numberField,
  selectedNumbers,
  shared,
  slider,
} from "../../ui/fields.js";
import { row } from "../../ui/parts.js";
import { featureChoices, featureFields } from "./feature-inputs.js";
import { blockFields } from "./pictures.js";

/** @import { App } from "../../app.js" */
/** @import { Input, Network } from "../../document/network.js" */
/** @import { VNode } from "../../ui/dom.js" */

/** @param {App} app @param {Input[]} selected */
export function inputFields(app, selected) {
  const plain = selected.filter((input) => !isFeature(input));
  if (plain.length === 0) return featureFields(app, selected);
  const inputs = plain.filter((input) => !input.shape);
  if (inputs.length === 0) return blockFields(app, plain[0]);

  const ids = inputs.map(({ id }) => id);
  const kind = shared(inputs.map((input) => (input.switch ? "switch" : "number")));
  const [min, max] = [
    shared(inputs.map((one) => rangeOf(one).min)),
    shared(inputs.map((one) => rangeOf(one).max)),
  ];
  const value = selectedNumbers(
    app,
    "Value",
    (network) => ids.map((id) => numberAt(network, id)),
    (network, turn) =>
      setValues(
        network,
        ids.map((id) => [id, turn(numberAt(network, id))]),
      ),
  );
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
        : kind === "number" &&
            min !== null &&
            max !== null &&
            slider(app, value, { min, max, step: sliderStep(min, max) }),
    ),
    kind === "number" &&
      row(
        "Slider",
        endField(app, ids, "min", "Slider from"),
        "to",
        endField(app, ids, "max", "Slider to"),
      ),
    (kind === "number" || inputs.some(isScaled)) && scalingFields(app, inputs),
    featureChoices(app, inputs),
  ];
}

/** @param {Network} network @param {string} id */
function numberAt(network, id) {
  return Number(network.values.get(id) ?? 0);
}

/**
 * One setting of each input.
 * @param {App} app @param {string[]} ids @param {string} label
 * @param {(input: Input) => number} read
 * @param {(input: Input, value: number) => Input} write
 */
function settingField(app, ids, label, read, write) {
  const field = selectedNumbers(
    app,
    label,
    (network) => ids.map((id) => read(nodeOf(network, id))),
    (network, turn) => changeEachInput(network, ids, (input) => write(input, turn(read(input)))),
  );
  return numberField(app, field);
}

/**
 * One end of each input's slider.
 * @param {App} app
 * @param {string[]} ids
 * @param {"min" | "max"} end
 * @param {string} label
 */
function endField(app, ids, end, label) {
  return settingField(
    app,
    ids,
    label,
    (input) => rangeOf(input)[end],
    (input, value) => withRange(input, { ...rangeOf(input), [end]: value }),
  );
}

/** @param {App} app @param {Input[]} inputs */
function scalingFields(app, inputs) {
  const ids = inputs.map(({ id }) => id);
  /** @type {(name: "offset" | "scale", label: string, usual: number) => VNode} */
  const field = (name, label, usual) =>
    settingField(
      app,
      ids,
      label,
      (input) => Number(input[name] ?? usual),
      (input, value) => ({ ...input, [name]: value === usual ? undefined : value }),
    );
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
function scalingOf({ tracer }, { id }) {
  const { trace } = tracer.state;
  const input = trace?.network.inputs.find((traced) => traced.id === id);
  if (!trace || !input) return "";
  const rounding = tracer.frame.rounding.of(id);
  const { text, factor } = rounding;
  const line = scalingLine(trace, input);
  const value = Number(valueOf(trace.network, input));
  const working = `(${text(value)} − ${factor(Number(input.offset ?? 0))}) × ${factor(Number(input.scale ?? 1))}`;
  return `It sends ${working} ${rounding.sign(line)} ${text(line.result)}.`;
}
