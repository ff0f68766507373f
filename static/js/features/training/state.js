// What the Train tab is set to, and the answers that it shows beside a run's own.

import { Query } from "../../backend/queries.js";
import { learnsFromTicks } from "../../document/data.js";
import { plainInputsOf } from "../../document/network.js";
import { wiringOf } from "../../document/wiring.js";
import { OpenSlice } from "../../state/store.js";
import { askAboutData } from "./requests.js";

/** @import { Point } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/**
 * @typedef {object} Samples
 * @property {number[][]} rows
 * @property {number[][]} targets
 * @property {number[] | null} classes Each one's place among the names of the classes.
 */
/**
 * @typedef {object} Points
 * @property {Samples} training
 * @property {Samples} test
 * @property {string[]} outputs
 * @property {string[] | null} classes Their names. A lone output has its "no" and its "yes".
 * @property {string[]} axes The two plain inputs that say most about the target, if it has two.
 */

/**
 * @typedef {object} TrainingPanelState
 * @property {Record<string, boolean | undefined>} open Its sections, by title.
 * @property {number} brush The class that is being painted or drawn.
 * @property {boolean} erasing
 * @property {Point} lastPainted On the plot.
 */

const MAX_MAPPED_INPUTS = 20;

/** @extends {OpenSlice<TrainingPanelState>} */
export class TrainingPanel extends OpenSlice {
  /** @param {Services} app */
  constructor(app) {
    const { store, doc, client } = app;
    const initial = {
      open: { Mistakes: true },
      brush: 1,
      erasing: false,
      lastPainted: { x: 0, y: 0 },
    };
    super(store, initial, () => [doc.key]);

    /** @type {Query<Points>} */
    this.points = new Query(app, () => {
      const { network } = doc;
      if (!showsDataMap(app)) return null;
      // Not the weights, which change many times a second in a run.
      const depends = [network.inputs, wiringOf(network), network.data, network.cases];
      return { depends, ask: () => askAboutData(client, "points", network) };
    });
  }
}

/** @param {Workspace} app */
export function showsDataMap({ doc, shell }) {
  const { neurons } = doc.network;
  const inputs = plainInputsOf(doc.network);
  if (!shell.showsTab("train") || neurons.length === 0) return false;
  if (learnsFromTicks(doc.network)) return false;
  if (inputs.length > MAX_MAPPED_INPUTS || inputs.every((input) => input.shape)) return false;
  // Switches that are off the plane would put their cases on the wrong side of it.
  return inputs.length <= 2 || !inputs.every((input) => input.switch);
}
