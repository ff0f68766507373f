// Shortcuts, and working the canvas without a pointer.

import { ACTIONS, isEnabled } from "../actions.js";
import { flipSwitch } from "../document/edits.js";
import { isInput, isNeuron, nodeOf, sameWire } from "../document/network.js";
import { partAt } from "../gestures/choose.js";
import { pressPictureButton } from "../gestures/drawing.js";
import { pressAsReader } from "../gestures/reading.js";
import { selectNodes, selectWire } from "../gestures/selecting.js";
import { aimWiring, finishWiring } from "../gestures/wiring.js";
import { reveal } from "../state/adding.js";
import { nudge, shift, togglePresenting } from "../state/commands.js";
import { byId } from "../ui/dom.js";
import { isFocusedByPointer } from "../ui/focus.js";

/** @import { App } from "../actions.js" */
/** @import { Point } from "../document/network.js" */
/** @import { Part } from "../gestures/choose.js" */
/** @import { PointerTracker } from "../gestures/pointer.js" */
/** @import { InlineField, Selection, Store } from "../state/store.js" */
/** @import { SpaceBar } from "./canvas.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -25, y: 0 },
  ArrowRight: { x: 25, y: 0 },
  ArrowUp: { x: 0, y: -25 },
  ArrowDown: { x: 0, y: 25 },
};

/** @param {EventTarget | null} target */
export function isTyping(target) {
  const fields = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  return target instanceof Element && target.matches(fields);
}

/** The key as the table of actions spells it. @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, metaKey, shiftKey }) {
  const letter = /^[a-z]$/i.test(key);
  const name = letter ? (shiftKey ? `Shift+${key.toUpperCase()}` : key.toLowerCase()) : key;
  return ctrlKey || metaKey ? `Mod+${name}` : name;
}

/** Keys that a field with nothing uncommitted has no use for. @param {KeyboardEvent} event */
function outlivesField(event) {
  const pending = /** @type {HTMLElement} */ (event.target).dataset.typed;
  return !pending && /^(Page(Up|Down)|Mod\+([zyso]|Shift\+Z))$/.test(chordOf(event));
}

/**
 * Whether the focused control has its own use for the key.
 * @param {KeyboardEvent} event @param {boolean} clicked
 */
function belongsToControl({ target, key, ctrlKey, metaKey }, clicked) {
  if (!(target instanceof HTMLElement) || ctrlKey || metaKey) return false;
  if (clicked && !target.matches("input") && /^( |ArrowLeft|ArrowRight)$/.test(key)) return false;
  if (target.matches("select")) return !key.startsWith("Page");
  if (target.matches("input, [role=tab]")) return /^(Arrow|Home|End| )/.test(key);
  return target.matches("button, a, summary") && (key === " " || key === "Enter");
}

/** @param {App} app @param {PointerTracker} tracker @param {SpaceBar} space */
export function listenToKeyboard(app, tracker, space) {
  const { store, player } = app;
  /** What was selected when Tab last landed on the canvas. @type {Selection | null} */
  let selectedOnArrival = null;

  addEventListener("focusin", ({ target }) => {
    const part = partAt(store, target);
    const byKeyboard = part && /** @type {Element} */ (target).matches(":focus-visible");
    selectedOnArrival = byKeyboard ? store.state.selection : null;
    if (!byKeyboard) return;
    const { wireDraft } = store.state;
    if (wireDraft && part.name === "body") aimWiring(store, wireDraft, part.ids[0], null);
    if (part.name === "body") reveal(store, part.ids);
    store.set({ highlight: part.wire });
  });

  addEventListener("keydown", (event) => {
    const covered = document.querySelector("dialog[open], :popover-open") !== null;
    if (covered || event.defaultPrevented) return;
    if (isTyping(event.target)) {
      if (outlivesField(event) && runShortcut(app, event)) event.preventDefault();
      return;
    }
    if (event.key === "Escape") return escape(store, tracker);
    if (tracker.dragging || belongsToControl(event, isFocusedByPointer())) return;

    const part = partAt(store, event.target);
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (part && (event.key === "Enter" || (!isFocusedByPointer() && takesSpace(store, part))))
        press(store, part, event);
      else if (event.key === " " && !event.repeat)
        Object.assign(space, { down: true, panned: false });
      return;
    }
    if (store.state.mode !== "edit") {
      if (stepVertically(app, event) || runShortcut(app, event)) event.preventDefault();
      return;
    }
    // Tabbing to something and giving a command means that thing.
    const passing = /^(Tab|Shift|Control|Alt|Meta|Page|Home|End)/.test(event.key);
    const stepping = !event.shiftKey && /^Arrow(Left|Right)/.test(event.key);
    if (part && selectedOnArrival === store.state.selection && !passing && !stepping) {
      adopt(store, part);
    }
    if (adjust(app, event) || typeInto(store, event) || runShortcut(app, event)) {
      event.preventDefault();
    }
  });

  addEventListener("keyup", (event) => {
    const { key, target } = event;
    if (key in ARROWS && !tracker.dragging && !isTyping(target)) store.finishGesture();
    if (key !== " " || !space.down) return;
    event.preventDefault();
    space.down = false;
    if (!space.panned) player.toggle();
  });
  addEventListener("blur", () => (space.down = false));
}

