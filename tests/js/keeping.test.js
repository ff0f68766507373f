// "Saved" means saved, and nothing is lost: against the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openExample } from "../../static/js/backend/examples.js";
import {
  changeNeurons,
  flipSwitch,
  remove,
  setName,
  setValues,
} from "../../static/js/document/edits.js";
import { toJson } from "../../static/js/document/file.js";
import { openSource } from "../../static/js/features/library/files.js";
import {
  changeSaved,
  fetchRevisions,
  renameSaved,
} from "../../static/js/features/library/requests.js";
import { downloadStuck, downloadUnsaved } from "../../static/js/features/sharing/downloads.js";
import { openLink } from "../../static/js/features/sharing/links.js";
import { layeredNetwork } from "../../static/js/layout/build.js";
import { openLayered } from "../../static/js/state/commands.js";
import { press } from "./editors.js";
import { seeded } from "./networks.js";
import { World } from "./service.js";

const LARGE = { ...toJson(layeredNetwork([50, 50, 1], ["relu"], seeded(1))), name: "Large" };

const withBias = (bias) => (network) =>
  changeNeurons(network, [network.neurons[0].id], (one) => ({
    ...one,
    threshold: undefined,
    bias,
  }));
const shownBias = ({ doc }) => doc.file.neurons[0].bias;
const statusOf = ({ saver }) => saver.state.status;
const namesIn = async (world) => (await world.saved()).map(({ network }) => network.name).sort();
const downloaded = async ({ downloads }) => JSON.parse(await downloads.at(-1).blob.text());
const outboxSize = (world) => world.storage.length + world.largeStorage.items.size;

async function edit(world, tab, change) {
  tab.doc.edit(change);
  await world.idle();
}

/** A tab on a saved network called Mine. */
async function withMine() {
  const world = new World();
  const tab = await world.open();
  await edit(world, tab, (old) => setName(old, "Mine"));
  return { world, tab, id: tab.saver.id };
}

/** A tab on a large network that came by a link, which the server then loses. */
async function withLargeLink(world) {
  const { fragment, token } = await world.ask("make_link", { network: LARGE });
  const tab = await world.open({ fragment });
  await world.ask("withdraw_link", { token });
  return tab;
}

for (const [room, where] of [
  [Infinity, "as changes"],
  [0, "when the small storage is full"],
]) {
  test(`an edit to a large network that was never saved outlives a restart, ${where}`, async () => {
    const world = new World();
    world.storage.room = room;
    const tab = await withLargeLink(world);
    world.server = "down";
    await edit(world, tab, withBias(6));
    await edit(world, tab, withBias(7));
    assert.equal(tab.saver.state.kept, true);
    world.kill(tab);
    await world.restart();
    const next = await world.open();
    assert.deepEqual(next.doc.file.neurons, tab.doc.file.neurons.with(0, next.doc.file.neurons[0]));
    assert.deepEqual([shownBias(next), statusOf(next), outboxSize(world)], [7, "saved", 0]);
  });
}

test("a wholly new large network is kept though it is too large for the small storage", async () => {
  const world = new World();
  world.storage.room = 20_000;
  const tab = await world.open();
  world.server = "down";
  openLayered(tab, [50, 50, 1], ["relu"]);
  await world.idle();
  world.kill(tab);
  await world.restart();
  assert.equal((await world.open()).doc.file.neurons.length, 51);
});

test("changes outlive the saved revision that they were made to", async () => {
  const world = new World();
  const tab = await world.open();
  await openSource(tab, JSON.stringify(LARGE));
  await world.idle();
  world.server = "down";
  await edit(world, tab, withBias(7));
  world.kill(tab);
  for (const verb of ["delete", "purge"]) await world.ask(`${verb}_network`, { id: tab.saver.id });
  await world.restart();
  assert.equal(shownBias(await world.open()), 7);
});

