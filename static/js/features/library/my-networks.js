// My networks: the saved ones, the deleted ones, and the short links that are out.

import { call, post } from "../../backend/http.js";
import { Query, eachShowing } from "../../backend/queries.js";
import { drawOutline, drawThumbnail } from "../../canvas/thumbnail.js";
import { fromJson } from "../../document/file.js";
import { shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { pending } from "../../ui/parts.js";
import { linkTo, site, withdrawLink } from "../sharing/links.js";
import { cardLink } from "./gallery.js";
import { showRevisions } from "./revisions.js";
import { when } from "./when.js";

/** @import { App } from "../../actions.js" */
/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { VNode } from "../../ui/dom.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {number[]} layers
 * @property {boolean} forked
 * @property {number} edited
 * @property {VNode} thumbnail
 */

/** @type {Query<{entries: Entry[], more: boolean}>} */
const networks = new Query(eachShowing);
/** @type {Query<{token: string, name: string, created: number}[]>} */
const links = new Query(eachShowing);

const shown = { shelf: "Networks", search: "", pages: 1, renaming: "", purging: "" };

/** @type {Dialog} */
export function library(app) {
  const { store } = app;
  /** @param {Partial<typeof shown>} changes */
  const show = (changes) => {
    Object.assign(shown, { pages: 1, renaming: "", purging: "" }, changes);
    store.set({});
  };
  const shelves = ["Networks", "Deleted", "Short links"].map((shelf) =>
    textButton(shelf, () => show({ shelf }), { "aria-pressed": shown.shelf === shelf }),
  );
  const search = h("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search names, notes and labels",
    defaultValue: shown.search,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      show({ search: target.value }),
  });
  return {
    title: "My networks",
    wide: true,
    body: [
      h(
        "div",
        { class: "library-tools" },
        h("div", { class: "chips" }, shelves),
        shown.shelf !== "Short links" && search,
        h("a", { class: "button", href: "api/networks.zip", download: true }, "Download all"),
      ),
      shown.shelf === "Short links" ? drawLinks(app) : drawNetworks(app, show),
      site.private &&
        h(
          "p",
          { class: "quiet" },
          "Only this browser can see this list. Download all before you clear its cookies or change computer.",
        ),
    ],
  };
}

async function fetchEntries() {
  /** @type {Entry[]} */
  const entries = [];
  let more = true;
  for (let page = 0; more && page < shown.pages; page += 1) {
    const query = new URLSearchParams({ search: shown.search, skip: String(entries.length) });
    const reply = await call(`networks?${query}${shown.shelf === "Deleted" ? "&deleted" : ""}`);
    more = reply.more;
    for (const { network, ...entry } of reply.networks) {
      const thumbnail = network ? drawThumbnail(fromJson(network)) : drawOutline(entry.layers);
      entries.push({ ...entry, thumbnail, deleted: shown.shelf === "Deleted" });
    }
  }
  return { entries, more };
}

/** @param {App} app @param {(changes: Partial<typeof shown>) => void} show */
function drawNetworks(app, show) {
  const { store } = app;
  // The status stays "saving" throughout a training run, so it alone would miss the first save.
  const { saving, listedAs } = store.state;
  const key = JSON.stringify([shown.shelf, shown.search, shown.pages, saving.status, listedAs]);
  const found = networks.get(store, [key], fetchEntries);
  if (!found) return pending(networks);
  if (found.entries.length === 0) {
    const none =
      shown.shelf === "Deleted"
        ? "Nothing is deleted."
        : "A network joins this list at its first edit.";
    return h("p", { key: "none", class: "quiet" }, shown.search ? "Nothing matches." : none);
  }
  return h(
    "div",
    { key: "networks" },
    h(
      "ul",
      { class: "gallery library" },
      found.entries.map((entry) => drawEntry(app, entry, show)),
    ),
    found.more && textButton("Show more", () => show({ pages: shown.pages + 1 })),
  );
}

/**
 * @param {App} app @param {Entry & {deleted?: boolean}} entry
 * @param {(changes: Partial<typeof shown>) => void} show
 */
function drawEntry({ store, autosave, trainer }, entry, show) {
  const { id, layers, edited, forked, deleted } = entry;
  const title = shorten(entry.name || "Untitled network", 80);
  const isOpen = id === store.state.listedAs;

  /** @param {string} verb @param {object} [body] */
  const change = (verb, body = {}) =>
    store.attemptLater(async () => {
      // A save that landed afterwards would undo a delete, or be missing from a copy.
      trainer.pause();
      await autosave.settled();
      await post(`networks/${id}/${verb}`, JSON.stringify(body));
      if (verb === "delete" && isOpen) autosave.open(await call("start"));
      networks.refresh(store);
    });
  const open = () =>
    store.attemptLater(async () => {
      autosave.open(await post(`networks/${id}/open`));
      store.set({ dialog: null });
    });
  /** @param {string} name */
  const rename = (name) =>
    isOpen
      ? store.edit((old) => ({ ...old, name: name.trim() || undefined }))
      : change("rename", { name });
  /** @type {(label: string, act: () => void) => VNode} */
  const button = (label, act) =>
    textButton(label, act, { class: "plain", "aria-label": `${label}: ${title}` });

  const { pages } = shown;
  const buttons = deleted
    ? [
        button("Restore", () => change("restore")),
        shown.purging === id
          ? button("Yes, for good", () => change("purge"))
          : button("Delete for good", () => show({ pages, purging: id })),
      ]
    : [
        button("Rename", () => show({ pages, renaming: id })),
        button("Duplicate", () => change("duplicate")),
        button("History", () => showRevisions(store, id)),
        button("Delete", () => change("delete")),
      ];
  const heading =
    shown.renaming === id
      ? textField(
          store,
          { label: "New name", text: entry.name, commit: rename, onClose: () => show({ pages }) },
          { "data-takes-focus": true },
        )
      : deleted
        ? h("strong", {}, title)
        : cardLink(title, open);
  const facts = [
    isOpen && "Open now",
    when(edited),
    layers.join("-"),
    forked && "kept from a second tab",
  ];
  return h(
    "li",
    { key: id },
    entry.thumbnail,
    heading,
    h("p", {}, facts.filter(Boolean).join(" · ")),
    h("div", { class: "card-buttons" }, buttons),
  );
}

/** @param {App} app */
function drawLinks({ store }) {
  const found = links.get(store, [], () => call("links"));
  if (!found) return pending(links);
  if (found.length === 0) {
    return h(
      "p",
      { key: "none", class: "quiet" },
      "Only a large network gets a short link, and you have none out.",
    );
  }
  /** @param {string} token */
  const withdraw = (token) =>
    store.attemptLater(() => withdrawLink(token).then(() => links.refresh(store)));
  return h(
    "ul",
    { key: "links", class: "lines" },
    found.map(({ token, name, created }) =>
      h(
        "li",
        { key: token },
        h(
          "a",
          { href: linkTo(`s=${token}`), target: "_blank" },
          shorten(name || "Untitled network", 80),
        ),
        h("span", { class: "quiet" }, when(created)),
        textButton("Withdraw", () => withdraw(token)),
      ),
    ),
  );
}
