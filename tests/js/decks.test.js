// Making, keeping and sharing a deck: against the real service.

import assert from "node:assert/strict";
import { test } from "node:test";

import { openExample } from "../../static/js/backend/examples.js";
import { writeWhole } from "../../static/js/document/deck-file.js";
import { changeNeurons, flipSwitch } from "../../static/js/document/edits.js";
import { bringIn, editPage } from "../../static/js/features/decks/commands.js";
import { openSource } from "../../static/js/features/library/files.js";
import {
  fetchRevisions,
  goBackTo,
  renameSaved,
} from "../../static/js/features/library/requests.js";
import { XOR, press, shownWeight, weighing } from "./editors.js";
import { click, control, controls } from "./screen.js";
import { SECRET, leaksIn, openExamples, openTable, shareEverything } from "./secrets.js";
import { World } from "./service.js";

const ENVELOPE = { format: "neuronpad", version: 1 };
const NETWORK = { ...ENVELOPE, ...XOR };
const TALK = {
  format: "neuronpad-deck",
  version: 1,
  name: "Talk",
  pages: [
    { id: "one", title: "One", network: NETWORK },
    { id: "two", title: "Two", network: NETWORK, view: { tab: "explore", selected: ["and"] } },
    { id: "end", title: "End", text: "$x$" },
  ],
};

const titlesOf = ({ doc }) => doc.deck.pages.map(({ title }) => title);
const example = (tab, name) => bringIn(tab, () => tab.client.ask("example", { name }));
const withBias = (bias) => (network) =>
  changeNeurons(network, [network.neurons[0].id], (one) => ({ ...one, bias }));

async function opened(document = TALK) {
  const world = new World();
  const tab = await world.open();
  await openSource(tab, JSON.stringify(document));
  await world.idle();
  return { world, tab, doc: tab.doc };
}

async function downloaded(world, tab, button) {
  press(tab, "share");
  click(control(tab, button));
  await world.idle();
  return JSON.parse(await tab.downloads.at(-1).blob.text());
}

test("each page keeps the inputs, step and tool that it was added with", async () => {
  const { world, tab, doc } = await opened(NETWORK);
  tab.player.jumpTo(1);
  press(tab, "addView");
  doc.edit((old) => flipSwitch(old, "b"));
  tab.player.jumpTo(2);
  tab.shell.openTab("explore");
  tab.explore.set({ open: { Nudge: true } });
  press(tab, "addView");
  const seen = () => [doc.network.values.get("b"), tab.tracer.frame.index, tab.shell.state.tab];

  press(tab, "pageBefore");
  assert.deepEqual(seen(), [0, 1, "inspect"]);
  press(tab, "pageAfter");
  assert.deepEqual([...seen(), doc.page.view.tool], [1, 2, "explore", "nudge"]);
  await world.idle();
  const formats = (await world.saved()).map(({ network }) => network.format);
  assert.deepEqual(formats.sort(), ["neuronpad", "neuronpad-deck"]);
});

test("undo and redo show the page that they change, and bring back a deleted one", async () => {
  const { tab, doc } = await opened();
  doc.edit(weighing(5));
  doc.goToPage("two");
  doc.undo();
  assert.deepEqual([doc.page.id, shownWeight(tab)], ["one", 1]);
  doc.redo();
  assert.deepEqual([doc.page.id, shownWeight(tab)], ["one", 5]);
  press(tab, "movePageLater");
  press(tab, "deletePage");
  assert.deepEqual([titlesOf(tab), doc.page.id], [["Two", "End"], "end"]);
  doc.undo();
  assert.deepEqual([titlesOf(tab), shownWeight(tab)], [["Two", "One", "End"], 5]);
});

