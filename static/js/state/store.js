// Everything that the page shows, and the undo history of the part that is the document.

import { enforceTerms } from "../document/exercise.js";
import { EMPTY, Refusal, nodesOf, weightOf } from "../document/network.js";
import { wiringOf } from "../document/wiring.js";
import { withPositions } from "../layout/tidy.js";
import { cameraOf } from "./selectors.js";

/** @import { Network, Point, Wire } from "../document/network.js" */
/** @import { Trace } from "../document/trace.js" */
/** @import { Camera, Viewport } from "../layout/camera.js" */
/** @import { Box } from "../layout/geometry.js" */

/** @typedef {{nodes: string[], wires: Wire[]}} Selection */
/** @typedef {"inspect" | "explore" | "check" | "train"} Tab */
/** @typedef {{sum: number, fires: boolean}} Prediction */
/** @typedef {{model: File, reason: string}} Incomplete A model that waits for its weights. */
/**
 * One training example, as it is played.
 * @typedef {object} TrainingStep
 * @property {string} name
 * @property {"mistakes" | "cross-entropy" | "squared error"} loss
 * @property {number} rate
 * @property {ReadonlyMap<string, number>} targets
 * @property {ReadonlyMap<string, number>} deltas d loss / d z
 * @property {ReadonlyMap<string, number>} outputGradients d loss / d output
 * @property {Network["neurons"]} before
 * @property {Network["neurons"]} after
 */
/** @typedef {"layer" | "neuron" | "term"} Grain */
/**
 * A step is held by its key, so that an edit keeps it; by its index if the edit removes it.
 * @typedef {{key: string, index: number, progress: number}} Playhead
 */
/**
 * Wires that are being drawn from `anchors`, or into them if `backward`.
 * @typedef {object} WireDraft
 * @property {string[]} anchors
 * @property {boolean} backward
 * @property {boolean} held False while it waits for a click on the other end.
 * @property {Point | null} point
 * @property {string | null} target
 * @property {string | null} refusal
 */
/**
 * @typedef {({kind: "weight", wire: Wire} | {kind: "value" | "label" | "bias", id: string})
 *   & {typed?: string}} InlineField `typed` is the key that opened it.
 */
/** @typedef {{text: string, isError?: boolean}} Notice */

/**
 * @typedef {object} State
 * @property {Network} file The document as it would be saved.
 * @property {Network} network The same, with a position for every node.
 * @property {symbol} documentKey Changes whenever another network takes the canvas.
 * @property {string | null} listedAs Its id in My networks, once it has joined them.
 * @property {{status: "untouched" | "saving" | "saved", trouble: string | null}} saving
 * @property {"edit" | "present" | "read"} mode "read" is the page that plays by itself.
 * @property {Selection} selection
 * @property {Trace | null} trace
 * @property {boolean} stale Whether a newer trace is on its way.
 * @property {string | null} problem Why there is no trace.
 * @property {Playhead | null} playhead Null on the finished pass.
 * @property {boolean} playing
 * @property {boolean} predicting Whether stepping asks before each neuron answers.
 * @property {{key: string, answer?: Prediction} | null} quiz The step that is asked about.
 * @property {Selection | null} silenced
 * @property {TrainingStep | null} trainingStep
 * @property {{name: string, progress: number, stored?: string} | null} upload A data file.
 * @property {Grain} grain
 * @property {number} speed
 * @property {Camera | null} camera Null fits the network, whatever its size and the window's.
 * @property {Viewport} viewport
 * @property {Wire | null} highlight The term under the pointer or the focus.
 * @property {WireDraft | null} wireDraft
 * @property {{kind: "input" | "neuron", point: Point} | null} ghost Dragged from the palette.
 * @property {Box | null} marquee
 * @property {Partial<Point>} guides
 * @property {InlineField | null} inlineField
 * @property {boolean} sheetOpen Whether the side panel is pulled up, on a narrow screen.
 * @property {Tab} tab
 * @property {string | null} dialog
 * @property {number} showings How many times a dialog has been opened.
 * @property {Incomplete | null} incomplete
 * @property {Notice | null} notice
 */

/** @typedef {Pick<State, "file" | "documentKey" | "selection">} Snapshot */

/** @type {Selection} */
export const NOTHING = { nodes: [], wires: [] };

const MAX_UNDOS = 1000;
const NOTICE_GRACE = 600;

/** An exercise opens on its task. @param {Network} file @returns {{tab?: Tab}} */
function tabFor({ task }) {
  return task === undefined ? {} : { tab: "check" };
}

/** Nobody steps through a large network a neuron at a time. @param {Network} network @param {State} state */
function grainFor(network, { network: before, grain }) {
  const [large, wasLarge] = [network, before].map(({ neurons }) => neurons.length > 24);
  return { grain: /** @type {Grain} */ (large === wasLarge ? grain : large ? "layer" : "neuron") };
}

