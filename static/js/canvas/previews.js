// What a gesture shows before it is let go.

import { project, projectBox } from "../layout/camera.js";
import { inputHalf } from "../layout/bodies.js";
import { RADIUS, centreOf } from "../layout/geometry.js";
import { pathOf, pathThrough, portOf } from "../layout/routes.js";
import { h } from "../ui/dom.js";
import { halfOf, rectangle, translate } from "./shapes.js";

/** @import { Point } from "../document/network.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { WireDraft } from "../state/drafts.js" */
/** @import { Workspace } from "../state/workspace.js" */

const MAX_DRAFT_WIRES = 40;
const TEXT_GHOST = { x: 50, y: 12 };
const ARC = { height: 100, swing: 110 };

/** @param {Workspace} app @param {Scene} scene */
export function drawPreviews({ drafts, camera }, scene) {
  const { wireDraft, ghost, marquee, guides } = drafts.state;
  const { projection } = scene;
  const area = projectBox(projection, camera.clearArea);
  const guide = project(projection, { x: 0, y: 0, ...guides });
  const box = marquee && projectBox(projection, marquee);
  return h(
    "g",
    { key: "previews", class: "previews" },
    guides.x !== undefined &&
      h("path", { class: "guide", d: `M${guide.x} ${area.top}V${area.bottom}` }),
    guides.y !== undefined &&
      h("path", { class: "guide", d: `M${area.left} ${guide.y}H${area.right}` }),
    wireDraft && drawDraft(scene, wireDraft),
    ghost && drawGhost(scene, ghost.kind, project(projection, ghost.point)),
    box && rectangle(halfOf(box), 0, { class: "marquee", transform: translate(centreOf(box)) }),
  );
}

/** As large as the last node. @param {Scene} scene @param {"input" | "neuron" | "annotation"} kind @param {Point} point */
function drawGhost({ nodes, bodies }, kind, point) {
  const last = nodes.map(bodies.of).findLast((body) => body.kind === "neuron");
  const radius = last?.half.x ?? RADIUS;
  const props = { class: "ghost", transform: translate(point) };
  if (kind === "annotation") return rectangle(TEXT_GHOST, 5, props);
  return kind === "neuron"
    ? h("circle", { ...props, r: radius })
    : rectangle(inputHalf(radius), 10, props);
}

/** @param {Scene} scene @param {WireDraft} draft */
function drawDraft(scene, { anchors, backward, held, point, target, refusal, delayed }) {
  const { bodies, projection } = scene;
  const aimed = target === null ? null : bodies.of(target);
  const end = aimed ? portOf(aimed, backward ? 1 : -1) : point && project(projection, point);
  if (!end) return null;
  const lines = anchors.slice(0, MAX_DRAFT_WIRES).map((id) => {
    const start = portOf(bodies.of(id), backward ? -1 : 1);
    const [from, to] = backward ? [end, start] : [start, end];
    return h("path", { d: (delayed ? arcOver(from, to) : pathThrough([from, to])).d });
  });
  return h(
    "g",
    { class: ["draft", refusal && "refused"] },
    lines,
    aimed &&
      h("circle", {
        class: "aim",
        transform: translate(aimed),
        r: Math.min(aimed.half.x, RADIUS) + 9,
      }),
    !aimed && held && !refusal && drawGhost(scene, "neuron", end),
  );
}

/** @param {Point} from @param {Point} to */
function arcOver(from, to) {
  const y = Math.min(from.y, to.y) - ARC.height;
  return pathOf([[from, { x: from.x + ARC.swing, y }, { x: to.x - ARC.swing, y }, to]]);
}
