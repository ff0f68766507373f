// Form controls that all behave alike: Enter or clicking away commits, Escape cancels, and
// nonsense changes nothing and says why.

import {
  addNeatly,
  formatExact,
  formatNumber,
  notchFor,
  parseNumber,
} from "../document/numbers.js";
import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { Network } from "../document/network.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Props } from "./dom.js" */

/** @typedef {(network: Network, value: number) => Network} SetNumber */

/**
 * @typedef {object} TextField
 * @property {string} label
 * @property {string} text
 * @property {string} [fullText] Shown while editing, where `text` is rounded.
 * @property {(text: string) => void} commit May throw a Refusal.
 * @property {(event: KeyboardEvent, input: HTMLInputElement) => void} [onKey]
 * @property {() => void} [onClose] For a field that goes away once it is left.
 * @property {boolean} [multiline]
 */

/** @param {Store} store @param {TextField} field @param {Props} [props] */
export function textField(store, field, props = {}) {
  const { label, text, fullText = text, commit, onKey, onClose, multiline } = field;

  /** @param {HTMLInputElement} input */
  function submit(input) {
    if (onKey) store.finishGesture();
    if (!input.dataset.typed) return true;
    const before = store.state.notice;
    const done = input.value === fullText || store.attempt(() => commit(input.value));
    if (done) delete input.dataset.typed;
    if (done && input.ariaInvalid === "true" && store.state.notice === before)
      store.set({ notice: null });
    input.setAttribute("aria-invalid", String(!done));
    return done;
  }

  /** @param {HTMLInputElement} input */
  function discard(input) {
    delete input.dataset.typed;
    input.removeAttribute("aria-invalid");
    input.value = text;
  }

  /** @typedef {{currentTarget: HTMLInputElement}} OnInput */
  return h(multiline ? "textarea" : "input", {
    type: multiline ? undefined : "text",
    "aria-label": label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    value: text,
    /** @param {OnInput} event */
    onfocus({ currentTarget: input }) {
      if (multiline || input.dataset.typed) return;
      input.value = fullText;
      input.select();
    },
    /** @param {OnInput} event */
    oninput({ currentTarget: input }) {
      input.dataset.typed = "yes";
    },
    /** @param {OnInput} event */
    onblur({ currentTarget: input }) {
      submit(input);
      discard(input);
      if (onClose) onClose();
      else store.set({});
    },
    /** @param {KeyboardEvent & OnInput} event */
    onkeydown(event) {
      const input = event.currentTarget;
      if (event.isComposing) return;
      if (event.key === "Escape") {
        event.preventDefault();
        if (onKey) store.cancelGesture();
        discard(input);
        store.set({ notice: null });
        input.blur();
      } else if (event.key === "Enter" && !multiline) {
        event.preventDefault();
        if (submit(input) && onClose) input.blur();
        else input.select();
      } else {
        onKey?.(event, input);
      }
    },
    ...props,
  });
}

/**
 * @param {Store} store
 * @param {{label: string, value: number | null, set: SetNumber, text?: string,
 *   onClose?: () => void}} field The value is null where a selection has several.
 * @param {Props} [props]
 */
export function numberField(store, { label, value, set, text, onClose }, props = {}) {
  /** @param {number} number */
  const change = (number) => store.edit((network) => set(network, number));
  return textField(
    store,
    {
      label,
      text: value === null ? "" : (text ?? formatNumber(value)),
      fullText: value === null ? "" : formatExact(value),
      commit: (typed) => change(parseNumber(typed)),
      onClose,
      onKey(event, input) {
        const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!direction) return;
        event.preventDefault();
        // One gesture until the field is left, so that Escape takes all of it back.
        store.adjust((network) => {
          const from = takeTyped(input) ?? value ?? 0;
          return set(network, addNeatly(from, direction * notchFor(from, event)));
        });
      },
    },
    { class: "number", placeholder: value === null ? "mixed" : undefined, ...props },
  );
}

/** A number that is typed but not committed. @param {HTMLInputElement | null | undefined} input */
function takeTyped(input) {
  if (!input?.dataset.typed) return null;
  const typed = parseNumber(input.value);
  delete input.dataset.typed;
  return typed;
}

/**
 * The buttons beside a number, for those without a keyboard.
 * @param {Store} store @param {{label: string, value: number | null, set: SetNumber}} field
 * @param {1 | -1} direction @param {number} [step]
 */
export function stepper(store, { label, value, set }, direction, step) {
  return h(
    "button",
    {
      key: direction,
      type: "button",
      class: "square",
      "aria-label": `${direction > 0 ? "Raise" : "Lower"} ${label[0].toLowerCase()}${label.slice(1)}`,
      // The field beside it keeps the focus.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onclick(/** @type {MouseEvent & {currentTarget: Element}} */ event) {
        const input = event.currentTarget.closest(".row, .inline")?.querySelector("input");
        store.edit((network) => {
          const from = takeTyped(input) ?? value ?? 0;
          return set(network, addNeatly(from, direction * (step ?? notchFor(from, event))));
        });
      },
    },
    icon(direction > 0 ? "plus" : "minus"),
  );
}

/** A slider's reach only grows, or it would shrink under the thumb as that is dragged in. */
let reach = { key: "", size: 0 };

/** A range for a weight or bias. @param {string} key @param {number | null} value */
export function rangeAround(key, value) {
  const needed = Math.min(Math.max(4, Math.ceil(Math.abs(value ?? 0))), 1e300);
  reach = { key, size: Math.max(needed, reach.key === key ? reach.size : 0) };
  return { min: -reach.size, max: reach.size, step: 0.1 };
}

/**
 * One drag is one undo.
 * @param {Store} store @param {{label: string, value: number | null, set: SetNumber}} field
 * @param {{min: number, max: number, step: number}} range
 */
export function slider(store, field, range) {
  return h(
    "div",
    { class: "slider-row" },
    stepper(store, field, -1, range.step),
    h("input", {
      type: "range",
      "aria-label": `Slide ${field.label.toLowerCase()}`,
      ...range,
      value: field.value ?? 0,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        store.adjust((network) => field.set(network, target.valueAsNumber)),
      onchange: () => store.finishGesture(),
    }),
    stepper(store, field, 1, range.step),
  );
}

/**
 * @template {string} Value
 * @param {string} label @param {Value | null} value Null where a selection has several.
 * @param {[Value, string][]} options @param {(value: Value) => void} choose
 * @param {Props} [props]
 */
export function dropdown(label, value, options, choose, props = {}) {
  return h(
    "select",
    {
      "aria-label": label,
      value: value ?? "",
      onchange: (/** @type {{target: {value: Value}}} */ { target }) => choose(target.value),
      ...props,
    },
    value === null && h("option", { key: "", value: "", disabled: true }, "mixed"),
    options.map(([option, text]) => h("option", { key: option, value: option }, text)),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} choose */
export function checkbox(label, checked, choose) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => choose(target.checked);
  return h(
    "label",
    { key: label, class: "check" },
    h("input", { type: "checkbox", checked, onchange }),
    label,
  );
}

/** The value that all share, or null. @template Value @param {Value[]} values */
export function shared(values) {
  return values.every((value) => value === values[0]) ? values[0] : null;
}
