// Every file in which a network leaves the editor.

import { bytesOf } from "../../backend/encoding.js";
import { writeWhole } from "../../document/deck-file.js";
import { changeNetworks, networksOf } from "../../document/deck.js";
import { writeNetwork } from "../../document/file.js";
import { hasOwnData, showsOwnData, withoutOwnData } from "../../document/privacy.js";
import { usualVersion, versionOf } from "../../document/start.js";
import { mapThumbnails } from "../explore/plane.js";
import { figurePng, figureSvg } from "./figure.js";
import { describeOwnData } from "./own-data.js";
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
export function fileNameOf(network, extension) {
  const words = (network.name ?? "").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["network"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/**
 * The user's own data stays out of it. It needs no backend.
 * @param {Workspace} app @param {Version} [chosen] Of an exercise. Share has said what goes.
 */
export function downloadNetwork(app, chosen) {
  const { file } = app.doc;
  const version = chosen ?? usualVersion(file);
  const sent = versionOf(file, version);
  saveJson(app, writeNetwork(withoutOwnData(sent)), file);
  const remarks = [
    file.start && VERSION_NOTICES[version],
    hasOwnData(sent) &&
      `The file leaves out ${describeOwnData(sent)}. Share can include your data.`,
  ].filter(Boolean);
  if (!chosen && remarks.length > 0) app.notices.tell(remarks.join(" "));
}

/**
 * It needs the backend only for a table that is stored there.
 * @param {Services} app @param {Version} version
 */
export function downloadWithData(app, version) {
  const { file } = app.doc;
  if (file.data?.stored) return downloadExport(app, "json", true, version);
  saveJson(app, writeNetwork(versionOf(file, version)), file);
}

/**
 * Rescues what the backend has not saved. It is for the user, so their data is in it.
 * @param {App} app
 */
export function downloadUnsaved(app) {
  const { unsaved } = app.saver;
  for (const network of unsaved) saveJson(app, writeWhole(network), network);
  const networks = unsaved.flatMap(networksOf);
  if (networks.some(({ data }) => data?.stored)) {
    app.notices.tell(
      "The file names your table, which stays on this server. It is not for sharing.",
    );
  } else if (networks.some(hasOwnData)) {
    app.notices.tell("The file includes your own data. To send it without, use Share.");
  }
}

/** A student's whole worksheet. @param {Workspace} app @param {string} name @returns {string} The file's. */
export function downloadWork(app, name) {
  const work = changeNetworks(app.doc.whole, (one) => withoutOwnData(versionOf(one, "work")));
  saveJson(app, writeWhole({ ...work, role: undefined }), { name });
  return fileNameOf({ name }, "json");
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
export function downloadFigure(app, format, parent) {
  const { browser, doc, notices, sharing, shell } = app;
  return notices.attemptLater(async () => {
    const subject = await figureSubject(app);
    // Nothing in a dialog that has closed can be measured.
    if (!shell.showsDialog("share")) return;
    const svg = await figureSvg(app, parent, { ...subject, captioned: sharing.state.captioned });
    const blob =
      format === "svg" ? new Blob([svg], { type: "image/svg+xml" }) : await figurePng(svg);
    browser.download(blob, fileNameOf(doc.file, format));
  });
}

/** What is on the canvas, unless every number there follows from a private row. @param {App} app */
export async function figureSubject(app) {
  const { doc, sharing, tracer } = app;
  if (sharing.state.withData || !showsOwnData(doc.network)) {
    const { frame, sentence } = tracer;
    return { network: doc.network, frame, sentence, maps: mapThumbnails(app) };
  }
  const network = withoutOwnData(doc.network);
  return { network, ...(await tracer.sameStepOf(network)), maps: null };
}
