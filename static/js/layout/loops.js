// Where delayed wires run. Each passes through a box, which holds its source's last value, and
// goes round the nodes. Many between the same layers are one band.

import { sourceOf } from "../document/delays.js";
import { memo } from "../document/memo.js";
import { lookUp } from "../document/network.js";
import { boxOf } from "./bodies.js";
import { COLUMN_WIDTH, boxAround, centreOf, grow, overlap, unite } from "./geometry.js";
import { pathOf, pathThrough, portOf } from "./routes.js";

/** @import { Point, Wire } from "../document/network.js" */
/** @import { Wiring } from "../document/wiring.js" */
/** @import { Bodies, Body } from "./bodies.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Link, Path, Route } from "./routes.js" */

/** @typedef {{wires: Wire[], body: Body, feed: Path}} DelayBox `feed` runs to it from its source. */
/** @typedef {{wires: Wire[], delays: string[], body: Body, path: Path, ends: Box[]}} DelayBand */
/**
 * @typedef {object} Loops
 * @property {DelayBox[]} boxes
 * @property {Route[]} routes From boxes to neurons.
 * @property {Link[]} links Those that must pass other columns, which are routed with the ordinary wires.
 * @property {DelayBand[]} bands
 * @property {Box | null} extent
 */

/** @type {Loops} */
const NO_LOOPS = { boxes: [], routes: [], links: [], bands: [], extent: null };

const MAX_PER_BUNDLE = 9;
const MAX_SINGLE = 30;
const MAX_BANDS = 8;
const BOX_HALF = { x: 22, y: 13 };
const SMALL_BOX_HALF = { x: 7, y: 6 };
const LEAST_RADIUS_FOR_BOX = 14;
const FRAME_GAP = 7;
const BAND_HALF = { x: 56, y: 10 };
// Above a node: its name; and above a box, its caption.
const NAME_ROOM = 32;
const CAPTION_ROOM = 18;
const ROOM_FOR_BOX_ABOVE = 130;
// How far a wire swings out to turn round.
const SWING = 64;
const LANDING = { first: 38, pitch: 17 };

/** @param {Wiring} wiring @param {Bodies} bodies @param {number} across The projection's. */
export function loopsOf(wiring, bodies, across) {
  return wiring.delays.length > 0 ? layOut(bodies, wiring, across) : NO_LOOPS;
}

const layOut = memo(
  /** @type {(bodies: Bodies, wiring: Wiring, across: number) => Loops} */
  (bodies, wiring, across) => {
    const { single, bundles } = splitDelayed(wiring);
    const layout = new LoopLayout(wiring, bodies);
    /** @type {(wire: Wire) => number} */
    const run = ({ from, to }) => bodies.of(to).x - bodies.of(sourceOf(from)).x;
    /** @type {(wire: Wire) => number} */
    const direction = (wire) =>
      Math.abs(run(wire)) > COLUMN_WIDTH * across ? Math.sign(run(wire)) : 0;
    /** @type {(way: number) => Wire[][]} */
    const groups = (way) => {
      const wires = single.filter((wire) => direction(wire) === way);
      // The shortest first, so that longer ones go round them.
      wires.sort((a, b) => Math.abs(run(a)) - Math.abs(run(b)));
      return [...Map.groupBy(wires, ({ from }) => from).values()];
    };
    for (const wires of groups(0)) layout.addBeside(wires);
    for (const wires of groups(1)) layout.addForward(wires);
    for (const wires of groups(-1)) layout.addBackward(wires);
    for (const wires of bundles) layout.addBand(wires);
    return layout.finish();
  },
);

/** The delayed wires that are drawn one by one, and the bundles that are bands. */
const splitDelayed = memo((/** @type {Wiring} */ { delays, targetsOf, layerOf }) => {
  const wires = delays.flatMap((from) => lookUp(targetsOf, from).map((to) => ({ from, to })));
  /** @type {(wire: Wire) => string} */
  const layers = ({ from, to }) => `${layerOf.get(sourceOf(from))} ${layerOf.get(to)}`;
  const all = [...Map.groupBy(wires, layers).values()];
  const small = all.filter((bundle) => bundle.length <= MAX_PER_BUNDLE);
  const drawn = small.flat().length <= MAX_SINGLE ? small : [];
  const bundles = all.filter((bundle) => !drawn.includes(bundle));
  return { single: drawn.flat(), bundles: bundles.slice(0, MAX_BANDS) };
});

class LoopLayout {
  #wiring;
  #bodies;
  /** @type {Omit<Loops, "extent">} */
  #loops = { boxes: [], routes: [], links: [], bands: [] };
  /** @type {Box[]} Each box, with its caption and its lane. */
  #taken = [];
  /** @type {Map<string, number>} How many wires have landed above, or below, a neuron's port. */
  #landed = new Map();

  /** @param {Wiring} wiring @param {Bodies} bodies */
  constructor(wiring, bodies) {
    this.#wiring = wiring;
    this.#bodies = bodies;
  }

