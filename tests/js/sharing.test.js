// Private stays private, and short links are made and withdrawn on purpose: against the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { replacePicture, setValues } from "../../static/js/document/edits.js";
import { toJson } from "../../static/js/document/file.js";
import { showsOwnData } from "../../static/js/document/privacy.js";
import { openSource } from "../../static/js/features/library/files.js";
import { openLayered } from "../../static/js/state/commands.js";
import { click, control, controls, shownText } from "./screen.js";
import { press } from "./editors.js";
import { network } from "./networks.js";
import {
  SECRET,
  leaksIn,
  openExamples,
  openTable,
  secretNumber,
  shareEverything,
} from "./secrets.js";
import { World } from "./service.js";

async function start(open) {
  const world = new World();
  const tab = await world.open();
  await open?.(world, tab);
  /** Presses a button, in a tab of the panel if one is named. */
  async function use(name, panel) {
    if (panel) tab.shell.openTab(panel);
    await world.clock.advance(100);
    click(control(tab, name));
    await world.clock.advance(100);
  }
  const set = (values) => tab.doc.edit((old) => setValues(old, Object.entries(values)));
  return { world, tab, use, set, leaks: async () => leaksIn(await shareEverything(world, tab)) };
}

const withExamples = (_, tab) => openExamples(tab);

const WAYS_IN = {
  "a misclassified row": [openTable, ({ use }) => use(/^Play /, "train")],
  "One example": [openTable, ({ use }) => use("One example", "train")],
  "an example that a file had in its inputs": [withExamples, () => {}],
  "an example that has just been added": [
    withExamples,
    async ({ use, set }) => {
      await use("Typical", "inspect");
      set({ age: secretNumber(99), dose: secretNumber(98) });
      await use("Add the current inputs", "train");
    },
  ],
  "an example that was first made a case": [
    withExamples,
    async ({ use, set }) => {
      await use("Typical", "inspect");
      set({ age: secretNumber(99), dose: secretNumber(98) });
      await use("Add the current inputs", "check");
      await use("Add the current inputs", "train");
    },
  ],
};

for (const [what, [open, show]] of Object.entries(WAYS_IN)) {
  test(`${what} stays private through an edit, and as a case`, async () => {
    const user = await start(open);
    const { tab, use, set, leaks } = user;
    await show(user);
    const [{ id }] = tab.doc.file.inputs;
    assert.match(String([...tab.doc.file.values.values()]), SECRET);
    assert.deepEqual(await leaks(), []);
    set({ [id]: 41 });
    await use("Add the current inputs", "check");
    set({ [id]: 42 });
    assert.deepEqual(await leaks(), []);
  });
}

test("a public case is public, and a private one makes the inputs private again", async () => {
  const { tab, use, set, leaks } = await start(withExamples);
  await use("Add the current inputs", "check");
  await use("Try Typical");
  set({ age: 41 });
  assert.equal(showsOwnData(tab.doc.file), false);
  await use("Try Case 2");
  await use("Remove Case 2");
  await use("Remove all", "train");
  set({ age: 41 });
  assert.deepEqual(await leaks(), []);
});

test("a private value that is cut or copied comes back private", async () => {
  for (const verb of ["cut", "copy"]) {
    const { tab, use, leaks } = await start(withExamples);
    tab.selection.select({ nodes: ["age"] });
    assert.doesNotMatch(tab.clipboard[verb]() + tab.clipboard.surroundingsText(), SECRET);
    await use("Typical", "inspect");
    press(tab, "paste");
    assert.deepEqual(await leaks(), []);
  }
});

test("a picture that is cleared is no longer private", () => {
  const drawn = network("", {}, { inputs: [{ id: "p", shape: [2] }], values_from_data: true });
  assert.equal(showsOwnData(replacePicture(drawn, "p", [0, 0])), false);
});

test("Share and the download say what stays, and what goes once it is ticked", async () => {
  const { world, tab, use } = await start(withExamples);
  await use("Add the current inputs", "check");
  const own = "your 12 examples, 1 case made from your data and the inputs’ values";
  press(tab, "download");
  assert.ok(tab.notices.state.notice.text.includes(`leaves out ${own}`));
  press(tab, "share");
  assert.ok(shownText(tab).includes(`leaves out ${own}`));
  const shared = await shareEverything(world, tab, { withData: true });
  assert.deepEqual(leaksIn(shared), ["link", "Download JSON", "figure"]);
});

test("the file with the user's examples needs no server", async () => {
  const { world, tab, use } = await start(withExamples);
  world.server = "down";
  press(tab, "share");
  await use(/^Include my training data/);
  await use("Download JSON");
  assert.equal(JSON.parse(await tab.downloads[0].blob.text()).data.rows.length, 12);
});

async function withLarge() {
  const user = await start((_, tab) => openLayered(tab, [60, 60], ["relu"]));
  const { world, tab, use } = user;
  async function copyLink() {
    press(tab, "share");
    await use("Copy");
    tab.shell.closeDialog();
  }
  return { ...user, copyLink, linksOut: async () => (await world.ask("list_links")).length };
}

test("a short link is made when it is copied, and all of a network's are withdrawn together", async () => {
  const { world, tab, use, copyLink, linksOut } = await withLarge();
  press(tab, "share");
  await world.clock.advance(100);
  assert.equal(await linksOut(), 0);
  await copyLink();
  press(tab, "stepBack");
  await copyLink();
  assert.deepEqual([new Set(tab.copied).size, await linksOut()], [2, 2]);
  press(tab, "share");
  await use("Withdraw links");
  assert.deepEqual([await linksOut(), controls(tab, /^Withdraw/)], [0, []]);
  await use("Copy");
  assert.equal(await linksOut(), 1);
});

test("deleting for good says that it withdraws the links, and no double click confirms it", async () => {
  const { world, tab, use, copyLink, linksOut } = await withLarge();
  await copyLink();
  await openSource(tab, JSON.stringify(toJson(network("a", {}, { name: "Other" }))));
  press(tab, "library");
  await use(/^Delete: (?!Other)/);
  click(control(tab, "Delete: Other"), 2);
  await use("Deleted");
  await use(/^Delete for good/);
  assert.match(shownText(tab), /Its 1 short link will stop working/);
  for (const button of controls(tab, /^(Keep it|Yes, for good)/)) click(button, 2);
  await world.idle();
  assert.equal(await linksOut(), 1);
  await use(/^Yes, for good/);
  assert.match(shownText(tab), /Deleted for good, with 1 short link withdrawn/);
  assert.deepEqual([await linksOut(), (await world.saved()).length], [0, 1]);
});
