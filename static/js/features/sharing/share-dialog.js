// Share: a link, the file, a page that plays by itself, or a figure.

import { send } from "../../backend/client.js";
import { Query, eachShowing } from "../../backend/queries.js";
import { hasOwnData } from "../../document/data.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, section } from "../../ui/parts.js";
import { mapThumbnails } from "../explore/plane.js";
import { downloadExport } from "../explore/requests.js";
import { download, downloadNetwork, fileNameOf } from "../library/files.js";
import { figurePng, figureSvg } from "./figure.js";
import { linksAreLocal, makeLink, withdrawLink } from "./links.js";
import { viewOf } from "./shared-view.js";

/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Store } from "../../state/store.js" */

/** @type {Query<{url: string, token: string | null, withData: boolean, withdrawn?: boolean, copied?: boolean}>} */
const link = new Query(eachShowing);
let captioned = true;
/** The showing of this dialog in which the user asked for their data to go too. */
let dataAskedIn = -1;

/** @type {Dialog} */
export function share({ store }) {
  const { file, showings } = store.state;
  const withData = dataAskedIn === showings;
  return {
    title: "Share",
    body: [
      hasOwnData(file) &&
        checkbox("Include my training data in the link and the JSON file", withData, (checked) => {
          dataAskedIn = checked ? showings : -1;
          store.set({});
        }),
      file.values_from_data &&
        !withData &&
        note("The inputs show one of its rows, so they will be reset in what you send."),
      section("Send a link", drawLink(store, withData)),
      section(
        "Send a file",
        offer(
          "Download page",
          "One HTML file that plays the cases by itself, offline or in an iframe.",
          () => downloadPage(store),
        ),
        offer("Download JSON", "The network file, to open and edit in any Neuronpad.", () =>
          withData ? downloadExport(store, "json", true) : downloadNetwork(file),
        ),
      ),
      section(
        "A figure of this step",
        h(
          "div",
          { class: "buttons" },
          textButton("Download SVG", () => downloadFigure(store, "svg")),
          textButton("Download PNG", () => downloadFigure(store, "png")),
          checkbox("With its sentence", captioned, (checked) => {
            captioned = checked;
            store.set({});
          }),
        ),
      ),
    ],
  };
}

/** @param {string} label @param {string} what @param {() => void} act */
export function offer(label, what, act) {
  return h(
    "div",
    { key: label, class: "offer" },
    textButton(label, act),
    h("p", { class: "quiet" }, what),
  );
}

/** @param {Store} store @param {boolean} withData */
function drawLink(store, withData) {
  const latest = link.get(store, [withData], async () => ({
    ...(await makeLink(store, withData)),
    withData,
  }));
  const made = latest?.withData === withData ? latest : null;
  if (made?.withdrawn) {
    return [
      offer("Make a new link", "The link is withdrawn, and opens for nobody.", () =>
        link.refresh(store),
      ),
    ];
  }

  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget }) {
    currentTarget.parentElement?.querySelector("input")?.select();
    // Unlike navigator.clipboard, this works over plain HTTP.
    if (made) made.copied = document.execCommand("copy");
    store.set({});
  }
  const box = h("input", {
    type: "text",
    readonly: true,
    "aria-label": "Link",
    placeholder: link.error ? "" : "Making the link…",
    value: made?.url ?? "",
    onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
  });
  const token = made?.token;
  return [
    h(
      "div",
      { class: "link-row" },
      box,
      h(
        "button",
        { type: "button", class: "primary", disabled: !made, onclick: copy },
        made?.copied ? "Copied" : "Copy",
      ),
    ),
    h("p", { key: "who", role: "status" }, made ? audienceOf(made.token !== null) : link.error),
    token &&
      offer("Withdraw link", "You can also withdraw it later, in My networks.", () =>
        store.attemptLater(async () => {
          await withdrawLink(token);
          made.withdrawn = true;
          store.set({});
        }),
      ),
  ];
}

/** @param {boolean} short */
function audienceOf(short) {
  if (linksAreLocal()) {
    const elsewhere = short
      ? ""
      : " Someone with their own Neuronpad can paste it onto the canvas.";
    return `This address works only on this computer, so to reach other people send the page or the file below.${elsewhere}`;
  }
  return short
    ? "Anyone who has the link and can reach this server can open a copy of the network as it is now. Your later edits stay yours."
    : "Anyone who has the link and can reach this server can open a copy, at this step. The network is inside the link, so it cannot be withdrawn.";
}

/** @param {Store} store */
function downloadPage(store) {
  const { state } = store;
  store.attemptLater(async () => {
    const { html } = await send("page", state.file, { view: viewOf(state) });
    download(new Blob([html], { type: "text/html" }), fileNameOf(state.file, "html"));
  });
}

/** @param {Store} store @param {"svg" | "png"} format */
async function downloadFigure(store, format) {
  const { state } = store;
  const svg = figureSvg(state, captioned, mapThumbnails(store));
  const blob = format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await figurePng(svg);
  download(blob, fileNameOf(state.file, format));
}