test("a deck takes no page beyond its limits", async () => {
  const pages = Array.from({ length: 200 }, (_, at) => ({ id: `p${at}` }));
  const full = await opened({ ...TALK, pages });
  press(full.tab, "addTextPage");
  assert.equal(full.tab.notices.state.notice.text, "A deck holds at most 200 pages.");

  const { tab, doc } = await opened();
  tab.site.set({ limits: { ...tab.site.state.limits, wires: 17 } });
  press(tab, "duplicatePage");
  assert.equal(tab.notices.state.notice.text, "That would make 18 wires; the limit is 17.");
  assert.equal(doc.deck.pages.length, 3);
});

test("a talk's edits last from page to page, and leave nothing unless they are kept", async () => {
  const { tab, doc } = await opened();
  const { deck } = doc;
  tab.shell.setMode("present");
  doc.edit(weighing(5));
  doc.goToPage("two");
  assert.equal(shownWeight(tab), 1);
  doc.goToPage("one");
  assert.deepEqual([shownWeight(tab), doc.hasScratch, doc.deck === deck], [5, true, true]);
  tab.shell.setMode("edit");
  assert.deepEqual([shownWeight(tab), doc.hasScratch, doc.deck === deck], [1, false, true]);

  tab.shell.setMode("present");
  doc.edit(weighing(6));
  doc.edit(weighing(7));
  doc.keepScratch();
  tab.shell.setMode("edit");
  assert.equal(shownWeight(tab), 7);
  doc.undo();
  assert.equal(doc.deck, deck);
});

test("adding a view after a talk leaves the page's inputs as they were kept", async () => {
  for (const keeps of [true, false]) {
    const { tab, doc } = await opened();
    const before = doc.network.values.get("b");
    tab.shell.setMode("present");
    doc.edit((old) => flipSwitch(old, "b"));
    if (keeps) doc.keepScratch();
    else for (const id of ["two", "one"]) doc.goToPage(id);
    tab.shell.setMode("edit");
    press(tab, "addView");
    doc.goToPage("one");
    assert.equal(doc.network.values.get("b"), keeps ? 1 - before : before);
  }
});

test("training that a talk began does not go on into the deck", async () => {
  const { world, tab, doc } = await opened();
  await openExample(tab, "tour");
  const { deck } = doc;
  doc.goToPage(deck.pages.find(({ view }) => view?.tool === "training").id);
  tab.shell.setMode("present");
  await world.idle();
  void tab.trainer.trainOneSample();
  tab.shell.setMode("edit");
  await world.idle();
  assert.ok(doc.deck === deck);
});

test("a talk offers nothing that would add a page", async () => {
  const { world, tab } = await opened();
  await example(tab, "blinker");
  await world.idle();
  assert.ok(control(tab, "Unroll"));
  tab.shell.setMode("present");
  assert.throws(() => click(control(tab, "Unroll")));
  assert.throws(() => press(tab, "addView"), /disabled/);
});

test("a student's work in Present is kept", async () => {
  const { tab, doc } = await opened({ ...TALK, role: "student" });
  tab.shell.setMode("present");
  doc.edit(weighing(5));
  tab.shell.setMode("edit");
  assert.equal(shownWeight(tab), 5);
});

test("a page hides its tools, sentence and answers, and the next shows them", async () => {
  const { world, tab, doc } = await opened();
  const seen = () => [
    controls(tab, "Train").length,
    tab.tracer.sentence.length > 0,
    tab.tracer.frame.stateOf("xor"),
  ];
  editPage(tab, { hide: ["tools", "sentence", "answers"] });
  assert.deepEqual(seen(), [0, false, "waiting"]);
  press(tab, "toEnd");
  assert.equal(tab.tracer.frame.stateOf("xor"), "firing");
  doc.edit((old) => flipSwitch(old, "b"));
  await world.idle();
  assert.deepEqual([...seen(), tab.tracer.frame.hidesAnswers], [0, false, "waiting", true]);
  doc.goToPage("two");
  await world.idle();
  assert.deepEqual(seen(), [1, true, "firing"]);
});

