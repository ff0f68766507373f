// Working the strip by keyboard, as one does a spreadsheet.

import { nodeOf } from "../../document/network.js";
import { clamp } from "../../document/numbers.js";
import { removeTick } from "../../document/sequence-edits.js";
import { tickCountOf } from "../../document/sequence.js";
import { editOf, pressCell, setAt } from "./cells.js";
import { gridOf } from "./grid.js";
import { pasteTicks } from "./pasting.js";

/** @import { Viewer } from "../../app.js" */
/** @import { Cell } from "./state.js" */

/** Ticks along, and rows down. @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @param {Viewer} app @param {KeyboardEvent} event */
export function onStripKey(app, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target instanceof HTMLInputElement;
  if (typing ? leaveField(app, event) : useKey(app, event.key)) event.preventDefault();
}

/**
 * A click on a number opens its field, which must pass several values on to the ticks after it.
 * @param {Viewer} app @param {ClipboardEvent} event
 */
export function pasteInField(app, event) {
  const { editing } = app.strip.state;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!editing || !/[\s;[]|,.*,/.test(text.trim().replace(/\s*\/\s*/, "/"))) return;
  event.preventDefault();
  event.stopPropagation();
  app.fields.discard();
  app.strip.set({ editing: null });
  moveCursor(app, editing, [0, 0]);
  pasteTicks(app, text, editing);
}

/**
 * Enter and Tab go on to the next tick, so that a sequence can be typed straight in.
 * @param {Viewer} app @param {KeyboardEvent} event
 */
function leaveField(app, { key, shiftKey }) {
  const { cursor } = app.strip.state;
  if (!cursor || !["Enter", "Tab", "Escape"].includes(key)) return false;
  if (key === "Tab" && app.fields.commit()) app.strip.set({ editing: null });
  // Text that was refused stays in its field.
  if (app.strip.state.editing) return true;
  const by = key === "Escape" ? 0 : shiftKey ? -1 : 1;
  moveCursor(app, cursor, [by, 0]);
  return true;
}

/** @param {Viewer} app @param {string} key @returns {boolean} Whether it was used. */
function useKey(app, key) {
  const { browser, doc, player, shell, strip } = app;
  const { cursor } = strip.state;
  if (!cursor) return false;
  // After a click these still play, as they do on any other control.
  if (browser.focus.byPointer && !cursor.byKey && /^( |Arrow|Home|End)/.test(key)) return false;
  const { id, tick } = cursor;
  const node = id === undefined ? null : nodeOf(doc.network, id);
  const edit = node && editOf(app, node, tick);
  const move = MOVES[key];
  if (move) {
    moveCursor(app, cursor, move);
  } else if (key === "Enter" || key === " ") {
    if (node) pressCell(app, node, tick);
    else player.goToTick(tick);
  } else if (shell.state.mode === "read") {
    return false;
  } else if (key === "Delete" || key === "Backspace") {
    if (node && edit) doc.edit((network) => setAt(network, node.id, tick, 0));
    else if (!node && doc.edit((network) => removeTick(network, tick)))
      moveCursor(app, cursor, [0, 0]);
  } else if (node && edit === "flip" && /^[01]$/.test(key)) {
    doc.edit((network) => setAt(network, node.id, tick, Number(key)));
    moveCursor(app, cursor, [1, 0]);
  } else if (/^[\d.,−-]$/.test(key)) {
    if (node && edit) strip.set({ editing: { id: node.id, tick, typed: key } });
  } else {
    return false;
  }
  return true;
}

/** @param {Viewer} app @param {Cell} from @param {[number, number]} by */
function moveCursor({ browser, doc, strip }, from, [along, down]) {
  const ids = [undefined, ...gridOf(doc.network).rows.map(({ node }) => node.id)];
  const id = ids[clamp(ids.indexOf(from.id) + down, 0, ids.length - 1)];
  const tick = clamp(from.tick + along, 0, tickCountOf(doc.network) - 1);
  strip.set({ cursor: { id, tick, byKey: true } });
  browser.focus.request(".tick-grid [tabindex='0']");
}
