// Notes and arrows on the canvas. One is known by its place in the list.

import { Refusal } from "./network.js";

/** @import { Annotation, Network, Point } from "./network.js" */

export const MAX_ANNOTATION_LENGTH = 500;
const MAX_ANNOTATIONS = 100;

/**
 * An index past the last adds one. One that is left with neither text nor arrow is removed.
 * @param {Network} network @param {number} index @param {Partial<Annotation>} fields
 * @returns {Network}
 */
export function changeAnnotation(network, index, fields) {
  const all = network.annotations ?? [];
  const changed = { ...all[index], ...fields };
  const text = changed.text?.trim() || undefined;
  const kept = text || changed.to ? [{ ...changed, text }] : [];
  const annotations = all.toSpliced(index, 1, ...kept);
  if (annotations.length > MAX_ANNOTATIONS) {
    throw new Refusal(`The canvas has room for ${MAX_ANNOTATIONS} pieces of text.`);
  }
  if ([...(text ?? "")].length > MAX_ANNOTATION_LENGTH) {
    throw new Refusal(`Text on the canvas can have up to ${MAX_ANNOTATION_LENGTH} characters.`);
  }
  return { ...network, annotations: annotations.length > 0 ? annotations : undefined };
}

/** @param {Network} network @param {number} index */
export function removeAnnotation(network, index) {
  return changeAnnotation(network, index, { text: undefined, to: undefined });
}

/** Its arrow goes on pointing at the same place. @param {Network} network @param {number} index @param {Point} by */
export function moveAnnotation(network, index, by) {
  const annotation = network.annotations?.[index];
  return annotation ? changeAnnotation(network, index, shifted(annotation, by)) : network;
}

/** The node whose middle its arrow points at. @param {Network} network @param {Annotation} annotation */
export function targetOf({ positions }, { to }) {
  return to && [...positions].find(([, { x, y }]) => x === to[0] && y === to[1])?.[0];
}

/** After nodes have moved, arrows at them still are. @param {Network} before @param {Network} after @returns {Network} */
export function withArrowsFollowing(before, after) {
  if (!after.annotations) return after;
  const annotations = after.annotations.map((annotation) => {
    const point = after.positions.get(targetOf(before, annotation) ?? "");
    return point ? { ...annotation, to: [point.x, point.y] } : annotation;
  });
  return { ...after, annotations };
}

/**
 * After a new layout, each goes with the node that was nearest to what it is about.
 * @param {Network} before @param {Network} after @returns {Network}
 */
export function withAnnotationsFollowing(before, after) {
  if (!after.annotations || before.positions.size === 0) return after;
  const annotations = after.annotations.map((annotation) => {
    const [x, y] = annotation.to ?? [annotation.x, annotation.y];
    /** @type {(entry: [string, Point]) => number} */
    const gap = ([, point]) => Math.hypot(point.x - x, point.y - y);
    const [id, was] = [...before.positions].reduce((a, b) => (gap(b) < gap(a) ? b : a));
    const now = after.positions.get(id) ?? was;
    return {
      ...annotation,
      ...shifted(annotation, { x: now.x - was.x, y: now.y - was.y }),
      to: annotation.to && [now.x + (x - was.x), now.y + (y - was.y)],
    };
  });
  return { ...after, annotations };
}

/** @param {Point} point @param {Point} by */
function shifted({ x, y }, by) {
  return { x: x + by.x, y: y + by.y };
}