test("a change to one page of a large deck is sent small, and outlives a power cut", async () => {
  const { world, tab, doc } = await opened();
  await example(tab, "nine");
  press(tab, "duplicatePage");
  await world.idle();
  const { id } = doc.page;
  world.server = "down";
  doc.edit(withBias(7));
  editPage(tab, { text: "Later" });
  await world.idle();
  const waiting = world.storage.getItem(world.storage.key(0));
  assert.ok(waiting.length < writeWhole(doc.deck).length / 20, `${waiting.length} characters`);

  world.kill(tab);
  // With its base gone from the server, the browser has to put the deck together.
  for (const verb of ["delete", "purge"]) await world.ask(`${verb}_network`, { id: tab.saver.id });
  await world.restart();
  const next = await world.open({ page: id });
  assert.equal(writeWhole(next.doc.deck), writeWhole(doc.deck));
  assert.deepEqual([next.doc.page.text, next.doc.file.neurons[0].bias], ["Later", 7]);
});

test("two tabs that change one deck both keep their version", async () => {
  const { world, tab } = await opened();
  const other = await world.open();
  world.server = "down";
  editPage(tab, { title: "Mine" });
  editPage(other, { title: "Theirs" });
  await world.idle();
  await world.restart();
  await world.clock.advance(5000);
  const titles = (await world.saved()).map(({ network }) => network.pages[0].title);
  assert.deepEqual(titles.sort(), ["Mine", "Theirs"]);
});

test("a deck is renamed, and goes back to a revision", async () => {
  const { world, tab, doc } = await opened();
  const { id } = tab.saver;
  // Another tab's save is a revision of its own.
  const other = await world.reload(tab);
  press(other, "deletePage");
  renameSaved(other, id, "Week 1");
  await world.idle();
  const [latest, first] = await fetchRevisions(other.client, id);
  assert.equal(latest.changes, "removed “One”, renamed");
  await goBackTo(other, id, first.revision);
  assert.deepEqual([other.doc.deck.name, titlesOf(other)], ["Talk", titlesOf({ doc })]);
});

test("own data on a page that is not open stays behind unless it is asked for", async () => {
  const { world, tab, doc } = await opened();
  await openTable(world, tab);
  const table = doc.page.id;
  const { documentKey, whole } = doc;
  await openExamples(tab);
  const examples = await world.ask("read_network", {
    id: (await tab.saver.settled(), tab.saver.id),
  });
  doc.undo();
  assert.deepEqual([doc.documentKey, doc.whole, doc.page.id], [documentKey, whole, table]);
  await bringIn(tab, async () => examples);
  doc.goToPage("one");
  await world.idle();

  const shared = await shareEverything(world, tab);
  assert.deepEqual(leaksIn(shared), []);
  assert.equal(JSON.parse(shared["Download JSON"]).pages.length, 5);
  const asked = await shareEverything(world, tab, { withData: true });
  assert.match(asked["Download JSON"], SECRET);
  assert.match(asked.link, SECRET);
  assert.doesNotMatch(asked["Download page"], SECRET);
});

test("an author sends the students' copy, and can download their own", async () => {
  const world = new World();
  const tab = await world.open();
  await openExample(tab, "xor");
  press(tab, "addView");
  await example(tab, "lesson-3");
  const { network } = tab.doc.page;
  const cases = network.cases.with(0, { ...network.cases[0], hidden: true });
  editPage(tab, { network: { ...network, cases } });
  tab.doc.edit((old) =>
    changeNeurons(old, [old.neurons[0].id], (one) => ({ ...one, label: "Solved" })),
  );

  const theirs = await downloaded(world, tab, "Download JSON");
  assert.doesNotMatch(JSON.stringify(theirs), /"(role|hidden|start|Solved)"/);
  assert.equal(theirs.pages[1].network.cases.length, cases.length - 1);
  const own = await downloaded(world, tab, "Download my own copy");
  const { cases: all, neurons } = own.pages[1].network;
  assert.deepEqual([own.role, all[0].hidden, neurons[0].label], ["author", true, "Solved"]);

  const student = await opened(theirs);
  assert.deepEqual([student.doc.deck.role, controls(student.tab, "Page title")], ["student", []]);
});
