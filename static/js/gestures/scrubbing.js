// Dragging a number: right or up makes it larger.

import { changeNeurons, changeWeights, setValues, withNotation } from "../document/edits.js";
import {
  lookUp,
  neuronOf,
  nodeOf,
  notationOf,
  rangeOf,
  sameWire,
  weightOf,
} from "../document/network.js";
import { addNeatly, clamp, clean, notchFor, sliderStep } from "../document/numbers.js";
import { SLIDER } from "../layout/geometry.js";
import { selectWire } from "./selecting.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const PIXELS_PER_NOTCH = 6;

/**
 * Shift and Alt change the pace from where they are pressed, so the number never jumps.
 * @param {Pointer} start
 * @returns {(pointer: Pointer) => (value: number) => number}
 */
function scrubber(start) {
  const USUAL = { shiftKey: false, altKey: false };
  let [counted, usualNotches] = [0, 0];
  return (pointer) => {
    const pixels = pointer.screen.x - start.screen.x - (pointer.screen.y - start.screen.y);
    const notches = Math.round(pixels / PIXELS_PER_NOTCH);
    const pace = clean(notchFor(0, pointer) / notchFor(0, USUAL));
    usualNotches = addNeatly(usualNotches, (notches - counted) * pace);
    counted = notches;
    return (value) => addNeatly(value, usualNotches * notchFor(value, USUAL));
  };
}

/** @param {Store} store @param {Pointer} start @param {Wire} wire @returns {Gesture} */
export function scrubbingWeight(store, start, wire) {
  const { network, selection } = store.state;
  const wires = selection.wires.some((other) => sameWire(other, wire)) ? selection.wires : [wire];
  if (Array.isArray(weightOf(network, wire))) {
    return { tap: ({ shiftKey }) => selectWire(store, wire, shiftKey) };
  }
  const scrub = scrubber(start);
  return {
    drag(pointer) {
      if (store.state.selection.wires !== wires) store.select({ wires });
      store.adjust(() => changeWeights(network, wires, scrub(pointer)));
    },
    tap({ shiftKey }) {
      selectWire(store, wire, shiftKey);
      if (!shiftKey) store.set({ inlineField: { kind: "weight", wire } });
    },
  };
}

/** @param {Store} store @param {Pointer} start @param {string} id @returns {Gesture} */
export function scrubbingBias(store, start, id) {
  const { network } = store.state;
  const neuron = neuronOf(network, id);
  const notation = notationOf(neuron);
  const scrub = scrubber(start);
  return {
    drag(pointer) {
      const value = scrub(pointer)(neuron[notation] ?? 0);
      store.select({ nodes: [id] });
      store.adjust(() => changeNeurons(network, [id], () => withNotation(neuron, notation, value)));
    },
    tap() {
      store.select({ nodes: [id] });
      store.set({ inlineField: { kind: "bias", id } });
    },
  };
}

/** The slider under an input. @param {Store} store @param {string} id @returns {Gesture} */
export function sliding(store, id) {
  const { network } = store.state;
  const { min, max } = rangeOf(nodeOf(network, id));
  const step = sliderStep(min, max);
  const left = lookUp(network.positions, id).x - SLIDER.halfWidth;

  /** @param {Pointer} pointer */
  function drag({ canvas }) {
    const share = clamp((canvas.x - left) / (2 * SLIDER.halfWidth), 0, 1);
    const value = clean(Math.round((min * (1 - share) + max * share) / step) * step);
    store.adjust(() => setValues(network, [[id, clamp(value, min, max)]]));
  }
  return {
    drag,
    tap(pointer) {
      drag(pointer);
      store.finishGesture();
    },
  };
}
