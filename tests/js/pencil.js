// A reader with a pencil: takes the text that the page shows, and redoes it in exact decimals.

import assert from "node:assert/strict";

export const NUMBER = String.raw`−?\d+(?:\.\d+)?(?:e−?\d+)?`;

// Decimals are whole numbers of this many places, which is more than a double has.
const PLACES = 400;
const ONE = 10n ** BigInt(PLACES);

export const valueOf = (text) => Number(text.replaceAll("−", "-"));

function partsOf(text) {
  const [mantissa, exponent = 0] = text.replaceAll("−", "-").split("e");
  const [whole, decimals = ""] = mantissa.split(".");
  return { digits: BigInt(whole + decimals), place: Number(exponent) - decimals.length };
}

function decimalOf(text) {
  const { digits, place } = partsOf(text);
  return digits * 10n ** BigInt(PLACES + place);
}

/** The power of ten of a number's last digit, or of its third if it has fewer. */
function placeOf(text) {
  const { digits, place } = partsOf(text);
  return place - Math.max(0, 3 - String(digits).replace("-", "").length);
}

export const unitOf = (text) => 10 ** placeOf(text);

/** Numbers with +, −, × and brackets. */
function evaluate(expression) {
  const tokens = expression.match(new RegExp(`${NUMBER}|[+−×()]`, "g"));
  function factor() {
    const token = tokens.shift();
    if (token !== "(") return decimalOf(token);
    const inner = sum();
    tokens.shift();
    return inner;
  }
  function product() {
    let value = factor();
    while (tokens[0] === "×" && tokens.shift()) value = (value * factor()) / ONE;
    return value;
  }
  function sum() {
    let value = product();
    while (/^[+−]$/.test(tokens[0])) value += tokens.shift() === "+" ? product() : -product();
    return value;
  }
  return sum();
}

/** "=" must be exact, and "≈" right to within one in the last digit. */
export function checkLine(expression, sign, result) {
  const error = evaluate(expression) - decimalOf(result);
  const allowed = sign === "=" ? 0n : 10n ** BigInt(PLACES + placeOf(result));
  assert.ok(error <= allowed && -error <= allowed, `${expression} ${sign} ${result}`);
}

/** Checks each equation in a sentence, and counts them. */
export function checkEquations(sentence) {
  const operand = String.raw`\(*${NUMBER}\)*`;
  const pattern = `(?<=\\s)(${operand}(?: [+−×] ${operand})+) ([=≈]) (${NUMBER})`;
  const found = [...sentence.matchAll(new RegExp(pattern, "g"))];
  for (const [, expression, sign, result] of found) checkLine(expression, sign, result);
  return found.length;
}

/** What virtual nodes say, with each field's value. */
export function textOf(node) {
  if (Array.isArray(node)) return node.map(textOf).join("");
  if (typeof node !== "object" || node === null) return node || "";
  return node.tag === "input" ? String(node.props.value) : textOf(node.children);
}

export function findAll(node, tag) {
  if (Array.isArray(node)) return node.flatMap((child) => findAll(child, tag));
  if (!node?.tag) return [];
  return node.tag === tag ? [node] : findAll(node.children, tag);
}

/** A table's rows below its heading, as lists of cells. */
export function rowsOf(table) {
  return findAll(table, "tr")
    .slice(1)
    .map((row) => row.children.map(textOf));
}