  /** To neurons in the source's own column. The box stands over a lone one. @param {Wire[]} wires */
  addBeside(wires) {
    const id = sourceOf(wires[0].from);
    const source = this.#bodies.of(id);
    const [half, { top, left }] = [boxHalfFor(source), boxOf(source)];
    const gap = this.#gapAbove(id);
    const over = gap > ROOM_FOR_BOX_ABOVE && wires.every(({ to }) => to === id);
    const at = over
      ? { x: source.x, y: top - NAME_ROOM - half.y }
      : { x: left - 1.3 * half.x - 14, y: top - Math.min(NAME_ROOM, gap / 2) };
    const box = boxAt(at, half);

    const rank = this.#loops.boxes.filter(({ body }) => Math.abs(body.x - box.x) < half.x).length;
    const start = rimOf(source, -LANDING.first);
    const turn = { x: Math.max(source.x, box.x + half.x), y: box.y };
    const reach = source.half.x + 14;
    const rise = [start, towards(start, -LANDING.first, 0.7 * reach), shifted(turn, reach), turn];
    this.#addBox(wires, box, pathOf([rise, straight(turn, portOf(box, 1))]));
    for (const wire of wires) {
      const [end, handle] = this.#landing(wire.to, box, reach);
      const drops = wire.to === id && !over;
      const from = drops ? { x: box.x - half.x / 2, y: box.y + half.y } : portOf(box, -1);
      // A longer wire swings wider, and so does each box's, so that they stay apart.
      const out =
        wire.to === id ? reach : 0.3 * Math.abs(end.y - from.y) + SWING * (0.5 + 0.5 * rank);
      const lead = drops ? towards(from, 110, reach) : shifted(from, -out);
      const swing = wire.to === id ? handle : { x: from.x - out, y: handle.y };
      this.#loops.routes.push({ ...wire, path: pathOf([[from, lead, swing, end]]) });
    }
  }

