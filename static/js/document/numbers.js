// Numbers as people type them, and as they would write them down.

import { Refusal } from "./network.js";

const GROUPED = new Intl.NumberFormat("en");
const LISTED = new Intl.ListFormat("en-GB");
const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const THOUSANDS_OR_DECIMAL = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Takes 0.5, 0,5, 1/3, −2 and 1e-3. @param {string} text */
export function parseNumber(text) {
  if (!text.trim()) throw new Refusal("Type a number, such as 0.5, −2 or 1/3.");
  const parts = text
    .replace(/[−–]/g, "-")
    .split("/")
    .map((part) => part.trim());
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part))) {
    throw new Refusal(`“${shorten(text, 30)}” is not a number. Try 0.5, −2 or 1/3.`);
  }
  const unclear = parts.find((part) => THOUSANDS_OR_DECIMAL.test(part));
  if (unclear) {
    const [whole, decimal] = [unclear.replace(",", ""), unclear.replace(",", ".")];
    throw new Refusal(`“${unclear}” could be ${whole} or ${decimal}. Type the one that you mean.`);
  }
  const [numerator, denominator = 1] = parts.map((part) => Number(part.replace(",", ".")));
  if (denominator === 0) throw new Refusal(`“${shorten(text, 30)}” divides by zero.`);
  const value = numerator / denominator;
  if (!Number.isFinite(value)) throw new Refusal(`“${shorten(text, 30)}” is too large.`);
  return value || 0;
}

/** Drops floating-point rounding error, as in 0.1 + 0.2. @param {number} value */
export function clean(value) {
  const cleaned = Number(value.toPrecision(13));
  return Number.isFinite(cleaned) ? cleaned || 0 : value;
}

/** Adds as decimals do, so that ten steps of 0.1 land on 1. @param {number} a @param {number} b */
export function addNeatly(a, b) {
  return Math.abs(a + b) < 1e-12 * Math.abs(b) ? 0 : clean(a + b);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** A round step that cuts a range into 20 to 200 parts. @param {number} min @param {number} max */
export function sliderStep(min, max) {
  return Number(`1e${Math.floor(Math.log10(max / 20 - min / 20))}`);
}

/** @param {number} value @param {number} digits Significant ones. */
function withDigits(value, digits) {
  const rounded = Number(value.toPrecision(digits)) || 0;
  const size = Math.abs(rounded);
  const extreme = size !== 0 && (size < 1e-4 || size >= 1e9);
  const text = extreme ? value.toExponential(digits - 1) : String(rounded);
  return text.replace(/\.?0*e\+?/, "e").replaceAll("-", "−");
}

/** Whether so few digits say all there is to say. @param {number} value */
export function isShort(value) {
  return Number(value.toPrecision(6)) === clean(value);
}

/** @param {number} value */
function usualDigits(value) {
  if (isShort(value)) return 6;
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1;
  return wholeDigits > 9 ? 3 : Math.max(3, wholeDigits);
}

/** Exact if that is short, and otherwise three digits. @param {number} value */
export function formatNumber(value) {
  return withDigits(value, usualDigits(value));
}

/** For a small label. @param {number} value */
export function formatBrief(value) {
  const text = formatNumber(value);
  return text.length <= 6 ? text : withDigits(value, Math.abs(value) < 1 ? 2 : 3);
}

/** Every digit, for editing. @param {number} value */
export function formatExact(value) {
  return String(value).replaceAll("-", "−");
}

/**
 * Both numbers, with enough digits that they look equal only if they are.
 * @param {number} value
 * @param {number} boundary
 */
export function formatApart(value, boundary) {
  const usual = [value, boundary].map(formatNumber);
  const [a, b] = usual.map((text) => Number(text.replaceAll("−", "-")));
  if (Math.sign(a - b) === Math.sign(value - boundary)) return usual;

  let digits = 4;
  while (value.toPrecision(digits) === boundary.toPrecision(digits)) digits += 1;
  return [withDigits(value, digits), withDigits(boundary, digits)];
}

/** Brackets a negative number that follows an operator. @param {number} value */
export function formatFactor(value) {
  return value < 0 ? `(${formatNumber(value)})` : formatNumber(value);
}

/** "=" unless one of the numbers is shown rounded. @param {number[]} values */
export function equalsSign(...values) {
  return values.every(isShort) ? "=" : "≈";
}

/** @param {number} count @param {string} noun */
export function countOf(count, noun) {
  return `${GROUPED.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} items */
export function listOf(items) {
  return LISTED.format(items);
}

/** @param {string} text @param {number} length */
export function shorten(text, length) {
  const letters = [...text.slice(0, 2 * length + 2)];
  return letters.length <= length ? text : `${letters.slice(0, length - 1).join("")}…`;
}

/**
 * One notch for a number that is dragged or nudged.
 * @param {number} value @param {{shiftKey: boolean, altKey: boolean}} keys
 */
export function notchFor(value, { shiftKey, altKey }) {
  const usual = Math.abs(value) < 100 ? -1 : Math.floor(Math.log10(Math.abs(value))) - 2;
  return Number(`1e${usual + Number(shiftKey) - Number(altKey)}`);
}
