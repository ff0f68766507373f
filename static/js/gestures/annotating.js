// Adding, moving and aiming the notes on the canvas.

import { changeAnnotation, moveAnnotation } from "../document/annotations.js";
import { annotationsOf } from "../layout/annotations.js";
import { project } from "../layout/camera.js";
import { centreOf, contains, distance } from "../layout/geometry.js";
import { pointAlong } from "../layout/routes.js";
import { nodeNear, visibleScene } from "../state/selectors.js";

/** @import { Point } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

// Where in the view new text may be put, as shares of its width and height.
const SPOTS = [0.5, 0.82, 0.18].flatMap((x) => [0.5, 0.92, 0.16, 0.7, 0.33].map((y) => ({ x, y })));

/** It joins the document only once it has been typed. @param {Workspace} app @param {Point} [point] */
export function beginAnnotation(app, point = emptiestSpot(app)) {
  const { doc, fields, selection } = app;
  const index = doc.network.annotations?.length ?? 0;
  selection.clear();
  fields.openInline({ kind: "annotation", index, at: rounded(point) });
}

/** The one that is furthest from every node, wire and note. @param {Workspace} app */
function emptiestSpot(app) {
  const { nodes, bodies, wires, projection } = visibleScene(app);
  const { left, top, right, bottom } = app.camera.clearArea;
  const others = [
    ...nodes.map(bodies.of),
    ...wires.map(({ path }) => pointAlong(path, 0.5)),
    ...annotationsOf(app.doc.network, bodies, projection).map(({ box }) => centreOf(box)),
  ];
  const spots = SPOTS.map(({ x, y }) => {
    const point = { x: left + x * (right - left), y: top + y * (bottom - top) };
    const drawn = project(projection, point);
    const room = others.reduce((least, one) => Math.min(least, distance(one, drawn)), Infinity);
    return { point, room };
  });
  return spots.reduce((best, spot) => (spot.room > best.room ? spot : best)).point;
}

/** @param {Workspace} app @param {number} index */
export function editAnnotation({ fields, selection }, index) {
  selection.select({ annotation: index });
  fields.openInline({ kind: "annotation", index });
}

/** Dragging from the palette. @param {Workspace} app @returns {Gesture} */
export function placingAnnotation(app) {
  return {
    drag({ canvas, overCanvas }) {
      app.drafts.set({ ghost: overCanvas() ? { kind: "annotation", point: canvas } : null });
    },
    drop: ({ canvas, overCanvas }) => overCanvas() && beginAnnotation(app, canvas),
  };
}

/** @param {Workspace} app @param {Pointer} start @param {number} index @returns {Gesture} */
export function movingAnnotation(app, start, index) {
  const { network } = app.doc;
  const select = () => app.selection.select({ annotation: index });
  // It may be drawn aside from its place, and must not jump back there when it is taken.
  const drawnAt = centreOf(placeOf(app, index).box).y / app.camera.projection.down;
  const aside = drawnAt - (network.annotations?.[index].y ?? drawnAt);
  return {
    drag({ canvas }) {
      if (app.selection.parts.annotation !== index) select();
      const by = rounded({ x: canvas.x - start.canvas.x, y: canvas.y - start.canvas.y + aside });
      app.doc.adjust(() => moveAnnotation(network, index, by));
    },
    tap: select,
    doubleTap: () => editAnnotation(app, index),
  };
}

/**
 * On a node the arrow holds to it, and back on its own text it is taken away.
 * @param {Workspace} app @param {number} index @returns {Gesture}
 */
export function aimingArrow(app, index) {
  const { network } = app.doc;
  const { box, lines } = placeOf(app, index);
  return {
    drag({ canvas, drawing }) {
      const { x, y } = network.positions.get(nodeNear(app, drawing, 0) ?? "") ?? rounded(canvas);
      const to = lines.length > 0 && contains(box, drawing) ? undefined : [x, y];
      app.doc.adjust(() => changeAnnotation(network, index, { to }));
    },
  };
}

/** @param {Workspace} app @param {number} index */
function placeOf(app, index) {
  const { bodies, projection } = visibleScene(app);
  return annotationsOf(app.doc.network, bodies, projection)[index];
}

/** @param {Point} point */
function rounded({ x, y }) {
  return { x: Math.round(x) || 0, y: Math.round(y) || 0 };
}
