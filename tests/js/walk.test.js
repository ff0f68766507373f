// A seeded random walk over the editor, on the real service, with reloads, a second tab and a server
// that goes away. WALK_SEEDS=1-500 walks further, and WALK_SEEDS=17 repeats one walk.

import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";

import { isRecurrent } from "../../static/js/document/delays.js";
import { wholeFromJson, wholeToJson, writeWhole } from "../../static/js/document/deck-file.js";
import { changeNetworks } from "../../static/js/document/deck.js";
import { toJson } from "../../static/js/document/file.js";
import { downloadNetwork } from "../../static/js/features/sharing/downloads.js";
import { withPositions } from "../../static/js/layout/tidy.js";
import { seeded } from "./networks.js";
import { SECRET, linkText } from "./secrets.js";
import { World } from "./service.js";
import { EDITS, FILING, OPENINGS, PAGING } from "./walk-steps.js";

const STEPS = 60;
const [FIRST, LAST = FIRST] = (process.env.WALK_SEEDS ?? "1-10").split("-").map(Number);
/** Longer than any request may take, with its retry. */
const LONG_ENOUGH = 700_000;
/** For a few slow requests in a row. */
const CATCHING_UP = 10_000;

/** Every fact of a document, under a key that says what it is about. */
function factsOf(network) {
  const {
    inputs,
    neurons,
    cases = [],
    name,
    notes,
    task,
    data,
    outputs,
    sequence,
  } = toJson(network);
  const facts = new Map();
  const note = (key, value) =>
    value === undefined || facts.set(JSON.stringify(key), JSON.stringify(value));
  Object.entries({ name, notes, task, data, outputs }).forEach(([key, value]) =>
    note([key], value),
  );
  for (const { id, weights = {}, delayed = {}, ...fields } of [...inputs, ...neurons]) {
    note(["node", id], true);
    for (const [field, value] of Object.entries(fields)) note([field, id], value);
    for (const [from, weight] of Object.entries(weights)) note(["weight", from, id], weight);
    for (const [from, weight] of Object.entries(delayed))
      note(["weight", from, id, "delayed"], weight);
  }
  note(["ticks"], sequence?.length);
  sequence?.forEach((values, tick) => {
    for (const [id, value] of Object.entries(values)) note(["value", id, tick], value || undefined);
  });
  cases.forEach((one, index) => {
    note(["case", index], one.name ?? "");
    (one.ticks ?? [one]).forEach(({ inputs: given, expect }, tick) => {
      for (const [id, value] of Object.entries({ ...given, ...expect })) {
        note(["case", index, id, tick], value);
      }
    });
  });
  return facts;
}

function changesBetween(before, after) {
  const [was, is] = [before, after].map(factsOf);
  const keys = [...new Set([...was.keys(), ...is.keys()])];
  return keys.filter((key) => was.get(key) !== is.get(key)).map((key) => JSON.parse(key));
}

const textOf = (whole) => writeWhole(changeNetworks(whole, withPositions));

class Walk {
  world = new World();
  log = [];
  /** Of each tab, the documents that Undo and Redo must bring back, as far as they are known. */
  #histories = new Map();
  /** Documents that were unsaved in a tab that has gone, which had promised to keep them. */
  #owed = [];

  constructor(seed) {
    this.random = seeded(seed * 7919);
    for (let warmUp = 0; warmUp < 5; warmUp += 1) this.random();
  }

  pick = (items) => items[Math.floor(this.random() * items.length)];
  number = () => Math.round(this.random() * 400 - 200) / 100 + 0;
  send = (text) => assert.doesNotMatch(text, SECRET, "a private value has left");

