// Text that is typed but not committed, and what it edits. The first key fixes the target, so
// whatever is drawn or selected meanwhile, the text lands on what the user began to edit.

import { Slice } from "./store.js";

/** @import { Parts, Point, Wire } from "../document/network.js" */
/** @import { Notices } from "./notices.js" */
/** @import { OpenDocument } from "./open-document.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {({kind: "weight", wire: Wire} | {kind: "value" | "label" | "bias", id: string}
 *   | {kind: "annotation", index: number, at?: Point}
 *   | {kind: "layer", selected: Parts}) & {typed?: string}} InlineField `typed` is the key that opened it.
 */
/**
 * @typedef {object} FieldTarget
 * @property {string} original The text that would change nothing.
 * @property {(text: string) => void} commit May throw a Refusal.
 */
/**
 * @typedef {object} FieldsState
 * @property {InlineField | null} inline The field that is open on the canvas.
 * @property {{control: object, target: FieldTarget, text: string} | null} pending
 */

/** @extends {Slice<FieldsState>} */
export class Fields extends Slice {
  #notices;

  /** @param {Store} store @param {OpenDocument} doc @param {Notices} notices */
  constructor(store, doc, notices) {
    super(store, { inline: null, pending: null }, () => [doc.key]);
    this.#notices = notices;
  }

  /** @param {InlineField} inline */
  openInline(inline) {
    this.set({ inline });
  }

  closeInline() {
    this.set({ inline: null });
  }

  /** The uncommitted text of a control, if it has any. @param {unknown} control */
  textIn(control) {
    const { pending } = this.state;
    return pending && pending.control === control ? pending.text : null;
  }

  /** @param {object} control @param {FieldTarget} target @param {string} text */
  type(control, target, text) {
    const { pending } = this.state;
    const begun = pending?.control === control ? pending : { control, target };
    this.set({ pending: { ...begun, text } });
  }

  /** @returns {boolean} False if the text was refused, and so is still pending. */
  commit() {
    const { pending } = this.state;
    if (!pending) return true;
    const { target, text } = pending;
    const done = text === target.original || this.#notices.attempt(() => target.commit(text));
    if (done) this.discard();
    return done;
  }

  /** For a control that has gone: its text is committed if it can be, and else dropped. */
  leave() {
    if (!this.commit()) this.discard();
  }

  discard() {
    this.set({ pending: null });
  }
}
