// What the Check tab shows: how each case comes out, and the lessons of the course.

import { fetchExamples, isLesson } from "../../backend/examples.js";
import { Query } from "../../backend/queries.js";
import { markingOf } from "../../document/computation.js";
import { OpenSlice } from "../../state/store.js";

/** @import { Example } from "../../backend/examples.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {Record<string, number>} Outputs */
/**
 * @typedef {object} Outcome
 * @property {Outputs | Outputs[]} outputs Those of each tick, if the case has ticks.
 * @property {boolean | null} passes
 * @property {(boolean | null)[]} [ticks] Whether each passes.
 */

/**
 * @typedef {object} ExercisesState
 * @property {number} firstCase
 * @property {ReadonlyMap<number, number | null>} firstTicks Of the cases that the user has unfolded,
 *   or with null folded.
 */

export const CASES_SHOWN = 16;

/** @extends {OpenSlice<ExercisesState>} */
export class Exercises extends OpenSlice {
  #doc;

  /** @param {Services} app */
  constructor(app) {
    const { store, doc, shell, client } = app;
    super(store, { firstCase: 0, firstTicks: new Map() }, () => [doc.key]);
    this.#doc = doc;
    const isExercise = () => doc.network.task !== undefined;

    /** @type {Query<Outcome[]>} */
    this.results = new Query(app, () => {
      const { network } = doc;
      const shown = isExercise() || shell.showsTab("check") || shell.showsDialog("exercise");
      if (!shown || !network.cases?.length) return null;
      const ask = async () => (await client.ask("cases", {}, { about: network })).outcomes;
      return { depends: markingOf(network), ask };
    });

    const fetchLessons = async () => (await fetchExamples(client)).filter(isLesson);
    /** @type {Query<Example[]>} */
    this.lessons = new Query(
      app,
      () => isExercise() && { depends: [], ask: fetchLessons },
      () => [],
    );

    // An exercise opens on its cases.
    doc.onChange(({ replaced }) => replaced && isExercise() && shell.openTab("check"));
  }

  /** One for each case, if they are known yet. */
  get outcomes() {
    const count = this.#doc.network.cases?.length ?? 0;
    const found = this.results.state.value;
    if (count === 0) return [];
    return found?.length === count ? found : null;
  }

  /** The first that is listed, or null if the case is folded. @param {number} index */
  firstTickOf(index) {
    const chosen = this.state.firstTicks.get(index);
    if (chosen !== undefined) return chosen;
    return index === 0 ? 0 : null;
  }

  /** Turns the table to it. @param {number} index */
  showCase(index) {
    this.set({ firstCase: index - (index % CASES_SHOWN) });
    this.showTicks(index, 0);
  }

  /** @param {number} index @param {number | null} first */
  showTicks(index, first) {
    this.set({ firstTicks: new Map(this.state.firstTicks).set(index, first) });
  }

  /** Of the cases that have targets; null if there are none, or they have not been tried yet. */
  get score() {
    const marked = this.outcomes?.filter(({ passes }) => passes !== null) ?? [];
    const passed = marked.filter(({ passes }) => passes).length;
    return marked.length > 0 ? { passed, total: marked.length } : null;
  }

  get solved() {
    const { score } = this;
    const { neurons, budget = Infinity } = this.#doc.network;
    return score !== null && score.passed === score.total && neurons.length <= budget;
  }
}