test("an edit that the browser has no room for is not said to be kept", async () => {
  const world = Object.assign(new World(), { largeStorage: undefined });
  const tab = await withLargeLink(world);
  world.server = "down";
  await edit(world, tab, withBias(7));
  assert.deepEqual([tab.saver.state.kept, tab.saver.atRisk], [false, true]);
});

test("changes to an example, left without their base, are recovered after a restart", async () => {
  const world = new World();
  const { network, base } = await world.ask("example", { name: "nine" });
  const changes = { ...network, name: "Left behind", neurons: [[0, network.neurons.length]] };
  const entry = { network: changes, base, writer: "w", sequence: 1, revision: 0 };
  world.storage.setItem("neuronpad-unsaved:a:w", JSON.stringify(entry));
  await world.restart();
  const { file } = (await world.open()).doc;
  assert.deepEqual([file.name, file.neurons.length], ["Left behind", network.neurons.length]);
});

test("entries that cannot be sent block no other, and stay until they can be or are discarded", async () => {
  const world = Object.assign(new World(), { largeStorage: undefined });
  world.storage.setItem("neuronpad-unsaved:a:damaged", '{"network": {"na');
  const tab = await withLargeLink(world);
  world.server = "down";
  await edit(world, tab, withBias(7));
  openLayered(tab, [2, 1], ["step"]);
  await edit(world, tab, (old) => setName(old, "Small"));
  world.kill(tab);
  await world.restart();

  const next = await world.open();
  const stuck = () => next.recovery.state.stuck;
  assert.deepEqual([await namesIn(world), stuck().length], [["Small"], 2]);
  await openSource(next, JSON.stringify(LARGE));
  await world.idle();
  assert.ok((await world.saved()).some(({ network }) => network.neurons[0].bias === 7));

  const [damaged] = stuck();
  await downloadStuck(next, damaged);
  assert.equal(await next.downloads[0].blob.text(), '{"network": {"na');
  await next.recovery.discard(damaged);
  assert.deepEqual([stuck(), world.storage.length], [[], 0]);
});

test("the file that is offered while saving fails is of the unsaved network, with its data", async () => {
  const { world, tab } = await withMine();
  world.server = "down";
  await edit(world, tab, (old) => ({ ...old, data: { source: "own", rows: [[0.25, 1, 0]] } }));
  press(tab, "newEmpty");
  downloadUnsaved(tab);
  assert.deepEqual((await downloaded(tab)).data.rows, [[0.25, 1, 0]]);
});

for (const verbs of [["delete"], ["delete", "purge"]]) {
  test(`after ${verbs.join(" and ")}, no tab says Saved until the network is put back`, async () => {
    const { world, tab, id } = await withMine();
    const other = await world.open();
    for (const verb of verbs) await changeSaved(tab, verb, { id });
    press(tab, "undo");
    assert.deepEqual([tab.doc.file.name, statusOf(tab)], ["Mine", "deleted"]);
    await world.idle();
    assert.deepEqual([statusOf(other), await namesIn(world)], ["deleted", []]);
    tab.saver.saveAgain();
    await world.idle();
    assert.deepEqual([statusOf(tab), await namesIn(world)], ["saved", ["Mine"]]);
  });
}

test("a tab whose network was changed in another does not say Saved", async () => {
  const { world, tab } = await withMine();
  await edit(world, await world.open(), withBias(2));
  assert.equal(statusOf(tab), "outdated");
});

test("text that is typed but not committed is not Saved", async () => {
  const { tab } = await withMine();
  const target = { original: "", commit() {} };
  tab.fields.type(target, target, "Half a thou");
  assert.equal(statusOf(tab), "editing");
  tab.fields.discard();
  assert.equal(statusOf(tab), "saved");
});

