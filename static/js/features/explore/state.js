// What the Explore tab is set to, and the answers that it shows. They start afresh with each
// network.

import { Query } from "../../backend/queries.js";
import { OpenSlice } from "../../state/store.js";
import { ablationNeed } from "./ablation.js";
import { inputMapsNeed, mapsNeed } from "./map-requests.js";
import { changesTo } from "./nudges.js";
import { showsThumbnails } from "./plane.js";
import { curveNeed, nudgeNeed } from "./requests.js";
import { showsSection } from "./sections.js";
import { truthTableNeed } from "./truth-rows.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Ablation } from "./ablation.js" */
/** @import { Maps, Thumbnails } from "./map-requests.js" */
/** @import { Matrix } from "./matrices.js" */
/** @import { Change } from "./nudges.js" */
/** @import { DataView } from "./plane.js" */
/** @import { Nudged, ResponseCurve } from "./requests.js" */
/** @import { Section } from "./sections.js" */
/** @import { TruthTable } from "./truth-rows.js" */

/**
 * @typedef {object} ExploreState
 * @property {Partial<Record<Section, boolean>>} open Those that the user has opened or closed.
 * @property {boolean} showHidden
 * @property {number} firstRow
 * @property {string | null} across
 * @property {string | null} up Null for the usual one, "" for none.
 * @property {string | null} output Null for all the classes, or else the first.
 * @property {boolean} thumbnails
 * @property {Change[]} changes
 * @property {number} steepness
 * @property {number} layer
 * @property {number} matrixRow
 * @property {number} matrixColumn
 * @property {{matrix: Matrix, networks: Network[]} | null} edited A matrix whose cells have changed
 *   the wiring, and the networks that it is still shown for.
 */

/** @typedef {Services & {explore: Explore}} Exploring */

/** @type {ExploreState} */
const INITIAL = {
  open: {},
  showHidden: true,
  firstRow: 0,
  across: null,
  up: null,
  output: null,
  thumbnails: false,
  changes: [],
  steepness: 1,
  layer: 1,
  matrixRow: 0,
  matrixColumn: 0,
  edited: null,
};

/** @extends {OpenSlice<ExploreState>} */
export class Explore extends OpenSlice {
  /** @param {Services} services @param {() => DataView} dataView */
  constructor(services, dataView) {
    const { store, doc, selection, silence } = services;
    super(store, INITIAL, () => [doc.key]);
    this.dataView = dataView;
    /** @type {Exploring} */
    const app = { ...services, explore: this };
    const mapShown = () => showsSection(app, "Decision map") || dataView().mapped === true;

    /** @type {Query<TruthTable>} */
    this.truthTable = new Query(app, () => showsSection(app, "Truth table") && truthTableNeed(app));
    /** @type {Query<Maps>} */
    this.maps = new Query(app, () => mapsNeed(app, mapShown()));
    /** Apart from the neurons', since no weight changes them. @type {Query<Thumbnails>} */
    this.inputMaps = new Query(app, () => showsThumbnails(app) && inputMapsNeed(app));
    /** @type {Query<ResponseCurve>} */
    this.curve = new Query(app, () => mapShown() && curveNeed(app));
    /** @type {Query<Nudged>} */
    this.nudged = new Query(app, () => showsSection(app, "Nudge") && nudgeNeed(app));
    /** @type {Query<Ablation>} */
    this.ablation = new Query(
      app,
      () => silence.state.parts && ablationNeed(app),
      () => [silence.state.parts],
    );

    // Wires that are newly selected on the canvas become the ones that are nudged.
    store.watch(
      () => [selection.parts.wires],
      ([wires]) => wires.length > 0 && this.set({ changes: changesTo(wires) }),
    );
  }
}
