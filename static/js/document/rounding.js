// How many digits each number in a piece of working gets. A number starts with its usual few, and
// gains more until every line, redone from the numbers shown, comes within one of its last digit.
// Digits go by size alone, so a quantity reads the same wherever it stands, with either sign.
// A network's `display.digits` is the significant digits that each starts with instead.

import {
  MAX_DIGITS,
  SHORT_DIGITS,
  chosenDigits,
  formatBrief,
  isExactAt,
  lastPlaceOf,
  roundTo,
  usualDigits,
  withDigits,
} from "./numbers.js";

/** @import { Network } from "./network.js" */

/** @typedef {(value: number) => number} Read Gives a number as a line's reader takes it. */
/**
 * @typedef {object} Line
 * @property {number[]} operands
 * @property {number} result
 * @property {(read: Read) => number} redo
 */
/** @typedef {Line & {terms: number[][]}} Equation */
/**
 * @typedef {object} Working
 * @property {Line[]} [lines]
 * @property {[number, number][]} [compared] Pairs that may look equal only if they are.
 * @property {[number, number][]} [changes] Each an old value, and the new one beside it.
 */

// Doubles hold this many decimal digits without error.
const SAFE_DIGITS = 15;

/** A sum of products. @param {number[][]} terms @param {number} result @returns {Equation} */
export function equation(terms, result) {
  /** @type {Line["redo"]} */
  const redo = (read) =>
    terms.reduce((sum, factors) => sum + factors.reduce((all, one) => all * read(one), 1), 0);
  return { terms, operands: terms.flat(), result, redo };
}

/** @param {number[]} values @param {number} result */
export function addition(values, result) {
  const terms = values.map((value) => [value]);
  return equation(terms, result);
}

/**
 * A function that the page does not compute, known by how it changes with each argument.
 * @param {[argument: number, derivative: number][]} partials @param {number} result
 * @returns {Line}
 */
export function application(partials, result) {
  /** @type {Line["redo"]} */
  const redo = (read) =>
    partials.reduce((sum, [at, derivative]) => sum + derivative * (read(at) - at), result);
  return { operands: partials.map(([at]) => at), result, redo };
}

export class Rounding {
  /** @type {Map<number, {digits: number, shown: number}>} By size. */
  #sizes = new Map();
  /** @type {Map<string, string>} Labels are asked for again in every frame of a drag. */
  #labels = new Map();
  #raised = false;
  #chosen;

