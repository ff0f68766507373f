// What a user may do next in the random walk. Each step works the editor's real controls and
// actions, and gives a test of which facts of the document it was allowed to change.

import assert from "node:assert/strict";

import { openExample } from "../../static/js/backend/examples.js";
import { sourceOf } from "../../static/js/document/delays.js";
import { connect, flipSwitch } from "../../static/js/document/edits.js";
import { toJson } from "../../static/js/document/file.js";
import { labelOf, nodesOf, weightOf } from "../../static/js/document/network.js";
import { bringIn } from "../../static/js/features/decks/commands.js";
import { openSaved } from "../../static/js/features/library/requests.js";
import { openLink } from "../../static/js/features/sharing/links.js";
import { editOf, pressCell } from "../../static/js/features/ticks/cells.js";
import { pasteTicks } from "../../static/js/features/ticks/pasting.js";
import { layeredNetwork } from "../../static/js/layout/build.js";
import { nudge, openLayered, shift } from "../../static/js/state/commands.js";
import { click, control, controls, startTyping } from "./screen.js";
import { leaksIn, openExamples, openTable, shareEverything } from "./secrets.js";

/** A fact is a kind and the ids that it is about, such as ["weight", from, to]. */
const only =
  (...kinds) =>
  ([kind]) =>
    kinds.includes(kind);
const about =
  (ids, ...kinds) =>
  ([kind, ...own]) =>
    (kinds.length === 0 || kinds.includes(kind)) && own.some((id) => ids.includes(id));
const either =
  (...tests) =>
  (fact) =>
    tests.some((test) => test(fact));
const NOTHING = () => false;

const idsOf = ({ doc }) => [...nodesOf(doc.network).keys()];
const wiresOf = ({ doc }) =>
  doc.network.neurons.flatMap(({ id: to, weights }) =>
    [...weights.keys()].map((from) => ({ from, to })),
  );
const isWire =
  (wires) =>
  ([kind, from, to]) =>
    kind === "weight" && wires.some((wire) => sourceOf(wire.from) === from && wire.to === to);
/** A switch becomes a number if it is set to one. */
const SETTING_INPUTS = only("value", "switch", "ticks");

/** Presses a button of the table of actions, if it is enabled. */
function act(tab, name) {
  const { enabled, run } = tab.actions[name];
  if (enabled?.(tab) !== false) run(tab);
}

/** Presses one of the controls of some name in a tab of the panel, if there is one. */
async function use({ world, tab, pick }, panel, name) {
  if (panel) tab.shell.openTab(panel);
  await world.clock.advance(world.server === "slow" ? 2000 : 60);
  const found = pick(controls(tab, name));
  if (found) click(found);
  await world.idle();
}

function selectSome({ tab, pick }, ids = idsOf(tab)) {
  const nodes = [...new Set([pick(ids), pick(ids)])].filter(Boolean);
  tab.selection.select({ nodes });
  return nodes;
}

/** Whatever happens between the typing and its commit, the text lands where it was typed. */
async function typeSlowly({ world, tab, pick, random }, label, text) {
  tab.shell.openTab("inspect");
  const field = pick(controls(tab, label).filter(({ props }) => props.onblur));
  if (!field) return false;
  const leave = startTyping(field, text);
  if (random() < 0.5) act(tab, "stepBack");
  await world.clock.advance(random() * 1500);
  if (tab.fields.state.pending?.text !== tab.fields.state.pending?.target.original) {
    assert.notEqual(tab.saver.state.status, "saved", "with text that is not committed");
  }
  leave();
  return true;
}

/** For a step that adds nodes, and may change nothing about the others. */
function additions(tab) {
  const old = idsOf(tab);
  return ([kind, ...ids]) => kind === "outputs" || ids.some((id) => !old.includes(id));
}

