// One table behind the buttons, the menus, the shortcuts and the help.

import { EMPTY, nodesOf } from "./document/network.js";
import { downloadNetwork, openNetwork } from "./features/library/files.js";
import { placeNext } from "./gestures/placing.js";
import { beginWiring } from "./gestures/wiring.js";
import { hasCopied, pasteCopied } from "./state/clipboard.js";
import { selectedNeurons } from "./state/selectors.js";
import { byId } from "./ui/dom.js";

/** @import { Autosave } from "./backend/saver.js" */
/** @import { Trainer } from "./features/training/trainer.js" */
/** @import { Player } from "./playback/player.js" */
/** @import { Store } from "./state/store.js" */
/** @import { IconName } from "./ui/icon.js" */

import * as commands from "./state/commands.js";

/** @typedef {{store: Store, player: Player, autosave: Autosave, trainer: Trainer}} App */
/**
 * @typedef {object} Action
 * @property {string} label
 * @property {(app: App) => void} run
 * @property {(app: App) => boolean} [enabled]
 * @property {string[]} [keys] As `KeyboardEvent.key` names them; "Mod" is Ctrl or ⌘.
 * @property {boolean} [native] The browser handles the keys, and sends a clipboard event.
 * @property {IconName} [icon]
 * @property {string} [hint]
 */

/** @type {(count: number) => (app: App) => boolean} */
const nodesSelected =
  (count) =>
  ({ store }) =>
    store.state.selection.nodes.length >= count;
/** @type {(app: App) => boolean} */
const anySelected = (app) => nodesSelected(1)(app) || app.store.state.selection.wires.length > 0;
/** @type {(app: App) => boolean} */
const anyNodes = ({ store }) => store.state.network.positions.size > 0;
/** @type {(dialog: string) => Action["run"]} */
const show =
  (dialog) =>
  ({ store }) =>
    store.set({ dialog });
/** @type {(command: (store: Store) => unknown) => Action["run"]} */
const onStore =
  (command) =>
  ({ store }) =>
    void command(store);

/** @satisfies {Record<string, Action>} */
const BUILD = {
  addInput: {
    label: "Input",
    icon: "input",
    hint: "Add an input: click, or drag it onto the canvas",
    keys: ["i"],
    run: ({ store }) => placeNext(store, "input"),
  },
  addNeuron: {
    label: "Neuron",
    icon: "neuron",
    hint: "Add a neuron: click, or drag it onto the canvas",
    keys: ["n"],
    run: ({ store }) => placeNext(store, "neuron"),
  },
  addLayer: { label: "Layer", icon: "layer", hint: "Add a layer", keys: ["l"], run: show("layer") },
  addPicture: {
    label: "Picture",
    icon: "picture",
    hint: "Add a picture to draw on",
    keys: ["Shift+I"],
    run: show("picture"),
  },
  newLayered: {
    label: "Network",
    icon: "network",
    hint: "Make a whole network, such as 3-4-4-1",
    keys: ["Shift+N"],
    run: show("layered"),
  },
  wire: {
    label: "Wire to…",
    hint: "Wire the selection to the neurons that you choose next",
    keys: ["w"],
    enabled: nodesSelected(1),
    run: ({ store }) => beginWiring(store, store.state.selection.nodes),
  },
  connect: {
    label: "Connect fully",
    hint: "Wire each selected column to the next",
    keys: ["c"],
    enabled: nodesSelected(2),
    run: onStore(commands.connectColumns),
  },
  randomise: {
    label: "Randomise weights",
    hint: "Randomise the selection's weights, or all of them",
    keys: ["r"],
    enabled: ({ store }) => store.state.network.neurons.some((neuron) => neuron.weights.size > 0),
    run: onStore(commands.randomiseWeights),
  },
  openUp: {
    label: "Open up",
    hint: "Open up a neuron, beside a real one",
    keys: ["o"],
    enabled: ({ store }) => selectedNeurons(store.state).length === 1,
    run: show("anatomy"),
  },
};

