// Where the canvas is looked at from, and so what is in sight.

import { isRecurrent } from "../document/delays.js";
import { offeredFeatures } from "../document/features.js";
import { ownMemo, sameItems } from "../document/memo.js";
import { wiringOf } from "../document/wiring.js";
import {
  behind,
  blend,
  panInto,
  projectionOf,
  showArea,
  toScreen,
  zoomAt,
} from "../layout/camera.js";
import { endNamesOf, extentOf, fit } from "../layout/fit.js";
import { HEADING_HEIGHT, presentsHeadings } from "../layout/format.js";
import {
  boundsOf,
  boxAround,
  centreOf,
  contains,
  encloses,
  grow,
  unite,
} from "../layout/geometry.js";
import { outlineOf } from "../layout/outline.js";
import { isDrawnWhole, sceneOf } from "../layout/scene.js";
import { focusOf } from "./selectors.js";
import { Slice } from "./store.js";

/** @import { Input, Network } from "../document/network.js" */
/** @import { Camera, Viewport } from "../layout/camera.js" */
/** @import { Format } from "../layout/format.js" */
/** @import { Box } from "../layout/geometry.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { Workspace } from "./workspace.js" */

const CLOSE_ZOOM = 1.35;
const NARROW_WIDTH = 560;
const LEAST_HEIGHT_FOR_OFFERS = 380;
// With less, a loop's box needs the headings' room.
const LEAST_HEIGHT_FOR_LOOPS = 220;
// Fitted any smaller, a step cannot be read, so the view comes in to these and follows it.
const UNREADABLE = { across: 0.3, down: 0.16 };
const READABLE = { across: 0.55, down: 0.32 };
// Around a node that is brought into sight, for its text.
const ELBOW_ROOM = 60;
const GLIDE_TIME = 300;
const ZOOM_SETTLING_TIME = 200;
/** @type {Input[]} */
const NO_OFFERS = [];

/**
 * @typedef {object} CameraState
 * @property {Camera | null} chosen Null fits the network, whatever its size and the editor's.
 * @property {"user" | "edit" | "step"} chooser What ended the automatic fit.
 * @property {boolean} zooming
 * @property {boolean} offering Whether feature inputs may be offered, and so need room.
 * @property {Viewport} viewport
 */

