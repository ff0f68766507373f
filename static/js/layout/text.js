import { h } from "../ui/dom.js";

/** @import { Props } from "../ui/dom.js" */

/**
 * Text that shrinks to stay within a width.
 * @param {string} text @param {number} size @param {number} width @param {Props} props
 */
export function fitted(text, size, width, props) {
  const fitting = Math.min(size, width / widthOfText(text));
  return h("text", { ...props, "font-size": fitting.toFixed(1) }, text);
}

/** In ems. Near enough for any usual sans-serif, and needs no page to measure in. @param {string} text */
export function widthOfText(text) {
  let ems = 0;
  for (const letter of text) {
    if (/[ .,:;()iljtfr]/.test(letter)) ems += 0.33;
    else if (/[A-Zmw]/.test(letter)) ems += 0.78;
    else ems += letter > "\u2e7f" ? 1.05 : 0.61;
  }
  return ems;
}