export class Store {
  /** @type {State} */
  state = {
    file: EMPTY,
    network: EMPTY,
    documentKey: Symbol(),
    listedAs: null,
    saving: { status: "untouched", trouble: null },
    mode: "edit",
    selection: NOTHING,
    trace: null,
    stale: true,
    problem: null,
    playhead: null,
    playing: false,
    predicting: false,
    quiz: null,
    silenced: null,
    trainingStep: null,
    upload: null,
    grain: "neuron",
    speed: 1,
    camera: null,
    viewport: {
      left: 0,
      top: 0,
      width: 0,
      height: 0,
      clear: { left: 0, top: 0, right: 1, bottom: 1 },
    },
    highlight: null,
    wireDraft: null,
    ghost: null,
    marquee: null,
    guides: {},
    inlineField: null,
    sheetOpen: false,
    tab: "inspect",
    dialog: null,
    showings: 0,
    incomplete: null,
    notice: null,
  };

  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  /** Where a gesture that is still going on began. @type {Snapshot | null} */
  #beforeGesture = null;
  /** The training run that made the latest change, if one did. @type {symbol | undefined} */
  #run;
  #noticeTime = 0;
  /** @type {((state: State, before: State) => void)[]} */
  #listeners = [];

  /** @param {(state: State, before: State) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const before = this.state;
    const state = { ...before, ...changes };
    this.state = state;
    if (changes.notice) this.#noticeTime = performance.now();
    for (const listener of this.#listeners) listener(state, before);
  }

  /** @param {Partial<Selection>} selection */
  select(selection) {
    this.set({ selection: { ...NOTHING, ...selection } });
  }

  /** Runs something that may be refused, and tells the user if it is. @param {() => void} act */
  attempt(act) {
    try {
      act();
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  /** The same, for something that takes time. @param {() => Promise<unknown>} act */
  attemptLater(act) {
    act().catch((error) => this.report(error));
  }

  /** @param {unknown} error Anything but a Refusal is a bug, and is thrown on. */
  report(error) {
    if (!(error instanceof Refusal)) throw error;
    this.set({ notice: { text: error.message, isError: true } });
  }

  /** One entry in the history. @param {(network: Network) => Network} change */
  edit(change) {
    this.finishGesture();
    const done = this.adjust(change);
    this.finishGesture();
    return done;
  }

  /**
   * Part of a gesture, such as a drag. All parts up to `finishGesture` are one entry.
   * @param {(network: Network) => Network} change
   * @param {symbol} [run] Parts of one training run are one entry, even across a pan or a pinch.
   */
  adjust(change, run) {
    if (this.#beforeGesture && run !== this.#run) this.finishGesture();
    return this.attempt(() => {
      const file = change(this.state.network);
      if (file === this.state.network) return;
      enforceTerms(this.state.network, file);
      const resumes = run !== undefined && run === this.#run;
      this.#beforeGesture ??= (resumes && this.#past.pop()) || this.#snapshot();
      this.#run = run;
      this.#show({ ...this.#snapshot(), file });
    });
  }

  finishGesture() {
    if (!this.#beforeGesture) return;
    this.#past = [...this.#past.slice(1 - MAX_UNDOS), this.#beforeGesture];
    this.#future = [];
    this.#beforeGesture = null;
    this.set({});
  }

  cancelGesture() {
    if (this.#run) return;
    const before = this.#beforeGesture;
    this.#beforeGesture = null;
    if (before) this.#show(before);
  }

  /** Puts another network on the canvas. Undo brings the old one back. @param {Network} file */
  open(file, documentKey = Symbol()) {
    this.finishGesture();
    this.#run = undefined;
    if (this.state.file !== EMPTY) this.#beforeGesture = this.#snapshot();
    this.#show({ file, documentKey, selection: NOTHING });
    this.finishGesture();
  }

  get inGesture() {
    return this.#beforeGesture !== null;
  }

  get canUndo() {
    return this.#past.length > 0 || this.#beforeGesture !== null;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.finishGesture();
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.finishGesture();
    this.#travel(this.#future, this.#past);
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  #travel(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    this.#run = undefined;
    to.push(this.#snapshot());
    this.#show(snapshot);
  }

  /** @returns {Snapshot} */
  #snapshot() {
    const { file, documentKey, selection } = this.state;
    return { file, documentKey, selection };
  }

  /** @param {Snapshot} snapshot */
  #show({ file, documentKey, selection }) {
    const network = withPositions(file);
    const nodes = nodesOf(network);
    const kept = {
      nodes: selection.nodes.filter((id) => nodes.has(id)),
      wires: selection.wires.filter((wire) => weightOf(network, wire) !== undefined),
    };
    const whole =
      kept.nodes.length === selection.nodes.length && kept.wires.length === selection.wires.length;
    const afresh = {
      trace: null,
      playhead: null,
      playing: false,
      camera: null,
      highlight: null,
      quiz: null,
      ...grainFor(network, this.state),
      ...tabFor(file),
    };
    // An edit must not move the canvas under the pointer, so it ends the automatic fit.
    const before = this.state.network;
    const sameShape =
      network.positions === before.positions && wiringOf(network) === wiringOf(before);
    const camera = sameShape ? this.state.camera : cameraOf(this.state);
    this.set({
      file,
      network,
      documentKey,
      selection: whole ? selection : kept,
      wireDraft: null,
      trainingStep:
        network.neurons === before.neurons &&
        network.values === before.values &&
        network.data === before.data &&
        network.inputs === before.inputs
          ? this.state.trainingStep
          : null,
      silenced:
        network.neurons === before.neurons && network.inputs === before.inputs
          ? this.state.silenced
          : null,
      // The click that leaves a field must not also wipe out the reason it was refused.
      ...(performance.now() - this.#noticeTime > NOTICE_GRACE && { notice: null }),
      ...(documentKey === this.state.documentKey ? { camera } : afresh),
    });
  }
}