/** @param {Store} store @param {PointerTracker} tracker */
function escape(store, tracker) {
  const { wireDraft, notice, silenced } = store.state;
  if (tracker.dragging) tracker.cancel();
  else if (wireDraft || notice || silenced)
    store.set({ wireDraft: null, notice: null, silenced: null });
  else if (store.state.mode === "present") togglePresenting(store);
  else store.select({});
}

/** @param {Store} store @param {Part} part */
function takesSpace(store, { name, ids }) {
  if (name.startsWith("picture-")) return true;
  const node = name === "body" && nodeOf(store.state.network, ids[0]);
  return node && isInput(node) && node.switch;
}

/** @param {Store} store @param {Part} part */
function isSelected({ state: { selection } }, { wire, ids }) {
  if (wire) return selection.wires.some((other) => sameWire(other, wire));
  return ids.every((id) => selection.nodes.includes(id));
}

/** @param {Store} store @param {Part} part */
function adopt(store, part) {
  if (isSelected(store, part)) return;
  store.select(part.wire ? { wires: [part.wire] } : { nodes: part.ids });
}

/** Enter selects, and then edits. @param {Store} store @param {Part} part @param {KeyboardEvent} event */
function press(store, part, { key, shiftKey }) {
  const { wireDraft } = store.state;
  const { wire, ids } = part;
  if (part.name.startsWith("picture-")) return pressPictureButton(store, part);
  if (store.state.mode !== "edit") return pressAsReader(store, ids[0]);
  if (wireDraft) return finishWiring(store, wireDraft, ids);
  if (key === " ") return void store.edit((network) => flipSwitch(network, ids[0]));
  if (wire) {
    selectWire(store, wire, shiftKey);
    if (!shiftKey) store.set({ inlineField: { kind: "weight", wire } });
  } else if (shiftKey || !isSelected(store, part)) {
    selectNodes(store, ids, shiftKey);
  } else {
    store.set({ sheetOpen: true, tab: "inspect", silenced: null });
    requestAnimationFrame(() => byId("inspector", HTMLElement).querySelector("input")?.focus());
  }
}

/** Arrows that change something, where they do not step. @param {App} app @param {KeyboardEvent} event */
function adjust(app, event) {
  const { store } = app;
  const arrow = ARROWS[event.key];
  if (!arrow || event.ctrlKey || event.metaKey) return false;
  if (arrow.y !== 0 && nudge(store, arrow.y < 0 ? 1 : -1, event)) return true;
  if (event.shiftKey) shift(store, arrow);
  return event.shiftKey || stepVertically(app, event);
}

/** Some presenters' remotes send up and down. @param {App} app @param {KeyboardEvent} event */
function stepVertically({ player }, { key }) {
  if (key === "ArrowDown") player.stepForward();
  if (key === "ArrowUp") player.stepBack();
  return key === "ArrowDown" || key === "ArrowUp";
}

/** The start of a number opens the selection's own field. @param {Store} store @param {KeyboardEvent} event */
function typeInto(store, { key, ctrlKey, metaKey }) {
  if (!/^[\d.,−-]$/.test(key) || ctrlKey || metaKey) return false;
  const { network, selection } = store.state;
  /** @type {InlineField | null} */
  let field = null;
  if (selection.wires.length > 0) {
    field = { kind: "weight", wire: selection.wires[0] };
  } else if (selection.nodes.length === 1) {
    const node = nodeOf(network, selection.nodes[0]);
    if (isNeuron(node)) field = { kind: "bias", id: node.id };
    else if (!node.shape) field = { kind: "value", id: node.id };
  }
  if (field) store.set({ inlineField: { ...field, typed: key } });
  return field !== null;
}

/** @param {App} app @param {KeyboardEvent} event */
function runShortcut(app, event) {
  if (event.altKey && !event.getModifierState("AltGraph")) return false;
  const chord = chordOf(event);
  const action = Object.values(ACTIONS).find(
    ({ keys, native }) => !native && keys?.includes(chord),
  );
  if (action && isEnabled(app, action)) action.run(app);
  return action !== undefined;
}