export const EDITS = {
  async typeWeights(user) {
    const { tab, pick, number } = user;
    const wires = [pick(wiresOf(tab))].filter(Boolean);
    const [weight, locked] = [number(), tab.doc.file.task !== undefined];
    tab.selection.select({ wires });
    if (wires.length > 0 && (await typeSlowly(user, "Weight", String(weight))) && !locked) {
      assert.equal(weightOf(tab.doc.network, wires[0]), weight);
    }
    return isWire(wires);
  },
  stepWeights({ tab, pick }) {
    const all = wiresOf(tab);
    const wires = [...new Set([pick(all), pick(all)])].filter(Boolean);
    const before = wires.map((wire) => weightOf(tab.doc.network, wire));
    tab.selection.select({ wires });
    const done = nudge(tab, 1, { shiftKey: false, altKey: false });
    tab.doc.finishGesture();
    const steps = wires.map((wire, at) => weightOf(tab.doc.network, wire) - before[at]);
    assert.ok(!done || steps.every((step) => step > 0 && step < 1.01), `steps of ${steps}`);
    return isWire(wires);
  },
  async typeBias(user) {
    const neurons = user.tab.doc.network.neurons.map(({ id }) => id);
    const ids = selectSome(user, neurons);
    if (ids.length > 0) await typeSlowly(user, /^(Bias|Threshold)$/, String(user.number()));
    return about(ids, "bias", "threshold");
  },
  async typeLabel(user) {
    const ids = selectSome(user).slice(0, 1);
    user.tab.selection.select({ nodes: ids });
    await typeSlowly(user, "Label", `L${user.number()}`);
    return about(ids, "label");
  },
  async typeNotes(user) {
    user.tab.selection.clear();
    await typeSlowly(user, "Notes", `A note, ${user.number()}`);
    return only("notes");
  },
  async typeName(user) {
    await typeSlowly(user, "Network name", `Network ${user.number()}`);
    return only("name");
  },
  async typeValue(user) {
    const { tab, pick, number } = user;
    const input = pick(tab.doc.network.inputs);
    if (!input) return NOTHING;
    tab.selection.select({ nodes: [input.id] });
    if (input.switch) tab.doc.edit((old) => flipSwitch(old, input.id));
    else await typeSlowly(user, "Value", String(number()));
    return about([input.id], "value");
  },
  async editTick(user) {
    const { tab, pick, number } = user;
    const { inputs, sequence } = tab.doc.network;
    const [input, tick] = [pick(inputs), pick([...(sequence ?? []).keys()])];
    if (!input || tick === undefined) return NOTHING;
    pressCell(tab, input, tick);
    if (editOf(tab, input, tick) === "type") await typeSlowly(user, / at tick /, String(number()));
    tab.strip.set({ editing: null });
    return ([kind, id, at]) => kind === "value" && id === input.id && at === tick;
  },
  async changeTicks(user) {
    await use(user, "inspect", user.pick([/^Remove tick/, "Add a tick"]));
    return only("value", "ticks");
  },
  pasteTicks({ tab, pick, number }) {
    const { inputs, sequence } = tab.doc.network;
    const id = pick(inputs)?.id;
    if (sequence)
      pasteTicks(tab, [number(), number(), number()].join(" "), {
        id,
        tick: pick([0, sequence.length - 1]),
      });
    return either(about([id], "value", "switch"), only("ticks"));
  },
  async moveInTime({ world, tab, pick }) {
    act(tab, pick(["previousTick", "nextTick", "stepForward", "stepBack", "toStart", "play"]));
    await world.clock.advance(1500);
    return NOTHING;
  },
  findAndDelete({ tab, pick }) {
    const node = pick([...nodesOf(tab.doc.network).values()]);
    if (!node) return NOTHING;
    act(tab, "find");
    startTyping(control(tab, "Name"), node.id);
    const namesakes = [...nodesOf(tab.doc.network).values()].filter(
      (other) => labelOf(other) === labelOf(node),
    );
    click(control(tab, labelOf(node)));
    const [found] = tab.selection.parts.nodes;
    assert.ok(namesakes.some(({ id }) => id === found));
    act(tab, "delete");
    return either(about([found]), only("outputs"));
  },
  addNode({ tab, pick }) {
    const allowed = additions(tab);
    act(tab, pick(["addInput", "addNeuron"]));
    return allowed;
  },
  duplicate(user) {
    const allowed = additions(user.tab);
    selectSome(user);
    act(user.tab, "duplicate");
    return allowed;
  },
  wire({ tab, pick }) {
    const [from, to] = [pick(idsOf(tab)), pick(tab.doc.network.neurons)?.id];
    if (to) tab.doc.edit((old) => connect(old, [from], [to]));
    return isWire([{ from, to }]);
  },
  loop({ tab, pick }) {
    const id = pick(tab.doc.network.neurons)?.id;
    if (id) tab.doc.edit((old) => connect(old, [id], [id]));
    return isWire([{ from: id, to: id }]);
  },
  cut(user) {
    const ids = selectSome(user);
    if (ids.length > 0) user.send(user.tab.clipboard.cut() + user.tab.clipboard.surroundingsText());
    return either(about(ids), only("outputs"));
  },
  copy(user) {
    if (selectSome(user).length > 0) user.send(user.tab.clipboard.copy());
    return NOTHING;
  },
  paste({ tab }) {
    const allowed = additions(tab);
    act(tab, "paste");
    return allowed;
  },
  move(user) {
    const ids = selectSome(user);
    shift(user.tab, { x: 10, y: -20 });
    user.tab.doc.finishGesture();
    return about(ids, "x", "y");
  },
  tidy({ tab }) {
    act(tab, "tidy");
    return only("x", "y");
  },
  async tryCase(user) {
    await use(user, "check", /^Try /);
    return SETTING_INPUTS;
  },
  async addCase(user) {
    const count = user.tab.doc.network.cases?.length ?? 0;
    await use(user, "check", "Add the current inputs");
    return ([kind, index]) => kind === "case" && index === count;
  },
  async addExample(user) {
    await use(user, "train", "Add the current inputs");
    return only("data");
  },
  async showMistake(user) {
    await use(user, "train", /^Play /);
    return SETTING_INPUTS;
  },
  async train(user) {
    await use(user, "train", user.pick(["One example", "One epoch"]));
    await user.world.clock.advance(200);
    user.tab.trainer.pause();
    return either(SETTING_INPUTS, only("weight", "bias", "threshold", "outputs"));
  },
  async changeTrainingView(user) {
    await use(user, "train", user.pick(["Forward pass", "Back to training", "Hidden", "Inputs"]));
    user.tab.player.jumpTo(Infinity);
    return NOTHING;
  },
  async backToStart(user) {
    await use(user, "train", "Back to the starting weights");
    return only("weight", "bias", "threshold");
  },
  async share({ world, tab, random }) {
    if (world.server !== "up") return NOTHING;
    // Requests that were hanging must first run out of time.
    if (tab.client.deadlines.state.slow > 0 || tab.tracer.state.stale) return NOTHING;
    const shared = await shareEverything(world, tab, { page: random() < 0.2 });
    assert.deepEqual(leaksIn(shared), []);
    return NOTHING;
  },
};