  async run() {
    this.tab = await this.world.open();
    await this.#open(this.pick(["openTable", "openExamples", "openSmall", "openLoop"]));
    if (this.random() < 0.4) await this.#page("addView");
    const kinds = [
      [20, () => this.#edit(this.pick(Object.keys(EDITS)))],
      [5, () => this.#page(this.pick(Object.keys(PAGING)))],
      [3, () => this.#moveByClipboard()],
      [4, () => this.#travel("undo")],
      [2, () => this.#travel("redo")],
      [2, () => this.#open(this.pick(Object.keys(OPENINGS)))],
      [4, () => this.#file(this.pick(Object.keys(FILING)))],
      [2, () => this.#fileAndReturn()],
      [2, () => this.#reload()],
      [3, () => this.#changeTab()],
      [3, () => this.#changeServer()],
      [1, () => this.#powerCut()],
    ].flatMap(([share, step]) => Array(share).fill(step));
    for (let count = 0; count < STEPS; count += 1) {
      await this.pick(kinds)();
      await this.world.clock.advance(this.pick([0, 0, 100, 2500]));
      await this.#checkSaved();
      await this.#checkPrivate();
      await this.#checkTrace();
    }
    await this.#finish();
  }

  get #history() {
    if (!this.#histories.has(this.tab)) this.#forgetHistory();
    return this.#histories.get(this.tab);
  }

  #forgetHistory() {
    this.#histories.set(this.tab, { past: [], future: [] });
  }

  #remember(before) {
    this.#history.past.push(before);
    this.#history.future.length = 0;
  }

  async #edit(name) {
    this.log.push(name);
    const { doc } = this.tab;
    const { network: before, file, whole, canRedo } = doc.state;
    const allowed = await EDITS[name](this);
    await this.world.idle();
    // The sequence comes with the first delayed wire, and goes with the last.
    const retimed = isRecurrent(before) !== isRecurrent(doc.network);
    const stray = changesBetween(before, doc.network).filter(
      (fact) => !allowed(fact) && !(retimed && ["ticks", "value"].includes(fact[0])),
    );
    assert.deepEqual(stray, [], "more changed than the target");
    if (doc.file === file) return assert.equal(doc.state.canRedo, canRedo);
    if (name !== "train") assert.notEqual(textOf(doc.network), textOf(before), "an empty undo");
    this.#remember(whole);
  }

  /** Work on a deck's pages leaves the networks of the others as they were. */
  async #page(name) {
    this.log.push(name);
    const { doc } = this.tab;
    const { whole, deck, page } = doc;
    await this.#waitFor(PAGING[name](this));
    for (const { id, network } of deck?.pages.filter((one) => one !== page) ?? []) {
      assert.equal(doc.deck.pages.find((one) => one.id === id).network, network);
    }
    if (doc.whole !== whole) this.#remember(whole);
  }

  /** Whatever is done between a cut and its paste, the nodes return as they were. */
  async #moveByClipboard() {
    const { doc } = this.tab;
    const before = doc.network;
    await this.#edit("cut");
    const cut = [...before.positions.keys()].filter((id) => !doc.network.positions.has(id));
    await this.#edit(this.pick(["addNode", "tryCase", "typeName"]));
    await this.#edit("paste");
    // An exercise's budget may have been spent meanwhile.
    if (before.task !== undefined) return;
    const lost = changesBetween(before, doc.network).filter(
      ([kind, ...ids]) => !["x", "y", "value"].includes(kind) && ids.some((id) => cut.includes(id)),
    );
    assert.deepEqual(lost, [], "a cut and paste changed the nodes");
  }

  async #travel(direction) {
    this.log.push(direction);
    const { past, future } = this.#history;
    const [from, to] = direction === "undo" ? [past, future] : [future, past];
    const { doc } = this.tab;
    const [before, expected] = [doc.whole, from.pop()];
    const possible = doc.state[direction === "undo" ? "canUndo" : "canRedo"];
    doc[direction]();
    if (expected) assert.equal(textOf(doc.whole), textOf(expected), `${direction} is not exact`);
    if (possible) to.push(before);
  }

  async #open(name) {
    this.log.push(name);
    const { key, network, whole } = this.tab.doc.state;
    await this.#waitFor(OPENINGS[name](this));
    if (this.tab.doc.key !== key && (whole.pages || network.positions.size > 0))
      this.#remember(whole);
    else if (this.tab.doc.key !== key) this.#forgetHistory();
  }

  async #file(name) {
    this.log.push(name);
    const { whole } = this.tab.doc;
    await FILING[name](this);
    if (this.world.server === "slow") await this.world.clock.advance(CATCHING_UP);
    if (name === "purge") this.#owed = [];
    // Renaming also reaches the versions that Undo holds.
    if (name === "rename" || this.tab.doc.whole !== whole) this.#forgetHistory();
  }

  /** Undo brings back a network that may have been changed in the list since it left the canvas. */
  async #fileAndReturn() {
    await this.#open("openEmpty");
    await this.#file(this.pick(["rename", "delete"]));
    await this.#travel("undo");
  }

  /** On a server that hangs, that takes until the request runs out of time. */
  async #waitFor(work) {
    let done = false;
    void Promise.allSettled([work]).then(() => (done = true));
    await this.world.idle();
    while (!done) await this.world.clock.advance(2000);
    await work;
  }

  async #reload() {
    const { world, tab } = this;
    if (world.server !== "up") return;
    this.log.push("reload");
    const { status } = tab.saver.state;
    // The reload also sends these, and one may be a later version of this tab's network.
    const othersWait = world.storage.length + world.largeStorage.items.size > 0;
    const shown = textOf(tab.doc.whole);
    this.#owed.push(...tab.saver.unsaved);
    this.tab = await world.reload(tab);
    // A tab that opened on whatever was latest has no network of its own until it is edited.
    const hasOwn = Object.keys(tab.saver.state.place ?? {}).length > 0;
    if (hasOwn && !othersWait && ["saved", "untouched"].includes(status)) {
      assert.equal(textOf(this.tab.doc.whole), shown, "a reload brought back another network");
    }
    await this.#checkOwed();
  }

  async #changeTab() {
    const { world, tab } = this;
    const other = [...world.tabs].find((one) => one !== tab);
    if (!other) {
      if (world.server !== "up") return;
      this.log.push("second tab");
      this.tab = await world.open();
      return this.#checkOwed();
    }
    const killed = this.random() < 0.3;
    this.log.push(killed ? "kill the tab" : "other tab");
    if (killed) this.#kill(tab);
    this.tab = other;
  }

