// The views that assume no memory hold the state of a recurrent network as it is at this tick.

import { sourceOf } from "../../document/delays.js";
import { nameOf } from "../../document/network.js";
import { formatNamed, shorten } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { h } from "../../ui/dom.js";

/** @import { Numbers } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Child } from "../../ui/dom.js" */

/** @typedef {ReadonlyMap<string, Numbers>} State What each delay holds. */

/** @type {State} */
export const NO_STATE = new Map();
const MAX_NAMED = 4;

/** Null until it is known. @param {Services} app @returns {State | null} */
export function heldState({ player, tracer }) {
  const { delays } = wiringOf(player.network);
  if (delays.length === 0) return NO_STATE;
  const state = new Map();
  for (const id of delays) {
    const held = tracer.state.trace?.signals.get(id);
    if (held === undefined) return null;
    state.set(id, held);
  }
  return state;
}

/** To spread into a request. @param {State} state */
export function stateField(state) {
  const entries = [...state].map(([id, held]) => [sourceOf(id), held]);
  return state.size > 0 ? { state: Object.fromEntries(entries) } : {};
}

/** Each trace brings its own copy, so an answer depends on this. @param {State} state */
export function stateKey(state) {
  return JSON.stringify([...state]);
}

/** The values, if they are few enough to name. @param {State} state @returns {[string, number][]} */
export function namedState(state) {
  if (state.size > MAX_NAMED) return [];
  return [...state].flatMap(([id, held]) => (Array.isArray(held) ? [] : [[id, held]]));
}

/**
 * A view, under a line that says what it holds.
 * @param {Services} app @param {() => Child[]} draw @returns {Child[]}
 */
export function holdingState(app, draw) {
  const { network } = app.player;
  const state = heldState(app);
  if (state?.size === 0) return draw();
  const props = { key: "state", class: "quiet" };
  const { problem } = app.tracer.state;
  if (!state && problem) return [h("p", props, `There is no state to hold. ${problem}`)];
  const values = namedState(state ?? NO_STATE).map(([id, held]) =>
    formatNamed(shorten(nameOf(network, sourceOf(id)), 24), held).replaceAll(" ", "\u00a0"),
  );
  const tick = network.tick ?? 0;
  const origin = tick === 0 ? "the initial state" : `the state from tick ${tick}`;
  const list = values.length > 0 ? `: ${values.join(", ")}` : "";
  return [h("p", props, `At tick ${tick + 1}, holding ${origin}${list}.`), ...draw()];
}
