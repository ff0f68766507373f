// The latest drawing of each part of the strip, so that a frame does not draw 200 pages afresh.

import { sameItems } from "../../document/memo.js";

/** @import { VNode } from "../../ui/dom.js" */

export class DrawnParts {
  /** @type {Map<string, {depends: unknown[], drawing: VNode}>} */
  #latest = new Map();

  /**
   * @param {string} name @param {unknown[]} depends It is drawn again when one of these changes.
   * @param {() => VNode} draw
   * @param {boolean} [waits] The old drawing will do for now.
   */
  get(name, depends, draw, waits = false) {
    const known = this.#latest.get(name);
    if (known && (waits || sameItems(known.depends, depends))) return known.drawing;
    const drawing = draw();
    this.#latest.set(name, { depends, drawing });
    return drawing;
  }

  clear() {
    this.#latest.clear();
  }
}
