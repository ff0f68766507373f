import { isDelay } from "../document/delays.js";
import { connect } from "../document/edits.js";
import { isNeuron, nodeOf, nodesOf } from "../document/network.js";
import { whyNotFeed, whyNotWire, wiresBetween } from "../document/rules.js";
import { addNode } from "../layout/build.js";
import { distance } from "../layout/geometry.js";
import { withWiresClear } from "../layout/next-place.js";
import { nodeNear, visibleScene } from "../state/selectors.js";

/** @import { Network, Point } from "../document/network.js" */
/** @import { WireDraft } from "../state/drafts.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

const REACH = 18;
// A wire let go this close to where it began was a change of mind.
const MIN_LENGTH = 80;
const LOOP_SHARE = 0.7;

/** @param {string[]} anchors @param {boolean} backward @param {boolean} held @returns {WireDraft} */
function newDraft(anchors, backward, held) {
  return { anchors, backward, held, point: null, target: null, refusal: null, delayed: false };
}

/** Waits for the other end to be chosen. @param {Workspace} app @param {string[]} anchors */
export function beginWiring(app, anchors, backward = false) {
  app.drafts.set({ wireDraft: newDraft(anchors, backward, false) });
  app.notices.clear();
}

/**
 * Shows what would happen if the draft ended on a node, or on empty canvas.
 * @param {Workspace} app @param {WireDraft} draft @param {string | null} over
 * @param {Point | null} point
 */
export function aimWiring(app, draft, over, point) {
  const { network } = app.doc;
  const target = over !== null && mayEndOn(network, draft, over) ? over : null;
  const wires = target === null ? [] : wiresBetween(network, ...endsOf(draft, [target]));
  const reasons =
    target === null
      ? draft.anchors.map((anchor) => (draft.backward ? null : whyNotFeed(network, anchor)))
      : wires.map((wire) => whyNotWire(network, wire));
  // Of several wires, some may be there already; the rest can still be made.
  const refusal = reasons.every(Boolean) ? reasons[0] : null;
  const delayed = !refusal && wires.some(({ from }) => isDelay(from));
  app.drafts.set({ wireDraft: { ...draft, point, target, refusal, delayed } });
}

/** An input cannot loop to itself, so going back to one is a change of mind. @param {Network} network @param {WireDraft} draft @param {string} id */
function mayEndOn(network, { anchors }, id) {
  return !anchors.includes(id) || isNeuron(nodeOf(network, id));
}

/** The sources and the targets. @param {WireDraft} draft @param {string[]} chosen @returns {[string[], string[]]} */
function endsOf({ anchors, backward }, chosen) {
  return backward ? [chosen, anchors] : [anchors, chosen];
}

/** A wire that is brought back only as far as its port makes no loop. @param {Workspace} app @param {WireDraft} draft @param {Point} point */
function nodeAimedAt(app, { anchors }, point) {
  const near = nodeNear(app, point, REACH);
  if (near === null || !anchors.includes(near)) return near;
  const { x, y, half } = visibleScene(app).bodies.of(near);
  const inside = Math.abs(point.x - x) < LOOP_SHARE * half.x && Math.abs(point.y - y) < half.y;
  return inside ? near : null;
}

/** @param {Workspace} app @param {WireDraft} draft @param {Pointer} pointer */
export function aimWiringAt(app, draft, { canvas, drawing }) {
  aimWiring(app, draft, nodeAimedAt(app, draft, drawing), canvas);
}

/**
 * The new wires are left selected, ready for a weight to be typed.
 * @param {Workspace} app @param {WireDraft} draft @param {string[]} chosen
 * @param {Network} [base] The network with any neuron that is made for the purpose.
 */
export function finishWiring(app, draft, chosen, base = app.doc.network) {
  // A box that takes in some of the anchors along with other nodes means the others.
  const others = chosen.filter((id) => !draft.anchors.includes(id));
  const ends = others.length > 0 ? others : chosen.filter((id) => mayEndOn(base, draft, id));
  const [sources, targets] = endsOf(draft, ends);
  app.drafts.set({ wireDraft: null });
  if (ends.length === 0) return;
  const wires = wiresBetween(base, sources, targets);
  const refusal = wires.length === 1 && whyNotWire(base, wires[0]);
  if (refusal) return app.notices.warn(refusal);
  if (!app.doc.edit(() => withWiresClear(connect(base, sources, targets)))) return;
  app.selection.select({ wires });
  // Its box may stand outside the view.
  if (wires.some(({ from }) => isDelay(from))) app.camera.refit();
  const { positions } = app.doc.network;
  app.camera.reveal(
    [...positions.keys()].filter((id) => positions.get(id) !== base.positions.get(id)),
  );
}

/**
 * A press on a port. If its node is one of several selected, all of them are wired.
 * @param {Workspace} app @param {string} id @param {boolean} backward @returns {Gesture}
 */
export function wiring(app, id, backward) {
  const { network } = app.doc;
  const selection = app.selection.parts;
  const draft = newDraft(selection.nodes.includes(id) ? selection.nodes : [id], backward, true);
  return {
    drag: (pointer) => aimWiringAt(app, draft, pointer),
    drop({ canvas, drawing, overCanvas }) {
      if (!overCanvas()) return;
      const target = nodeAimedAt(app, draft, drawing);
      if (target !== null) return finishWiring(app, draft, [target]);
      if (nodeNear(app, drawing, REACH) !== null) return;
      if (distance(drawing, visibleScene(app).bodies.of(id)) < MIN_LENGTH) return;
      app.notices.attempt(() => {
        const grown = addNode(network, "neuron", canvas);
        const added = [...nodesOf(grown).keys()].filter((other) => !nodesOf(network).has(other));
        finishWiring(app, draft, added, grown);
      });
    },
    tap: () => beginWiring(app, draft.anchors, backward),
  };
}
