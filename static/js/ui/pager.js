import { h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { VNode } from "./dom.js" */

/**
 * A window on a long list. `first` is kept by the caller, and mended here if the list shrinks.
 * @param {string} noun @param {{first: number, size: number, count: number}} page
 * @param {(first: number) => void} turn
 */
export function pageOf(noun, { first: requested, size, count }, turn) {
  const first = Math.max(0, Math.min(requested, count - 1));
  const end = Math.min(first + size, count);
  /** @type {(label: string, name: "back" | "forward", to: number | null) => VNode} */
  const button = (label, name, to) =>
    h(
      "button",
      {
        type: "button",
        class: "plain square",
        "aria-label": `${label} ${noun}s`,
        disabled: to === null,
        onclick: () => turn(to ?? 0),
      },
      icon(name),
    );
  const start = h("input", {
    type: "number",
    class: "number",
    "aria-label": `First ${noun}`,
    min: 1,
    max: count,
    value: first + 1,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      turn(Math.round(target.valueAsNumber - 1) || 0),
  });
  const controls =
    count > size &&
    h(
      "div",
      { key: noun, class: "pager" },
      `${noun}s`,
      start,
      `to ${end} of ${count.toLocaleString("en")}`,
      button("Earlier", "back", first > 0 ? first - size : null),
      button("Later", "forward", end < count ? end : null),
    );
  return count > size ? { first, end, controls } : { first: 0, end: count, controls };
}
