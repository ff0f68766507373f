// How classes look on a map. Each has a shape too, so that none is told by its colour alone.

import { h } from "../../ui/dom.js";

/** @import { VNode } from "../../ui/dom.js" */
/** @import { Plot } from "../../ui/plot.js" */

/** @typedef {(radius: number) => string} Shape A path from the shape's centre. */
/** @typedef {{point: string, region: string, shape: Shape}} Look */
/** @typedef {{x: number, y: number, look: Look, test?: boolean}} Dot In the axes' units. */

const RADIUS = 3.3;
const FEW_DOTS = 12;
const FEW_DOTS_RADIUS = 7;

/** @type {Shape} */
const circle = (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/**
 * @param {number} corners @param {number[]} reaches Of its corners in turn, in radii.
 * @param {number} turn Clockwise from a corner at the top, in corners. @returns {Shape}
 */
function polygon(corners, reaches, turn = 0) {
  return (radius) => {
    const points = Array.from({ length: corners }, (_, at) => {
      const angle = (2 * Math.PI * (at + turn)) / corners;
      const reach = radius * reaches[at % reaches.length];
      return [reach * Math.sin(angle), -reach * Math.cos(angle)];
    });
    const steps = points.map((point, at) =>
      point.map((part, axis) => (part - (points[at - 1]?.[axis] ?? 0)).toFixed(1)).join(" "),
    );
    return `m${steps.join("l")}z`;
  };
}

const square = polygon(4, [1.25], 0.5);

// A map keeps its colours in the dark theme, as a printed figure would.
const OFF = { point: "#44506b", region: "#b4bbce", shape: square };
const ON = { point: "#de9500", region: "#ffdd80", shape: circle };
export const THUMBNAIL_COLOURS = ["#8e9ab6", "#ffc933"];

/** For points that have no class. @type {Look} */
export const PLAIN = { point: "#8e9ab6", region: "#fff", shape: circle };

// Okabe and Ito's colours for colour-blind readers, and then three of Paul Tol's.
const SEVERAL = [
  ON,
  { point: "#0072b2", region: "#93c1e6", shape: square },
  { point: "#007f5c", region: "#a5dcc6", shape: polygon(3, [1.45]) },
  { point: "#d55e00", region: "#f0a878", shape: polygon(4, [1.35]) },
  { point: "#b8568c", region: "#ecc6db", shape: polygon(3, [1.45], 0.5) },
  { point: "#2f9bd8", region: "#c9e8fa", shape: polygon(10, [1.65, 0.8]) },
  { ...OFF, shape: polygon(8, [1.65, 0.7], 1) },
  { point: "#882255", region: "#c491aa", shape: polygon(3, [1.45], 0.25) },
  { point: "#7d7d1f", region: "#d2d296", shape: polygon(8, [1.65, 0.7]) },
  { point: "#332288", region: "#a39bcd", shape: polygon(3, [1.45], 0.75) },
];

export const MAX_CLASSES = SEVERAL.length;

/** A lone output has two looks: off and on. @param {number} count Of outputs. @returns {Look[]} */
export function looksOf(count) {
  return count > 2 ? SEVERAL.slice(0, count) : [OFF, ON];
}

/** One path for each look, however many points. Test points are hollow. @param {Plot} plot @param {Dot[]} dots */
export function drawDots(plot, dots) {
  const radius = dots.length <= FEW_DOTS ? FEW_DOTS_RADIUS : RADIUS;
  const inside = dots.filter(({ x, y }) => plot.holds(plot.x(x), plot.y(y)));
  const looks = [...new Set(inside.map(({ look }) => look))];
  return [false, true].flatMap((test) =>
    looks.flatMap((look) => {
      const places = inside
        .filter((dot) => dot.look === look && Boolean(dot.test) === test)
        .map(({ x, y }) => ({ x: plot.x(x), y: plot.y(y) }));
      return places.length > 0 ? [drawShapes(places, look, test, radius)] : [];
    }),
  );
}

/**
 * @param {{x: number, y: number}[]} places @param {Look} look @param {boolean} hollow
 * @param {number} radius @returns {VNode}
 */
export function drawShapes(places, { point, shape }, hollow, radius) {
  const outline = shape(radius);
  return h("path", {
    class: ["points", hollow && "test"],
    style: { color: point },
    d: places.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}${outline}`).join(""),
  });
}