/** @extends {Slice<CameraState>} */
export class CameraControl extends Slice {
  #app;
  #cancelGlide = () => {};
  #cancelSettling = () => {};
  /** @type {{key: unknown[], camera: Camera} | null} */
  #lastFit = null;
  #sceneOf = ownMemo(
    /** @type {(network: Network, across: number, down: number, sight: string, subject: string | null) => Scene} */
    (network, across, down, sight, subject) =>
      sceneOf(network, { across, down, magnification: 1 }, JSON.parse(sight), subject),
  );
  #endNamesOf = ownMemo(endNamesOf);
  #formatOf = ownMemo(
    /** @type {(narrow: boolean, headingHeight: number, offers: number) => Format} */
    (narrow, headingHeight, offers) => ({ narrow, headingHeight, offers }),
  );

  /** @param {Pick<Workspace, "store" | "clock" | "doc" | "shell" | "selection">} app */
  constructor(app) {
    const clear = { left: 0, top: 0, right: 1, bottom: 1 };
    const viewport = { width: 0, height: 0, clear, presentedSize: 1 };
    super(app.store, { chosen: null, chooser: "user", zooming: false, offering: true, viewport });
    this.#app = app;
    app.doc.onChange(({ before, replaced }) => (replaced ? this.fit() : this.#hold(before)));
    app.store.watch(
      () => [app.shell.state.tab, app.doc.network.display?.bias_wires, this.offers.length],
      () => this.refit(),
    );
  }

  get current() {
    return this.state.chosen ?? this.#fitted(this.#app.doc.network);
  }

  get projection() {
    return projectionOf(this.current, this.#textSize);
  }

  get format() {
    return this.#formatFor(this.#app.doc.network);
  }

  /** The feature inputs that stand beside the network's own. */
  get offers() {
    return this.#offersFor(this.#app.doc.network);
  }

  get viewport() {
    return this.state.viewport;
  }

  /** The part of the canvas that no toolbar covers. */
  get clearArea() {
    return behind(this.current, this.viewport.clear);
  }

  get centre() {
    return centreOf(this.clearArea);
  }

  /** @param {string | null} subject A node that is drawn in full, even among many. */
  sceneAround(subject) {
    const { across, down } = this.projection;
    const sight = JSON.stringify(this.#sight());
    return this.#sceneOf(this.#app.doc.network, across, down, sight, subject);
  }

  /** @param {Camera} chosen */
  moveTo(chosen) {
    this.#cancelGlide();
    this.#show(chosen, "user");
  }

  fit() {
    this.#cancelGlide();
    this.set({ chosen: null });
  }

  /** Fits again, unless the user has chosen what to look at. */
  refit() {
    if (this.state.chooser === "edit") this.fit();
  }

  /** @param {boolean} offering */
  setOffering(offering) {
    if (offering === this.state.offering) return;
    this.set({ offering });
    this.refit();
  }

  /** @param {Viewport} viewport */
  resize(viewport) {
    const [before, camera] = [this.viewport, this.state.chosen];
    this.set({ viewport });
    if (viewport.width !== before.width) this.refit();
    const grew = viewport.clear.bottom > before.clear.bottom + ELBOW_ROOM;
    if (grew && this.state.chooser === "step") this.fit();

    // A sheet that comes up must not hide the selection.
    const id = focusOf(this.#app.selection.parts);
    const box = this.state.chosen && camera && id !== null ? this.#onScreen(camera, [id]) : null;
    if (!box || !camera || !contains(before.clear, centreOf(box))) return;
    const room = grow(box, ELBOW_ROOM * this.#textSize);
    if (viewport.clear.bottom < Math.min(room.bottom, before.clear.bottom)) {
      this.#show(panInto(camera, { ...room, left: box.left, right: box.right }, viewport.clear));
    }
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.moveTo(zoomAt(this.current, centreOf(this.viewport.clear), factor));
  }

  /** Zooms out if any of the nodes is out of sight. @param {string[]} ids */
  reveal(ids) {
    const { network } = this.#app.doc;
    const box = this.#onScreen(this.current, ids);
    if (!box || encloses(this.viewport.clear, box)) return;

    // Fitting a huge network would leave the nodes too small to find.
    const bounds = boundsOf(wiringOf(network), network.positions, ids);
    if (!bounds || this.#fitted(network).zoom > this.current.zoom / 3) return this.fit();
    this.moveTo(showArea(bounds, this.viewport, 1));
  }

  /**
   * Keeps a step in sight, and large enough to read.
   * @param {string[]} ids The nodes that it computes. @param {string[]} others Those that it uses.
   */
  follow(ids, others) {
    const { clear } = this.viewport;
    const start = this.current;
    let camera = this.state.chosen ?? this.#readable(start, ids);
    const [own, whole] = [ids, [...ids, ...others]].map((some) => this.#onScreen(camera, some));
    if (!own || !whole || (camera === start && encloses(clear, whole))) return;

    const margin = ELBOW_ROOM * this.#textSize;
    camera = panInto(camera, grow(whole, margin), clear);
    camera = panInto(camera, grow(this.#onScreen(camera, ids) ?? own, margin), clear);
    this.#glideTo(camera, this.state.chosen ? this.state.chooser : "step");
  }

  stopFollowing() {
    if (this.state.chosen && this.state.chooser === "step") this.#glideTo(null, "step");
  }

  get #buildsToTrain() {
    const { mode, tab } = this.#app.shell.state;
    return mode === "edit" && tab === "train";
  }

  get #textSize() {
    return this.#app.shell.state.mode === "present" ? this.viewport.presentedSize : 1;
  }

  /** An edit must not move the canvas under the pointer, so it ends the automatic fit. @param {Network} before */
  #hold(before) {
    const { doc } = this.#app;
    const { network } = doc;
    if (!this.state.chosen) {
      const camera = this.#fitted(before);
      if (before.positions !== network.positions || camera !== this.#fitted(network)) {
        this.set({ chosen: camera, chooser: "edit" });
      }
    }
    if (this.state.chooser !== "edit") return;
    const moved = before.positions !== network.positions;
    if (moved ? this.#hidesNewNodes(before) : this.#cutsNewName(before)) this.fit();
  }

  /** Those that came from no gesture, as by an undo, may be anywhere. @param {Network} before */
  #hidesNewNodes(before) {
    const { network } = this.#app.doc;
    const added = [...network.positions.keys()].filter((id) => !before.positions.has(id));
    const box = this.#onScreen(this.current, added);
    const { width, height } = this.viewport;
    return box !== null && !encloses({ left: 0, top: 0, right: width, bottom: height }, box);
  }

  /** @param {Network} before */
  #cutsNewName(before) {
    const { network } = this.#app.doc;
    const { format, projection, current } = this;
    const [was, now] = [before, network].map((one) => this.#endNamesOf(one, format.narrow));
    const longer = now.inputs > was.inputs || now.outputs > was.outputs;
    const extent = longer && extentOf(network, projection, format);
    if (!extent) return false;
    const [left, right] = [extent.left, extent.right].map(
      (x) => current.x + x * projection.magnification,
    );
    return left < 0 || right > this.viewport.width;
  }

  /** @param {Camera} chosen @param {CameraState["chooser"]} [chooser] */
  #show(chosen, chooser = this.state.chooser) {
    const zooms = chosen.zoom !== this.current.zoom;
    this.set({ chosen, chooser, zooming: zooms || this.state.zooming });
    if (!zooms) return;
    this.#cancelSettling();
    const settle = () => this.set({ zooming: false });
    this.#cancelSettling = this.#app.clock.after(ZOOM_SETTLING_TIME, settle);
  }

  /** @param {Camera | null} goal Null for the automatic fit. @param {CameraState["chooser"]} chooser */
  #glideTo(goal, chooser) {
    const { clock, doc } = this.#app;
    const [from, to, start] = [this.current, goal ?? this.#fitted(doc.network), clock.now()];
    /** @param {number} now */
    const advance = (now) => {
      const share = clock.reducesMotion() ? 1 : Math.max(0, now - start) / GLIDE_TIME;
      if (share >= 1) return goal ? this.#show(goal, chooser) : this.fit();
      this.#show(blend(from, to, share * (2 - share)), chooser);
      this.#cancelGlide = clock.nextFrame(advance);
    };
    this.#cancelGlide();
    advance(start);
  }

  /** @param {Camera} camera @param {string[]} ids A layer that is stepped whole keeps its height. */
  #readable(camera, ids) {
    if (wiringOf(this.#app.doc.network).cells.size > 0) return camera;
    const size = this.#textSize;
    const [across, down] = [(camera.zoom * camera.stretch) / size, camera.zoom / size];
    const wider = across < UNREADABLE.across;
    const taller = down < UNREADABLE.down && ids.length === 1;
    if (!wider && !taller) return camera;
    const zoom = taller ? READABLE.down * size : camera.zoom;
    return { ...camera, zoom, stretch: ((wider ? READABLE.across : across) * size) / zoom };
  }

  /** Around the centres of some nodes. @param {Camera} camera @param {string[]} ids @returns {Box | null} */
  #onScreen(camera, ids) {
    const { positions } = this.#app.doc.network;
    const points = ids.flatMap((id) => positions.get(id) ?? []);
    const boxes = points.map((point) => boxAround(toScreen(camera, point), 0, 0));
    return boxes.length > 0 ? boxes.reduce(unite) : null;
  }

  /** @param {Network} network */
  #offersFor(network) {
    const { left, top, right, bottom } = this.viewport.clear;
    const roomy = right - left >= NARROW_WIDTH && bottom - top >= LEAST_HEIGHT_FOR_OFFERS;
    const wanted = this.state.offering && this.#buildsToTrain;
    const shown = roomy && wanted && network.neurons.length > 0;
    return shown ? offeredFeatures(network) : NO_OFFERS;
  }

  /** @param {Network} network */
  #formatFor(network) {
    const { shell } = this.#app;
    const { left, top, right, bottom } = this.viewport.clear;
    const narrow = (right - left) / this.#textSize < NARROW_WIDTH;
    const steppers = this.#buildsToTrain && !narrow && wiringOf(network).layers.length > 2;
    const cramped = bottom - top < LEAST_HEIGHT_FOR_LOOPS && isRecurrent(network);
    const headed = !cramped && (shell.state.mode !== "present" || presentsHeadings(network));
    const height = headed ? HEADING_HEIGHT[steppers ? "withSteppers" : "plain"] : 0;
    return this.#formatOf(narrow, height, this.#offersFor(network).length);
  }

  /** The same object for as long as only numbers change. @param {Network} network */
  #fitted(network) {
    const { clear } = this.viewport;
    const [format, size] = [this.#formatFor(network), this.#textSize];
    const { positions, inputs, display } = network;
    const drawn = [wiringOf(network), positions, inputs, display?.bias_wires, network.annotations];
    const key = [...drawn, this.#endNamesOf(network, format.narrow).outputs, clear, format, size];
    if (!this.#lastFit || !sameItems(this.#lastFit.key, key)) {
      const camera = fit(network, clear, format, size);
      const last = this.#lastFit?.camera;
      const same = last && sameItems(Object.values(last), Object.values(camera));
      this.#lastFit = { key, camera: same ? last : camera };
    }
    return this.#lastFit.camera;
  }

  /** In whole tiles, and no more than the network covers, so most pans and zooms change nothing. */
  #sight() {
    const { network } = this.#app.doc;
    const wiring = wiringOf(network);
    const outline = isDrawnWhole(wiring) ? null : outlineOf(wiring, network.positions);
    if (!outline) return null;
    const { current: camera, viewport } = this;
    const area = behind(camera, {
      left: 0,
      top: 0,
      right: viewport.width,
      bottom: viewport.height,
    });
    const close = camera.zoom * Math.min(camera.stretch, 1) >= CLOSE_ZOOM * this.#textSize;
    const tile = (close ? 64 : 256) / 2 ** Math.round(Math.log2(camera.zoom));
    const box = {
      left: Math.max(outline.left, Math.floor(area.left / tile) * tile),
      top: Math.max(outline.top, Math.floor(area.top / tile) * tile),
      right: Math.min(outline.right, Math.ceil(area.right / tile) * tile),
      bottom: Math.min(outline.bottom, Math.ceil(area.bottom / tile) * tile),
    };
    return { box, close };
  }
}