/** @satisfies {Record<string, Action>} */
const EDIT = {
  undo: {
    label: "Undo",
    icon: "undo",
    keys: ["Mod+z"],
    enabled: ({ store }) => store.canUndo,
    run: ({ store }) => store.undo(),
  },
  redo: {
    label: "Redo",
    icon: "redo",
    keys: ["Mod+Shift+Z", "Mod+y"],
    enabled: ({ store }) => store.canRedo,
    run: ({ store }) => store.redo(),
  },
  cut: {
    label: "Cut",
    keys: ["Mod+x"],
    native: true,
    enabled: nodesSelected(1),
    // Unlike navigator.clipboard, this works over plain HTTP.
    run: () => document.execCommand("cut"),
  },
  copy: {
    label: "Copy",
    keys: ["Mod+c"],
    native: true,
    enabled: nodesSelected(1),
    run: () => document.execCommand("copy"),
  },
  paste: {
    label: "Paste",
    keys: ["Mod+v"],
    native: true,
    enabled: hasCopied,
    run: onStore(pasteCopied),
  },
  duplicate: {
    label: "Duplicate",
    keys: ["Mod+d"],
    enabled: nodesSelected(1),
    run: onStore(commands.duplicate),
  },
  delete: {
    label: "Delete",
    keys: ["Delete", "Backspace"],
    enabled: anySelected,
    run: onStore(commands.removeSelection),
  },
  selectAll: {
    label: "Select all",
    keys: ["Mod+a"],
    enabled: anyNodes,
    run: ({ store }) => store.select({ nodes: [...nodesOf(store.state.network).keys()] }),
  },
  rename: {
    label: "Rename",
    keys: ["F2"],
    enabled: ({ store }) => store.state.selection.nodes.length === 1,
    run: ({ store }) =>
      store.set({ inlineField: { kind: "label", id: store.state.selection.nodes[0] } }),
  },
  alignColumn: {
    label: "Align in a column",
    keys: ["v"],
    enabled: nodesSelected(2),
    run: ({ store }) => commands.alignSelection(store, "column"),
  },
  alignRow: {
    label: "Align in a row",
    keys: ["h"],
    enabled: nodesSelected(2),
    run: ({ store }) => commands.alignSelection(store, "row"),
  },
};

/** @satisfies {Record<string, Action>} */
const VIEW = {
  tidy: {
    label: "Tidy",
    hint: "Tidy the network into layers",
    keys: ["t"],
    enabled: anyNodes,
    run: onStore(commands.tidyUp),
  },
  find: { label: "Find a neuron…", keys: ["/", "Mod+f"], enabled: anyNodes, run: show("find") },
  fit: {
    label: "Fit",
    hint: "Fit the whole network in view",
    keys: ["f"],
    run: ({ store }) => store.set({ camera: null }),
  },
  zoomOut: {
    label: "Zoom out",
    icon: "minus",
    keys: ["-"],
    run: ({ store }) => commands.zoomBy(store, 1 / 1.25),
  },
  zoomIn: {
    label: "Zoom in",
    icon: "plus",
    keys: ["+", "="],
    run: ({ store }) => commands.zoomBy(store, 1.25),
  },
  present: {
    label: "Present",
    hint: "Present, or stop presenting",
    keys: ["Shift+P"],
    run: onStore(commands.togglePresenting),
  },
  actualSize: { label: "Zoom to 100%", keys: ["Mod+0"], run: onStore(commands.zoomToActualSize) },
};

/** @satisfies {Record<string, Action>} */
const PLAY = {
  play: { label: "Play or pause", keys: ["p", " "], run: ({ player }) => player.toggle() },
  stepForward: {
    label: "Step forward",
    keys: ["ArrowRight", "PageDown"],
    run: ({ player }) => player.stepForward(),
  },
  stepBack: {
    label: "Step back",
    keys: ["ArrowLeft", "PageUp"],
    run: ({ player }) => player.stepBack(),
  },
  toStart: { label: "Go to the inputs", keys: ["Home"], run: ({ player }) => player.jumpTo(0) },
  toEnd: { label: "Go to the end", keys: ["End"], run: ({ player }) => player.jumpTo(Infinity) },
};

/** @satisfies {Record<string, Action>} */
const FILE = {
  newEmpty: {
    label: "New",
    hint: "Start from an empty canvas",
    keys: ["Shift+E"],
    run: ({ store }) => openNetwork(store, { ...EMPTY }),
  },
  examples: { label: "Examples", keys: ["e"], run: show("examples") },
  open: {
    label: "Open a file…",
    keys: ["Mod+o"],
    run: () => byId("file-picker", HTMLInputElement).click(),
  },
  download: {
    label: "Download JSON",
    keys: ["Mod+s"],
    run: ({ store }) => downloadNetwork(store.state.file),
  },
  export: { label: "Export as ONNX or Python…", keys: ["x"], run: show("export") },
  library: { label: "My networks", keys: ["m"], run: show("library") },
  share: {
    label: "Share",
    hint: "Share a link, a page or a figure",
    keys: ["s"],
    run: ({ store, player, trainer }) => {
      player.pause();
      trainer.pause();
      store.set({ dialog: "share", silenced: null });
    },
  },
  help: { label: "Help and shortcuts", icon: "help", keys: ["?"], run: show("help") },
};

/** @type {Record<string, Record<string, Action>>} */
export const ACTION_GROUPS = { Build: BUILD, Edit: EDIT, Play: PLAY, View: VIEW, File: FILE };

const ALL = { ...BUILD, ...EDIT, ...PLAY, ...VIEW, ...FILE };

/** @typedef {keyof typeof ALL} ActionName */

/** @type {Record<ActionName, Action>} */
export const ACTIONS = ALL;

/** @param {App} app @param {Action} action */
export function isEnabled(app, action) {
  const edits =
    action === VIEW.tidy || [BUILD, EDIT].some((group) => Object.values(group).includes(action));
  return (app.store.state.mode === "edit" || !edits) && (action.enabled?.(app) ?? true);
}