  #kill(tab) {
    if (tab.saver.state.kept) this.#owed.push(...tab.saver.unsaved);
    this.world.kill(tab);
  }

  /** The server goes, work goes on for a moment, and then the browser goes too. */
  async #powerCut() {
    const { world } = this;
    if (world.server !== "up") return;
    if (this.random() < 0.5) await this.#open("openLargeLink");
    this.log.push("power cut");
    world.server = "down";
    await this.#edit("typeWeights");
    for (const tab of [...world.tabs]) this.#kill(tab);
    await world.restart();
    this.tab = await world.open();
    await this.#checkOwed();
  }

  async #changeServer() {
    const { world } = this;
    const next =
      world.server === "up" ? this.pick(["down", "down", "mute", "hanging", "slow", "slow"]) : "up";
    this.log.push(`server ${next}`);
    if (next !== "up") return (world.server = next);
    const time = { hanging: LONG_ENOUGH, slow: CATCHING_UP }[world.server] ?? this.pick([0, 2500]);
    await world.restart();
    await world.clock.advance(time);
  }

  async #holds(id, text) {
    for (const { revision } of await this.world.ask("revisions", { id })) {
      const { network } = await this.world.ask("read_network", { id, revision });
      if (textOf(wholeFromJson(network)) === text) return true;
    }
    return false;
  }

  async #checkSaved() {
    const { world, tab } = this;
    // As when its window gets the focus.
    if (world.server === "up" && this.log.at(-1).endsWith("tab")) await tab.saver.verify();
    for (const { saver, doc } of world.tabs) {
      if (saver.state.status !== "saved") continue;
      const [id, shown] = [saver.state.savedId, textOf(doc.whole)];
      // A tab cannot hear of a change whose answer is late or lost. Its version is then in History.
      const unheard = world.server === "slow" || this.log.includes("server mute");
      const { deleted } = await world.ask("network_status", { id });
      assert.ok(unheard || !deleted, "Saved, but deleted");
      if (deleted) continue;
      const stored = textOf(wholeFromJson((await world.ask("read_network", { id })).network));
      if (!(unheard && stored !== shown && (await this.#holds(id, shown)))) {
        assert.equal(stored, shown, "Saved, but the store holds something else");
      }
    }
  }

  /** What is on show is the saved network's pass at that tick. */
  async #checkTrace() {
    const { doc, player, tracer } = this.tab;
    const { trace, stale } = tracer.state;
    if (!doc.network.sequence || !trace || stale || player.network !== doc.network) return;
    const { traces } = await this.world.ask("forward", {
      network: toJson(doc.file),
      trace: true,
      partial: true,
    });
    const shown = [...trace.results.values()].map(({ output }) => output);
    assert.deepEqual(shown, traces[doc.network.tick].outputs, "the trace is of another tick");
  }

  async #checkOwed() {
    for (const network of this.#owed.splice(0)) {
      let found = false;
      for (const deleted of [false, true]) {
        const { networks } = await this.world.ask("search_networks", { deleted });
        for (const { id } of networks) found ||= await this.#holds(id, textOf(network));
      }
      assert.ok(found, "an edit that was said to be kept is lost");
    }
  }

  async #checkPrivate() {
    const { world, tab } = this;
    const { whole } = tab.doc;
    if (whole === this.checked) return;
    this.checked = whole;
    downloadNetwork(tab, "work");
    this.send(await tab.downloads.pop().blob.text());
    const { fragment } = await world.ask("make_link", {
      network: wholeToJson(whole),
      store: false,
    });
    if (fragment) this.send(await linkText(world, fragment));
  }

  async #finish() {
    const { world } = this;
    this.log.push("the end");
    await world.restart();
    await world.clock.advance(LONG_ENOUGH);
    for (const { saver } of world.tabs) assert.deepEqual(saver.unsaved, []);
    const last = await world.open();
    await this.#checkOwed();
    assert.deepEqual(last.recovery.state.stuck, []);
    assert.deepEqual([world.storage.length, world.largeStorage.items.size], [0, 0]);
  }
}

for (let seed = FIRST; seed <= LAST; seed += 1) {
  test(`walk ${seed}`, async (context) => {
    const walk = new Walk(seed);
    await walk.run().catch((error) => {
      context.diagnostic(walk.log.join(", "));
      throw error;
    });
  });
}
