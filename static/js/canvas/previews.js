// What a gesture shows before it is let go.

import { lookUp } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { RADIUS } from "../layout/geometry.js";
import { pathThrough, portOf } from "../layout/routes.js";
import { h } from "../ui/dom.js";
import { translate } from "./wires.js";

/** @import { Network, Point } from "../document/network.js" */
/** @import { WireDraft } from "../state/drafts.js" */
/** @import { Workspace } from "../state/workspace.js" */

const MAX_DRAFT_WIRES = 40;

/** @param {Workspace} app */
export function drawPreviews({ doc: { network }, drafts, camera }) {
  const { wireDraft, ghost, marquee, guides } = drafts.state;
  const area = camera.clearArea;
  return h(
    "g",
    { key: "previews", class: "previews" },
    guides.x !== undefined &&
      h("path", { class: "guide", d: `M${guides.x} ${area.top}V${area.bottom}` }),
    guides.y !== undefined &&
      h("path", { class: "guide", d: `M${area.left} ${guides.y}H${area.right}` }),
    wireDraft && drawDraft(network, wireDraft),
    ghost && drawGhost(ghost.kind, ghost.point),
    marquee &&
      h("rect", {
        class: "marquee",
        x: marquee.left,
        y: marquee.top,
        width: marquee.right - marquee.left,
        height: marquee.bottom - marquee.top,
      }),
  );
}

/** @param {"input" | "neuron"} kind @param {Point} point */
function drawGhost(kind, point) {
  const props = { class: "ghost", transform: translate(point) };
  return kind === "neuron"
    ? h("circle", { ...props, r: RADIUS })
    : h("rect", { ...props, x: -32, y: -26, width: 64, height: 52, rx: 10 });
}

/** @param {Network} network @param {WireDraft} draft */
function drawDraft(network, { anchors, backward, held, point, target, refusal }) {
  const wiring = wiringOf(network);
  const { positions } = network;
  const side = backward ? -1 : 1;
  const end = target === null ? point : portOf(wiring, positions, target, backward ? 1 : -1);
  if (!end) return null;
  const lines = anchors.slice(0, MAX_DRAFT_WIRES).map((id) => {
    const start = portOf(wiring, positions, id, side);
    return h("path", { d: pathThrough(backward ? [end, start] : [start, end]).d });
  });
  return h(
    "g",
    { class: ["draft", refusal && "refused"] },
    lines,
    target !== null &&
      h("circle", { class: "aim", transform: translate(lookUp(positions, target)), r: RADIUS + 9 }),
    target === null && held && !refusal && drawGhost("neuron", end),
  );
}
