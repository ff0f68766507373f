// The weighted sum follows the pass, and lists the largest terms. While the focus or the pointer
// is in it, it keeps its neuron and its rows, so that an edit lands on the weight that was seen.

import { isNeuron, nodesOf } from "../../document/network.js";
import { followedNeuron } from "../../playback/selectors.js";

/** @import { Viewer } from "../../app.js" */
/** @import { Term } from "../../document/trace.js" */

/** @typedef {{neuron: string, terms: Term[]}} Shown */
/** @typedef {Shown & {element: Element}} Hold It lapses if its element leaves the page. */
/** @typedef {{currentTarget: Element}} OnElement */

/** @param {Viewer} app */
function currentHold({ inspect }) {
  const { focusHold, pointerHold } = inspect.state;
  return [focusHold, pointerHold].find((hold) => hold?.element.isConnected);
}

/**
 * With nothing selected. Of a layer it is the one last worked on, even if that has stopped firing.
 * @param {Viewer} app
 */
export function neuronOnShow(app) {
  const { neurons } = app.tracer.frame.step;
  const id = currentHold(app)?.neuron ?? neurons.find((one) => one === app.inspect.state.workedOn);
  const node = id === undefined ? undefined : nodesOf(app.doc.network).get(id);
  return node && isNeuron(node) ? node : followedNeuron(app);
}

/**
 * The rows that are held, in place of those that are now the largest.
 * @param {Viewer} app @param {string} neuron @param {{shown: Term[], rest: Term[]}} terms
 * @returns {{shown: Term[], rest: Term[]} | null} Null if they are the same.
 */
export function heldTerms(app, neuron, { shown, rest }) {
  const hold = currentHold(app);
  if (hold?.neuron !== neuron || rest.length === 0) return null;
  /** @type {(a: Term, b: Term) => boolean} */
  const same = (a, b) => a.index === b.index && a.from === b.from;
  /** @param {Term} term */
  const isHeld = (term) => hold.terms.some((held) => same(held, term));
  if (shown.every(isHeld)) return null;
  const all = [...shown, ...rest];
  return {
    shown: hold.terms.flatMap((held) => all.find((term) => same(held, term)) ?? []),
    rest: all.filter((term) => !isHeld(term)),
  };
}

/** The handlers of the element around the fields. @param {Viewer} app @param {Shown} shown */
export function holding({ inspect, shell, player }, shown) {
  if (shell.state.mode !== "edit") return {};
  /** @param {OnElement} event */
  function point({ currentTarget: element }) {
    const held = inspect.state.pointerHold;
    if (held?.element !== element || held.neuron !== shown.neuron) {
      inspect.set({ pointerHold: { ...shown, element } });
    }
  }
  return {
    onpointermove: point,
    onpointerdown: point,
    onpointerleave: () => inspect.set({ pointerHold: null }),
    /** @param {{target: Element}} event */
    onfocusin({ target: element }) {
      inspect.set({ focusHold: { ...shown, element }, workedOn: shown.neuron });
      // The effect of an edit is read off a step that stands still.
      player.stopAfterStep();
    },
    onfocusout: () => inspect.set({ focusHold: null }),
  };
}