  /** The box stands between the columns, off the line of an ordinary wire. @param {Wire[]} wires */
  addForward(wires) {
    const source = this.#bodies.of(sourceOf(wires[0].from));
    const target = this.#bodies.of(wires[0].to);
    const half = boxHalfFor(source);
    const start = rimOf(source, -20, source.kind !== "neuron");
    const x = start.x + Math.min(0.4 * (boxOf(target).left - start.x), 3 * SWING);
    const y = source.y + ((target.y - source.y) * (x - source.x)) / (target.x - source.x);
    const places = [-1, 1, -2, 2, -3, 3].map((step) =>
      boxAt({ x, y: y + 5 * half.y * step }, half),
    );
    const box =
      places.find((one) => !this.#taken.some((other) => overlap(other, boxOf(one)))) ?? places[0];
    this.#addBox(wires, box, pathThrough([start, portOf(box, -1)]));
    for (const wire of wires) {
      const [from, to] = [portOf(box, 1), this.#bodies.of(wire.to)];
      const between = this.#bodies.layers.some(
        (layer) => layer && from.x < layer.left && layer.right < to.x,
      );
      if (between) {
        this.#loops.links.push({ ...wire, start: box, end: to });
      } else {
        const run = (to.x - from.x) / 2;
        const [end, handle] = this.#landing(wire.to, box, Math.min(run, SWING));
        this.#loops.routes.push({
          ...wire,
          path: pathOf([[from, shifted(from, run), handle, end]]),
        });
      }
    }
  }

  /** To earlier neurons, along a lane above all that is between. @param {Wire[]} wires */
  addBackward(wires) {
    const source = this.#bodies.of(sourceOf(wires[0].from));
    const targets = wires.map(({ to }) => boxOf(this.#bodies.of(to)));
    const half = boxHalfFor(source);
    const y = this.#laneOver([boxOf(source), ...targets].reduce(unite), half);
    // Several wires part at once, or their weights would stand on one stretch of the lane.
    const x =
      wires.length > 1 ? centreOf(targets[0]).x : (boxOf(source).left + targets[0].right) / 2;
    const box = boxAt({ x, y }, half);
    const start = rimOf(source, -LANDING.first);
    const turn = { x: boxOf(source).right, y };
    const rise = [start, towards(start, -LANDING.first, SWING), shifted(turn, SWING), turn];
    this.#addBox(wires, box, pathOf([rise, straight(turn, portOf(box, 1))]));
    wires.forEach((wire, index) => {
      const [end, handle] = this.#landing(wire.to, box, SWING);
      const corner = { x: Math.min(targets[index].left, box.x - half.x), y };
      const wider = 0.3 * Math.abs(end.y - y);
      const fall = [corner, shifted(corner, -SWING - wider), shifted(handle, -wider), end];
      this.#loops.routes.push({ ...wire, path: pathOf([straight(portOf(box, -1), corner), fall]) });
    });
  }

  /** @param {Wire[]} wires All from one layer to one layer. */
  addBand(wires) {
    const [from, to] = [sourceOf(wires[0].from), wires[0].to].map((id) =>
      grow(/** @type {Box} */ (this.#bodies.layers[lookUp(this.#wiring.layerOf, id)]), FRAME_GAP),
    );
    const span = unite(from, to);
    const y = this.#laneOver(span, BAND_HALF);
    const body = boxAt({ x: centreOf(span).x, y }, BAND_HALF);
    const start = { x: from.right, y: from.top + BAND_HALF.y };
    const end = { x: to.left - 1.4 * BAND_HALF.y, y: to.top + BAND_HALF.y };
    const side = from.right < to.left ? -1 : 1;
    const [enter, leave] = [portOf(body, side), portOf(body, side > 0 ? -1 : 1)];
    const path = pathOf([
      [start, shifted(start, SWING), shifted(enter, side * SWING), enter],
      straight(enter, leave),
      [leave, shifted(leave, -side * SWING), shifted(end, -SWING), end],
    ]);
    this.#taken.push(from, to);
    const delays = [...new Set(wires.map((wire) => wire.from))];
    this.#loops.bands.push({ wires, delays, body, path, ends: [from, to] });
  }

  /** @returns {Loops} */
  finish() {
    const { boxes, routes, bands } = this.#loops;
    const paths = [
      ...boxes.map(({ feed }) => feed),
      ...[...routes, ...bands].map(({ path }) => path),
    ];
    const turns = paths.flatMap(({ curves }) => curves.map(middleOf));
    const all = [...this.#taken, ...turns.map((point) => boxAround(point, 18, 2))];
    return { ...this.#loops, extent: all.reduce(unite) };
  }

  /** @param {Wire[]} wires @param {Body} body @param {Path} feed */
  #addBox(wires, body, feed) {
    this.#loops.boxes.push({ wires, body, feed });
    this.#taken.push(grow(boxOf(withCaption(body)), 2));
  }

  /** @param {Box} span @param {Point} half Of the box that stands on the lane. */
  #laneOver({ left, right }, half) {
    const lane = { left, right, top: -Infinity, bottom: Infinity };
    const layers = this.#bodies.layers.flatMap((box) =>
      box ? [{ ...box, top: box.top - NAME_ROOM }] : [],
    );
    const under = [...layers, ...this.#taken].filter((box) => overlap(box, lane));
    const bottom = under.reduce((least, { top }) => Math.min(least, top), Infinity) - 4;
    this.#taken.push({ left, right, top: bottom - 2 * half.y - CAPTION_ROOM, bottom });
    return bottom - half.y;
  }

  /** To the next node of its layer. @param {string} id */
  #gapAbove(id) {
    const own = boxOf(this.#bodies.of(id));
    const { ids } = this.#wiring.layers[lookUp(this.#wiring.layerOf, id)];
    return ids
      .map((other) => boxOf(this.#bodies.of(other)))
      .filter((box) => box.bottom <= own.top && box.left < own.right && own.left < box.right)
      .reduce((gap, { bottom }) => Math.min(gap, own.top - bottom), Infinity);
  }

  /**
   * Clear of the ordinary wires, on the side that it comes from.
   * @param {string} id @param {Point} from @param {number} reach @returns {Point[]} With its handle.
   */
  #landing(id, from, reach) {
    const body = this.#bodies.of(id);
    const side = from.y < body.y ? 1 : -1;
    const earlier = this.#landed.get(`${side} ${id}`) ?? 0;
    this.#landed.set(`${side} ${id}`, earlier + 1);
    const angle = 180 + side * (LANDING.first + (earlier % 3) * LANDING.pitch);
    const end = rimOf(body, angle);
    return [end, towards(end, angle, 0.7 * reach)];
  }
}

/** @param {Body} box @returns {Body} */
export function withCaption({ x, y, half }) {
  return boxAt({ x, y: y - CAPTION_ROOM / 2 }, { x: half.x, y: half.y + CAPTION_ROOM / 2 });
}

/** @param {Body} source */
function boxHalfFor({ half }) {
  return half.y >= LEAST_RADIUS_FOR_BOX ? BOX_HALF : SMALL_BOX_HALF;
}

/** @param {Point} centre @param {Point} half @returns {Body} */
function boxAt({ x, y }, half) {
  return { x, y, half, kind: "input" };
}

/** @param {Body} body @param {number} degrees Clockwise from its right. @param {boolean} [square] */
function rimOf({ x, y, half }, degrees, square = false) {
  const way = towards({ x: 0, y: 0 }, degrees, 1);
  return { x: x + half.x * (square ? Math.sign(way.x) : way.x), y: y + half.y * way.y };
}

/** @param {Point} point @param {number} degrees @param {number} length */
function towards({ x, y }, degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

/** @param {Point} point @param {number} dx */
function shifted({ x, y }, dx) {
  return { x: x + dx, y };
}

/** As a curve. @param {Point} a @param {Point} b */
function straight(a, b) {
  return [a, a, b, b];
}

/** @param {Point[]} curve */
function middleOf([a, c1, c2, b]) {
  return { x: (a.x + 3 * (c1.x + c2.x) + b.x) / 8, y: (a.y + 3 * (c1.y + c2.y) + b.y) / 8 };
}