  /**
   * @param {Working[]} workings Quickest with each before those that it draws on.
   * @param {number} [chosen] The digits that the user wants to see.
   * @param {Rounding} [start] One whose digits are kept.
   */
  constructor(workings, chosen, start) {
    this.#chosen = chosen;
    if (start) this.#sizes = structuredClone(start.#sizes);
    do {
      this.#raised = false;
      for (const { lines = [], compared = [], changes = [] } of workings) {
        for (const [a, b] of compared) this.#tellApart(a, b);
        for (const [old, now] of changes) this.#showChange(old, now);
        for (const line of lines) this.#makeCheckable(line);
      }
    } while (this.#raised);
  }

  /** @param {Working} working */
  with(working) {
    return new Rounding([working], this.#chosen, this);
  }

  /** @param {number} value */
  text = (value) => withDigits(value, this.#entry(value).digits);

  /** Brackets a negative number that follows an operator. @param {number} value */
  factor = (value) => (value < 0 ? `(${this.text(value)})` : this.text(value));

  /** Shortened if it has no room. @param {number} value @param {number} [room] In characters. */
  brief = (value, room) => {
    const key = `${value} ${room}`;
    const label = this.#labels.get(key) ?? formatBrief(value, room, this.#entry(value).digits);
    this.#labels.set(key, label);
    return label;
  };

  /**
   * As `brief`, for a label that can grow: it keeps the digits that the user has chosen.
   * @param {number} value @param {number} [room]
   */
  label = (value, room = 6) => {
    const needed = this.#chosen ? withDigits(value, this.#chosen).length : 0;
    return this.brief(value, Math.max(room, needed));
  };

  /** @param {number} value */
  isExact = (value) => isExactAt(value, this.#entry(value).digits);

  /** Owns up to rounding, before a number in a sentence. @param {number} value */
  about = (value) => (this.isExact(value) ? "" : "about ");

  /** "=" only if the numbers shown make it true. @param {Equation} line */
  sign({ terms, result }) {
    const counted = [...terms, [-result]].filter((factors) => !factors.includes(0));
    if (!counted.flat().every(this.isExact)) return "≈";
    /** @type {(factors: number[]) => number} */
    const lastPlace = (factors) =>
      factors.reduce((place, one) => place + lastPlaceOf(this.#shown(one)), 0);
    // Every term is a whole number of these, so a smaller difference is none.
    const unit = 10 ** Math.min(...counted.map(lastPlace));
    const products = counted.map((factors) => equation([factors], 0).redo(this.#shown));
    const safe = products.every((product) => Math.abs(product) < unit * 10 ** (SAFE_DIGITS - 1));
    return safe && Math.abs(products.reduce((a, b) => a + b, 0)) < unit / 2 ? "=" : "≈";
  }

  /** @param {number} value */
  #entry(value) {
    const size = Math.abs(value);
    let entry = this.#sizes.get(size);
    if (!entry) {
      const digits = this.#chosen ? chosenDigits(size, this.#chosen) : usualDigits(size);
      entry = { digits, shown: roundTo(size, digits) };
      this.#sizes.set(size, entry);
    }
    return entry;
  }

  /** @type {Read} */
  #shown = (value) => Math.sign(value) * this.#entry(value).shown;

  /** One in the last digit shown. @param {number} value */
  #unit(value) {
    const { digits, shown } = this.#entry(value);
    return 10 ** (Math.floor(Math.log10(shown || 0.1)) + 1 - digits);
  }

  /** @param {number} value */
  #hasMore(value) {
    return this.#shown(value) !== value && this.#entry(value).digits < MAX_DIGITS;
  }

  /** @param {number} value */
  #addDigit(value) {
    const entry = this.#entry(value);
    entry.digits += 1;
    entry.shown = roundTo(Math.abs(value), entry.digits);
    this.#raised = true;
  }

  /** @param {number} a @param {number} b */
  #tellApart(a, b) {
    while (Math.sign(this.#shown(a) - this.#shown(b)) !== Math.sign(a - b)) {
      const [coarser] = [a, b]
        .filter((value) => this.#hasMore(value))
        .sort((p, q) => this.#unit(q) - this.#unit(p));
      if (coarser === undefined) return;
      this.#addDigit(coarser);
    }
  }

  /**
   * The new value has the old one's decimals, and both have enough to show the change. This stops
   * at six digits, because the digits that it asks of δ can come round to the old value again.
   * @param {number} old @param {number} now
   */
  #showChange(old, now) {
    /** @type {(value: number, unit: number) => void} */
    const refine = (value, unit) => {
      const mayGrow = () => !this.isExact(value) && this.#entry(value).digits < SHORT_DIGITS;
      while (mayGrow() && this.#unit(value) > unit) this.#addDigit(value);
    };
    if (old === now) return;
    const change = Math.abs(now - old);
    refine(old, change);
    const finest = this.isExact(old) ? 10 ** lastPlaceOf(this.#shown(old)) : this.#unit(old);
    refine(now, Math.min(change, 2 * finest));
  }

  /** Each digit goes to the operand whose rounding does most harm. @param {Line} line */
  #makeCheckable({ operands, result, redo }) {
    // A little under one unit, because an application is only judged by its derivative.
    const allowed = 0.9 * this.#unit(result);
    /** @type {(read: Read) => boolean} */
    const holds = (read) => Math.abs(redo(read) - this.#shown(result)) <= allowed;
    // No digits can mend a line that the whole numbers do not satisfy, as after a tie.
    if (holds(this.#shown) || !holds((value) => value)) return;
    /** @type {(operand: number) => number} */
    const harmOf = (operand) => {
      if (!this.#hasMore(operand)) return 0;
      const shown = this.#shown(operand);
      return Math.abs(redo((value) => (value === operand ? shown : value)) - result);
    };
    const harms = operands.map(harmOf);
    do {
      const worst = harms.indexOf(Math.max(...harms));
      if (!(harms[worst] > 0)) return;
      this.#addDigit(operands[worst]);
      harms[worst] = harmOf(operands[worst]);
    } while (!holds(this.#shown));
  }
}

/**
 * For numbers of a network that stand in no pass.
 * @param {Network} network @param {number} [usual] The digits, if the user has chosen none.
 */
export function roundingOf({ display }, usual) {
  return new Rounding([], display?.digits ?? usual);
}

/**
 * Both numbers, with enough digits that they look equal only if they are.
 * @param {number} a @param {number} b @param {number} [chosen]
 */
export function formatApart(a, b, chosen) {
  return [a, b].map(new Rounding([{ compared: [[a, b]] }], chosen).text);
}
