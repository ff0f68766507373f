// A block of inputs in the inspector: its own fields, and a neuron's sum over it as pictures.

import { pictureUrl, signedUrl } from "../../canvas/bitmap.js";
import { changeInputs, setValues } from "../../document/edits.js";
import { memo } from "../../document/memo.js";
import { asList, gridOf, isScaled, lookUp, valueOf } from "../../document/network.js";
import { clamp, formatFactor } from "../../document/numbers.js";
import { termsFrom } from "../../document/trace.js";
import { wiringOf } from "../../document/wiring.js";
import { isDrawable } from "../../layout/sketch.js";
import { h } from "../../ui/dom.js";
import { checkbox, numberField } from "../../ui/fields.js";
import { row } from "../../ui/parts.js";

/** @import { Viewer } from "../../app.js" */
/** @import { Input, Neuron, Numbers } from "../../document/network.js" */
/** @import { Term, Trace } from "../../document/trace.js" */
/** @import { VNode } from "../../ui/dom.js" */

const MIN_PICTURED = 17;

/** @param {Viewer} app @param {number[]} shape */
function pixelOf(app, shape) {
  const { rows, columns } = gridOf(shape);
  return Math.min(
    app.inspect.state.pixel ?? (rows >> 1) * columns + (columns >> 1),
    rows * columns - 1,
  );
}

/** @param {Viewer} app @param {number[]} shape */
function pixelFields(app, shape) {
  const { rows, columns } = gridOf(shape);
  // Asked afresh, since the other field may have changed it within this frame.
  const at = () => [Math.floor(pixelOf(app, shape) / columns), pixelOf(app, shape) % columns];
  /** @type {(label: string, side: 0 | 1) => VNode} */
  const field = (label, side) =>
    h("input", {
      key: label,
      type: "number",
      class: "number",
      "aria-label": label,
      min: 1,
      max: [rows, columns][side],
      value: at()[side] + 1,
      oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
        if (!target.value) return;
        const [down, across] = at().with(
          side,
          clamp(Math.round(target.valueAsNumber), 1, [rows, columns][side]) - 1,
        );
        app.inspect.set({ pixel: down * columns + across });
      },
    });
  return row("One pixel", "row", field("Row", 0), "col.", field("Column", 1));
}

/** @param {Viewer} app @param {Input} block */
export function blockFields(app, block) {
  const shape = block.shape ?? [];
  const values = asList(valueOf(app.doc.network, block));
  const pixel = pixelOf(app, shape);
  /** @type {(numbers: Numbers) => string} */
  const at = (numbers) => formatFactor(Array.isArray(numbers) ? numbers[pixel] : numbers);
  return [
    row("Shape", shape.join(" × ")),
    pixelFields(app, shape),
    row(
      "Its value",
      numberField(app, {
        label: "Value",
        value: values[pixel],
        set: (old, value) => setValues(old, [[block.id, values.with(pixel, value)]]),
      }),
    ),
    isScaled(block) &&
      row("Its signal", `(value − ${at(block.offset ?? 0)}) × ${at(block.scale ?? 1)}`),
    isDrawable(block) &&
      checkbox("Centre and size drawings, as digits are", block.centre === true, (centre) =>
        app.doc.edit((old) => changeInputs(old, [block.id], { centre: centre || undefined })),
      ),
  ];
}

const split = memo(
  /** @type {(trace: Trace, neuron: Neuron, from: string, pixel: number) => {shown: Term[], rest: Term[], products: number[]}} */
  (trace, neuron, from, pixel) => {
    const terms = termsFrom(trace, neuron, from);
    const others = [...neuron.weights.keys()]
      .filter((id) => id !== from)
      .flatMap((id) => termsFrom(trace, neuron, id));
    const few = others.length < MIN_PICTURED;
    return {
      shown: [terms[pixel], ...(few ? others : [])],
      rest: terms.toSpliced(pixel, 1).concat(few ? [] : others),
      products: terms.map(({ product }) => product),
    };
  },
);

/**
 * For a neuron that a picture feeds: signals × weights = products, and one pixel's term.
 * @param {Viewer} app @param {Trace} trace @param {Neuron} neuron
 */
export function picturedTerms(app, trace, neuron) {
  const [from, shape] =
    [...wiringOf(app.doc.network).shapes].find(
      ([id, sides]) =>
        gridOf(sides).rows > 1 && asList(neuron.weights.get(id) ?? []).length >= MIN_PICTURED,
    ) ?? [];
  const signals = trace.signals.get(from ?? "");
  if (from === undefined || !shape || !Array.isArray(signals)) return null;

  const { rows, columns } = gridOf(shape);
  const pixel = pixelOf(app, shape);
  const { shown, rest, products } = split(trace, neuron, from, pixel);
  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onclick({ currentTarget, clientX, clientY }) {
    const box = currentTarget.getBoundingClientRect();
    const down = clamp(Math.floor((rows * (clientY - box.top)) / box.height), 0, rows - 1);
    const across = clamp(Math.floor((columns * (clientX - box.left)) / box.width), 0, columns - 1);
    app.inspect.set({ pixel: down * columns + across });
  }
  const mark = {
    x: (pixel % columns) - 0.25,
    y: Math.floor(pixel / columns) - 0.25,
    width: 1.5,
    height: 1.5,
  };
  /** @type {(name: string, href: string) => VNode} */
  const picture = (name, href) =>
    h(
      "div",
      {},
      h(
        "svg",
        { viewBox: `0 0 ${columns} ${rows}`, role: "img", "aria-label": name, onclick },
        h("image", { width: columns, height: rows, href }),
        h("rect", mark),
      ),
      name,
    );
  const pictures = [
    h(
      "div",
      { key: "pictures", class: "pictures" },
      picture("signals", pictureUrl(signals, shape)),
      h("span", {}, "×"),
      picture("weights", signedUrl(asList(lookUp(neuron.weights, from)), shape)),
      h("span", {}, "="),
      app.tracer.frame.hidesAnswerOf(neuron.id)
        ? h("div", {}, "?")
        : picture("products", signedUrl(products, shape)),
    ),
    pixelFields(app, shape),
  ];
  return { shown, rest, pictures };
}