export const PAGING = {
  addView: ({ tab }) => act(tab, "addView"),
  arrange: ({ tab, pick }) =>
    act(
      tab,
      pick(["addTextPage", "duplicatePage", "movePageEarlier", "movePageLater", "deletePage"]),
    ),
  turn: ({ tab, pick }) => act(tab, pick(["pageBefore", "pageAfter"])),
  keepView: ({ tab }) => act(tab, "keepView"),
  typeText: (user) => typeSlowly(user, "Page text", `Some $x_${user.number()}$`),
  bringIn: ({ tab, pick }) =>
    bringIn(tab, () => tab.client.ask("example", { name: pick(["and", "latch", "lesson-3"]) })),
};

export const OPENINGS = {
  openTable: ({ world, tab }) => openTable(world, tab),
  openExamples: ({ tab }) => openExamples(tab),
  openGallery: ({ tab, pick }) => openExample(tab, pick(["xor", "decision", "lesson-3"])),
  openLoop: ({ tab, pick }) => openExample(tab, pick(["latch", "blinker", "serial-adder", "echo"])),
  unroll: ({ tab }) => controls(tab, "Unroll").map((button) => click(button))[0],
  openSmall: ({ tab }) => openLayered(tab, [2, 2, 1], ["sigmoid"]),
  async openLargeLink({ world, tab, random }) {
    const network = toJson(layeredNetwork([45, 45], ["sigmoid"], random));
    await openLink(tab, (await world.ask("make_link", { network })).fragment);
  },
  openEmpty: ({ tab }) => act(tab, "newEmpty"),
  async openSaved({ world, tab, pick }) {
    const entry = pick((await world.ask("search_networks")).networks);
    if (entry) await openSaved(tab, entry.id);
  },
};

async function inLibrary(user, shelf, ...names) {
  const { world, tab } = user;
  act(tab, "library");
  await use(user, null, shelf);
  for (const name of names) await use(user, null, name);
  const [field] = controls(tab, "New name");
  if (field) startTyping(field, `Renamed ${user.number()}`)();
  await world.idle();
  tab.shell.closeDialog();
}

export const FILING = {
  rename: (user) => inLibrary(user, "Networks", /^Rename: /),
  duplicateSaved: (user) => inLibrary(user, "Networks", /^Duplicate: /),
  delete: (user) => inLibrary(user, "Networks", /^Delete: /),
  restore: (user) => inLibrary(user, "Deleted", /^Restore: /),
  purge: (user) => inLibrary(user, "Deleted", /^Delete for good/, /^Yes, for good/),
  goBack: (user) => inLibrary(user, "Networks", /^History: /, /^Go back/),
  putBack: (user) => use(user, null, "Put it back"),
};
