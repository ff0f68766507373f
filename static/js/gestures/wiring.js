import { connect } from "../document/edits.js";
import { nodesOf } from "../document/network.js";
import { whyNotFeed, whyNotWire } from "../document/rules.js";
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

/** @param {string[]} anchors @param {boolean} backward @param {boolean} held @returns {WireDraft} */
function newDraft(anchors, backward, held) {
  return { anchors, backward, held, point: null, target: null, refusal: null };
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
  const target = over !== null && !draft.anchors.includes(over) ? over : null;
  const reasons = draft.anchors.map((anchor) => {
    if (target === null) return draft.backward ? null : whyNotFeed(network, anchor);
    const [from, to] = draft.backward ? [target, anchor] : [anchor, target];
    return whyNotWire(network, { from, to });
  });
  // Of several wires, some may be there already; the rest can still be made.
  const refusal = reasons.every(Boolean) ? reasons[0] : null;
  app.drafts.set({ wireDraft: { ...draft, point, target, refusal } });
}

/** @param {Workspace} app @param {WireDraft} draft @param {Pointer} pointer */
export function aimWiringAt(app, draft, { canvas, drawing }) {
  aimWiring(app, draft, nodeNear(app, drawing, REACH), canvas);
}

/**
 * The new wires are left selected, ready for a weight to be typed.
 * @param {Workspace} app @param {WireDraft} draft @param {string[]} chosen
 * @param {Network} [base] The network with any neuron that is made for the purpose.
 */
export function finishWiring(app, { anchors, backward }, chosen, base = app.doc.network) {
  const ends = chosen.filter((id) => !anchors.includes(id));
  const [sources, targets] = backward ? [ends, anchors] : [anchors, ends];
  app.drafts.set({ wireDraft: null });
  if (ends.length === 0) return;
  const wires = targets.flatMap((to) => sources.map((from) => ({ from, to })));
  const refusal = wires.length === 1 && whyNotWire(base, wires[0]);
  if (refusal) return app.notices.warn(refusal);
  if (!app.doc.edit(() => withWiresClear(connect(base, sources, targets)))) return;
  app.selection.select({ wires });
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
      const target = nodeNear(app, drawing, REACH);
      if (target !== null) return finishWiring(app, draft, [target]);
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
