// What the training screen shows, and the answers that only it asks for.

import { Query } from "../../backend/queries.js";
import { OpenSlice } from "../../state/store.js";
import { showsSection } from "../explore/sections.js";
import { currentPoints, isTable } from "./data-view.js";
import { hiddenPair, hiddenSpaceNeed } from "./hidden-space.js";
import { askAboutData } from "./requests.js";
import { showsDataMap } from "./state.js";

/** @import { Exploring } from "../explore/state.js" */
/** @import { HiddenSpace } from "./hidden-space.js" */
/** @import { TrainingPanel } from "./state.js" */
/** @import { Trainer } from "./trainer.js" */

/**
 * @typedef {object} ScreenState
 * @property {"inputs" | "hidden"} view What the data is plotted over.
 * @property {string | null} across A hidden neuron; null for the usual one.
 * @property {string | null} up
 * @property {boolean} thumbnails
 * @property {"forward" | "example" | null} pass The one whose controls are in the bar. They stay
 *   when it ends, so that it can be stepped through again.
 */

/** @type {ScreenState} */
const INITIAL = { view: "inputs", across: null, up: null, thumbnails: true, pass: null };

/** @extends {OpenSlice<ScreenState>} */
export class TrainingScreen extends OpenSlice {
  #app;

  /** @param {Exploring & {trainer: Trainer, training: TrainingPanel}} app */
  constructor(app) {
    const { store, doc, shell, client, player, trainer } = app;
    super(store, INITIAL, () => [doc.key]);
    this.#app = app;

    /** @type {Query<HiddenSpace>} */
    this.hiddenSpace = new Query(
      app,
      () => this.showsHiddenView && hiddenSpaceNeed(app, this.state),
    );

    /** A table's most informative inputs, for Explore's map. @type {Query<string[]>} */
    this.axes = new Query(app, () => {
      const { network } = doc;
      if (!showsSection(app, "Decision map") || !isTable(network)) return null;
      const ask = async () => (await askAboutData(client, "points", network)).axes;
      return { depends: [network.inputs, network.data], ask };
    });

    store.watch(
      () => [
        shell.showsTab("train"),
        player.state.trainingStep !== null,
        player.state.playhead !== null,
        trainer.state.activity === "idle",
      ],
      ([shown, hasExample, underWay, idle]) => {
        const { pass } = this.state;
        // Between one example and the next there is none for a moment.
        const awaited = pass === "example" && !idle;
        if (!shown) this.set({ pass: null });
        else if (hasExample || awaited) this.set({ pass: "example" });
        else if (underWay || pass) this.set({ pass: "forward" });
      },
    );
  }

  /** It needs two hidden neurons, and points to plot. */
  get showsHiddenView() {
    const { doc, training } = this.#app;
    if (this.state.view !== "hidden" || !showsDataMap(this.#app)) return false;
    const pair = hiddenPair(doc.network, this.state);
    return pair.length > 1 && currentPoints(doc.network, training) !== null;
  }
}
