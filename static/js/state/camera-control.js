// Where the canvas is looked at from, and so what is in sight.

import { ownMemo } from "../document/memo.js";
import { sameWiring, wiringOf } from "../document/wiring.js";
import { behind, fit, zoomAt } from "../layout/camera.js";
import { boundsOf, centreOf, contains } from "../layout/geometry.js";
import { extentOf, isDrawnWhole, sceneOf } from "../layout/scene.js";
import { Slice } from "./store.js";

/** @import { Network } from "../document/network.js" */
/** @import { Camera, Viewport } from "../layout/camera.js" */
/** @import { Scene } from "../layout/scene.js" */
/** @import { OpenDocument } from "./open-document.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Store } from "./store.js" */

const READABLE_ZOOM = 1.35;
const MAX_PRESENTED_ZOOM = 3;

/**
 * @typedef {object} CameraState
 * @property {Camera | null} chosen Null fits the network, whatever its size and the editor's.
 * @property {Viewport} viewport
 */

/** @extends {Slice<CameraState>} */
export class CameraControl extends Slice {
  #doc;
  #shell;
  #sceneOf = ownMemo(
    /** @type {(network: Network, sight: string, subject: string | null) => Scene} */
    (network, sight, subject) => sceneOf(network, JSON.parse(sight), subject),
  );

  /** @param {Store} store @param {OpenDocument} doc @param {Shell} shell */
  constructor(store, doc, shell) {
    const clear = { left: 0, top: 0, right: 1, bottom: 1 };
    super(store, { chosen: null, viewport: { width: 0, height: 0, clear } });
    this.#doc = doc;
    this.#shell = shell;
    doc.onChange(({ before, replaced }) => {
      if (replaced) return this.fit();
      // An edit must not move the canvas under the pointer, so it ends the automatic fit.
      const still = before.positions === doc.network.positions && sameWiring(before, doc.network);
      if (!still && !this.state.chosen) this.moveTo(this.#fitted(before));
    });
  }

  get current() {
    return this.state.chosen ?? this.#fitted(this.#doc.network);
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
    return this.#sceneOf(this.#doc.network, JSON.stringify(this.#sight()), subject);
  }

  /** @param {Camera} chosen */
  moveTo(chosen) {
    this.set({ chosen });
  }

  fit() {
    this.set({ chosen: null });
  }

  /** @param {Viewport} viewport */
  resize(viewport) {
    this.set({ viewport });
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.moveTo(zoomAt(this.current, centreOf(this.viewport.clear), factor));
  }

  /** Zooms out if any of the nodes is out of sight. @param {string[]} ids */
  reveal(ids) {
    const { network } = this.#doc;
    const { clearArea, viewport } = this;
    if (ids.every((id) => contains(clearArea, network.positions.get(id) ?? { x: 0, y: 0 }))) return;

    const whole = fit(extentOf(network), viewport);
    // Fitting a huge network would leave the nodes too small to find.
    const tooSmall = whole.zoom <= this.current.zoom / 3;
    this.moveTo(
      tooSmall ? fit(boundsOf(wiringOf(network), network.positions, ids), viewport) : whole,
    );
  }

  /** @param {Network} network */
  #fitted(network) {
    const presenting = this.#shell.state.mode === "present";
    return fit(extentOf(network), this.viewport, presenting ? MAX_PRESENTED_ZOOM : undefined);
  }

  /** In whole tiles, and no more than the network covers, so most pans and zooms change nothing. */
  #sight() {
    const { network } = this.#doc;
    const extent = extentOf(network);
    if (!extent || isDrawnWhole(wiringOf(network))) return null;
    const { current: camera, viewport } = this;
    const area = behind(camera, {
      left: 0,
      top: 0,
      right: viewport.width,
      bottom: viewport.height,
    });
    const close = camera.zoom >= READABLE_ZOOM;
    const tile = (close ? 64 : 256) / 2 ** Math.round(Math.log2(camera.zoom));
    const box = {
      left: Math.max(extent.left, Math.floor(area.left / tile) * tile),
      top: Math.max(extent.top, Math.floor(area.top / tile) * tile),
      right: Math.min(extent.right, Math.ceil(area.right / tile) * tile),
      bottom: Math.min(extent.bottom, Math.ceil(area.bottom / tile) * tile),
    };
    return { box, close };
  }
}