const OPENINGS = {
  "a network from the Network dialog": [(tab) => openLayered(tab, [3, 4, 1], ["relu"]), 2],
  "a file": [(tab) => openSource(tab, JSON.stringify(LARGE)), 2],
  "an example": [(tab) => openExample(tab, "adder"), 1],
  "an empty canvas": [(tab) => press(tab, "newEmpty"), 1],
  "a pasted link": [
    async (tab, world) =>
      openLink(tab, (await world.ask("make_link", { network: LARGE })).fragment),
    1,
  ],
};
for (const [what, [open, listed]] of Object.entries(OPENINGS)) {
  test(`a reload brings back ${what}`, async () => {
    const { world, tab } = await withMine();
    await open(tab, world);
    const next = await world.reload(tab);
    const plain = ({ doc }) => JSON.parse(JSON.stringify(toJson(doc.file)));
    assert.deepEqual(plain(next), plain(tab));
    assert.equal((await world.saved()).length, listed);
  });
}

test("a reload brings back this tab's version when its last save became a second network", async () => {
  const { world, tab } = await withMine();
  await edit(world, await world.open(), withBias(2));
  tab.doc.edit(withBias(3));
  assert.equal(shownBias(await world.reload(tab)), 3);
});

test("a network that is renamed in the list comes back by Undo under that name, in step", async () => {
  const { world, tab, id } = await withMine();
  await edit(world, tab, withBias(2));
  press(tab, "newEmpty");
  await renameSaved(tab, id, "Renamed");
  press(tab, "undo");
  await world.idle();
  assert.deepEqual([tab.doc.file.name, statusOf(tab)], ["Renamed", "saved"]);
  press(tab, "undo");
  await world.idle();
  assert.deepEqual([await namesIn(world), tab.notices.state.notice], [["Renamed"], null]);
});

test("History still lists a deleted neuron after many flips of an input", async () => {
  const { world, tab, id } = await withMine();
  await edit(world, tab, (old) => remove(old, { nodes: ["nand"], wires: [] }));
  for (let flips = 0; flips < 22; flips += 1)
    await edit(world, tab, (old) => flipSwitch(old, "x1"));
  const listed = (await fetchRevisions(tab.client, id)).map(({ changes }) => changes);
  assert.match(listed.at(-2), /^removed NAND/);
});

test("what changes nothing is no edit, and leaves Redo", async () => {
  const { world, tab } = await withMine();
  press(tab, "tidy");
  await edit(world, tab, withBias(2));
  press(tab, "undo");
  const { file } = tab.doc;
  press(tab, "tidy");
  tab.doc.edit((old) => setName(old, "Mine "));
  tab.doc.adjust((old) => setValues(old, [["x1", 0]]));
  tab.doc.adjust((old) => setValues(old, [["x1", 1]]));
  tab.doc.finishGesture();
  assert.deepEqual([tab.doc.file === file, tab.doc.state.canRedo], [true, true]);
});

test("a server that hangs is told of, its old answers go, and all catches up", async () => {
  const { world, tab } = await withMine();
  const { client, exercises, saver, shell, tracer } = tab;
  shell.openTab("check");
  await world.clock.advance(100);
  const answered = () => [tracer.state.trace !== null, exercises.outcomes !== null];
  assert.deepEqual(answered(), [true, true]);

  world.server = "hanging";
  await edit(world, tab, withBias(2));
  await world.clock.advance(3000);
  assert.deepEqual([answered(), client.deadlines.state.slow], [[false, false], 3]);
  await world.clock.advance(7000);
  assert.match(saver.state.error, /not answering in time/);
  assert.match(tracer.state.problem, /not answering in time/);

  world.server = "up";
  await world.clock.advance(2000);
  assert.deepEqual([answered(), statusOf(tab)], [[true, true], "saved"]);
  assert.equal(client.deadlines.state.slow, 0);
});

test("a request that ran out of time is given longer, so that a slow one gets through", async () => {
  const { world, tab } = await withMine();
  const slow = () => new Promise((resolve) => world.clock.after(15_000, () => resolve("done")));
  const outcomes = [];
  for (let tries = 0; tries < 2; tries += 1) {
    outcomes.push(tab.client.deadlines.within("forward", {}, slow).catch(() => "too late"));
    await world.clock.advance(15_000);
  }
  assert.deepEqual(await Promise.all(outcomes), ["too late", "done"]);
});
