// Share: a link, the file, a page that plays by itself, or a figure.

import { linksAreLocal } from "../../backend/links.js";
import { hasOwnData } from "../../document/data.js";
import { offer } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, section } from "../../ui/parts.js";
import { downloadExport, downloadFigure, downloadNetwork, downloadPage } from "./downloads.js";

/** @import { App } from "../../app.js" */
/** @import { Version } from "../../document/start.js" */
/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Site } from "../../state/workspace.js" */
/** @import { Child } from "../../ui/dom.js" */

/** @type {Dialog} */
export function share(app) {
  const { file } = app.doc;
  const { withData, version, captioned } = app.sharing.state;
  /** @param {"svg" | "png"} format */
  const figureButton = (format) =>
    h(
      "button",
      {
        type: "button",
        onclick: (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
          downloadFigure(app, format, currentTarget.closest("dialog") ?? currentTarget),
      },
      `Download ${format.toUpperCase()}`,
    );
  return {
    title: "Share",
    body: [
      file.start && drawVersions(app),
      hasOwnData(file) &&
        checkbox("Include my training data in the link and the JSON file", withData, (checked) =>
          app.sharing.set({ withData: checked }),
        ),
      file.values_from_data &&
        !withData &&
        note("The inputs show one of its rows, so they will be reset in what you send."),
      section("Send a link", drawLink(app)),
      section(
        "Send a file",
        offer(
          "Download page",
          "One HTML file that plays the cases by itself, offline or in an iframe.",
          () => downloadPage(app, version),
        ),
        offer("Download JSON", "The network file, to open and edit in any Neuronpad.", () =>
          withData ? downloadExport(app, "json", true, version) : downloadNetwork(app, version),
        ),
      ),
      section(
        file.start && version === "start"
          ? "A figure of the canvas, with your attempt"
          : "A figure of this step",
        h(
          "div",
          { class: "buttons" },
          figureButton("svg"),
          figureButton("png"),
          checkbox("With its sentence", captioned, (checked) =>
            app.sharing.set({ captioned: checked }),
          ),
        ),
      ),
    ],
  };
}

/** @param {App} app */
function drawVersions({ doc, sharing, browser }) {
  const work = doc.file.role === "author" ? "My attempt at it" : "My work, to hand in";
  /** @type {(version: Version, label: string) => Child} */
  const choice = (version, label) =>
    h(
      "label",
      { class: "check" },
      h("input", {
        type: "radio",
        name: browser.idOf("version"),
        checked: sharing.state.version === version,
        onchange: () => sharing.set({ version }),
      }),
      label,
    );
  return h(
    "fieldset",
    { key: "version", class: "buttons" },
    h("legend", {}, "What to send"),
    choice("start", "The exercise as it starts, to hand out"),
    choice("work", work),
  );
}

/** @param {App} app */
function drawLink({ sharing, site }) {
  const { link: made, linkQuery } = sharing;
  const { error } = linkQuery.state;
  if (made && made === sharing.state.withdrawn) {
    return [
      offer("Make a new link", "The link is withdrawn, and opens for nobody.", () =>
        linkQuery.refresh(),
      ),
    ];
  }

  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    sharing.copyLink();
  }
  const box = h("input", {
    type: "text",
    readonly: true,
    "aria-label": "Link",
    placeholder: error ? "" : "Making the link…",
    value: made?.url ?? "",
    onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
  });

  return [
    h(
      "div",
      { class: "link-row" },
      box,
      h(
        "button",
        { type: "button", class: "primary", disabled: !made, onclick: copy },
        made && made === sharing.state.copied ? "Copied" : "Copy",
      ),
    ),
    h(
      "p",
      { key: "who", role: "status" },
      made ? audienceOf(site.state, made.token !== null) : error,
    ),
    made?.token &&
      offer("Withdraw link", "You can also withdraw it later, in My networks.", () =>
        sharing.withdrawLink(),
      ),
  ];
}

/** @param {Site} site @param {boolean} short */
function audienceOf(site, short) {
  if (linksAreLocal(site)) {
    const elsewhere = short
      ? ""
      : " Someone with their own Neuronpad can paste it onto the canvas.";
    return `This address works only on this computer, so to reach other people send the page or the file below.${elsewhere}`;
  }
  return short
    ? "Anyone who has the link and can reach this server can open a copy of the network as it is now. Your later edits stay yours."
    : "Anyone who has the link and can reach this server can open a copy, at this step. The network is inside the link, so it cannot be withdrawn.";
}
