// Dragging a number: right or up makes it larger.

import { KNOB_RADIUS } from "../canvas/node-labels.js";
import { viewOf } from "../canvas/surface.js";
import {
  changeNeurons,
  changeWeights,
  setValues,
  withBias,
  withNotation,
} from "../document/edits.js";
import {
  biasOf,
  lookUp,
  neuronOf,
  nodeOf,
  notationOf,
  rangeOf,
  sameWire,
  weightOf,
} from "../document/network.js";
import { addNeatly, clamp, clean, notchFor, sliderStep } from "../document/numbers.js";
import { selectWire } from "./selecting.js";

/** @import { Wire } from "../document/network.js" */
/** @import { Services } from "../playback/services.js" */
/** @import { Workspace } from "../state/workspace.js" */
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

/** @param {Workspace} app @param {Pointer} start @param {Wire} wire @returns {Gesture} */
export function scrubbingWeight(app, start, wire) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const wires = selection.wires.some((other) => sameWire(other, wire)) ? selection.wires : [wire];
  if (Array.isArray(weightOf(network, wire))) {
    return { tap: ({ shiftKey }) => selectWire(app, wire, shiftKey) };
  }
  const scrub = scrubber(start);
  return {
    drag(pointer) {
      if (app.selection.parts.wires !== wires) app.selection.select({ wires });
      app.doc.adjust(() => changeWeights(network, wires, scrub(pointer)));
    },
    tap({ shiftKey }) {
      selectWire(app, wire, shiftKey);
      if (!shiftKey) app.fields.openInline({ kind: "weight", wire });
    },
  };
}

/**
 * @param {Workspace} app @param {Pointer} start @param {string} id
 * @param {boolean} onWire There it is a bias, even if the neuron's rule has a threshold.
 * @returns {Gesture}
 */
export function scrubbingBias(app, start, id, onWire) {
  const { network } = app.doc;
  const neuron = neuronOf(network, id);
  const notation = notationOf(neuron);
  const scrub = scrubber(start);
  return {
    drag(pointer) {
      const turn = scrub(pointer);
      const turned = onWire
        ? withBias(neuron, turn(biasOf(neuron)))
        : withNotation(neuron, notation, turn(neuron[notation] ?? 0));
      app.selection.select({ nodes: [id] });
      app.doc.adjust(() => changeNeurons(network, [id], () => turned));
    },
    tap() {
      app.selection.select({ nodes: [id] });
      app.fields.openInline({ kind: "bias", id });
    },
  };
}

/** The slider under an input. @param {Services} app @param {string} id @returns {Gesture} */
export function sliding(app, id) {
  const { network } = app.doc;
  const { min, max } = rangeOf(nodeOf(network, id));
  const step = sliderStep(min, max);
  const box = lookUp(viewOf(app).details.nodes.boxes.slider, id);
  const [left, right] = [box.left + KNOB_RADIUS, box.right - KNOB_RADIUS];

  /** @param {Pointer} pointer */
  function drag({ drawing }) {
    const share = clamp((drawing.x - left) / (right - left), 0, 1);
    const value = clean(Math.round((min * (1 - share) + max * share) / step) * step);
    app.doc.adjust(() => setValues(network, [[id, clamp(value, min, max)]]));
  }
  return {
    drag,
    tap(pointer) {
      drag(pointer);
      app.doc.finishGesture();
    },
  };
}
