// Every file in which a network leaves the editor.

import { bytesOf } from "../../backend/encoding.js";
import { hasOwnData, withoutOwnData } from "../../document/data.js";
import { writeNetwork } from "../../document/file.js";
import { usualVersion, versionOf } from "../../document/start.js";
import { mapThumbnails } from "../explore/plane.js";
import { figurePng, figureSvg } from "./figure.js";
import { viewOf } from "./shared-view.js";

/** @import { App } from "../../app.js" */
/** @import { Stuck } from "../../backend/recovery.js" */
/** @import { Version } from "../../document/start.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Workspace } from "../../state/workspace.js" */

const EXTENSIONS = { json: "json", onnx: "onnx", numpy: "py", torch: "py" };
const VERSION_NOTICES = {
  start: "The file holds the exercise as it starts. To send your attempt instead, use Share.",
  work: "The file holds your work, to hand in. To send only the exercise, use Share.",
};

/** @param {{name?: string}} network @param {string} extension */
function fileNameOf(network, extension) {
  const words = (network.name ?? "").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["network"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/**
 * The user's own data stays out of it. It needs no backend.
 * @param {Workspace} app @param {Version} [chosen] Of an exercise.
 */
export function downloadNetwork({ doc: { file }, browser, notices }, chosen) {
  const version = chosen ?? usualVersion(file);
  const text = writeNetwork(withoutOwnData(versionOf(file, version)));
  browser.download(new Blob([text], { type: "application/json" }), fileNameOf(file, "json"));
  if (file.start && !chosen) notices.tell(VERSION_NOTICES[version]);
}

/**
 * Rescues what the backend has not saved. It is for the user, so their data is in it.
 * @param {App} app
 */
export function downloadUnsaved(app) {
  const { unsaved } = app.saver;
  for (const network of unsaved) saveJson(app, writeNetwork(network), network);
  if (unsaved.some(({ data }) => data?.stored)) {
    app.notices.tell(
      "The file names your table, which stays on this server. It is not for sharing.",
    );
  } else if (unsaved.some(hasOwnData)) {
    app.notices.tell("The file includes your own data. To send it without, use Share.");
  }
}

/** @param {App} app @param {Stuck} stuck */
export async function downloadStuck(app, stuck) {
  saveJson(app, await app.recovery.contentsOf(stuck), stuck);
}

/** @param {Workspace} app @param {string} text @param {{name?: string}} named */
function saveJson({ browser }, text, named) {
  browser.download(new Blob([text], { type: "application/json" }), fileNameOf(named, "json"));
}

/** @param {Services} app @param {keyof typeof EXTENSIONS} format
 * @param {boolean} withData @param {Version} version */
export function downloadExport(
  { doc: { file }, client, notices, browser },
  format,
  withData = false,
  version = "work",
) {
  return notices.attemptLater(async () => {
    const about = versionOf(file, version);
    const reply = await client.ask("export", { format, with_data: withData }, { about });
    browser.download(new Blob([bytesOf(reply.file)]), fileNameOf(file, EXTENSIONS[format]));
  });
}

/** @param {Services} app @param {Version} version */
export function downloadPage(app, version) {
  const file = versionOf(app.doc.file, version);
  return app.notices.attemptLater(async () => {
    const { html } = await app.client.ask(
      "make_page",
      { view: viewOf(app, version) },
      { about: file },
    );
    app.browser.download(new Blob([html], { type: "text/html" }), fileNameOf(file, "html"));
  });
}

/**
 * @param {App} app @param {"svg" | "png"} format
 * @param {Element} parent Where it is styled and measured.
 */
export async function downloadFigure(app, format, parent) {
  const { file } = app.doc;
  const options = { captioned: app.sharing.state.captioned, maps: mapThumbnails(app) };
  const svg = figureSvg(app, parent, options);
  const blob = format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await figurePng(svg);
  app.browser.download(blob, fileNameOf(file, format));
}
