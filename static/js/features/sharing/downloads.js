// Every file in which a network leaves the editor.

import { bytesOf } from "../../backend/encoding.js";
import { withoutOwnData } from "../../document/data.js";
import { writeNetwork } from "../../document/file.js";
import { mapThumbnails } from "../explore/plane.js";
import { figurePng, figureSvg } from "./figure.js";
import { viewOf } from "./shared-view.js";

/** @import { App } from "../../app.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */
/** @import { Workspace } from "../../state/workspace.js" */

const EXTENSIONS = { json: "json", onnx: "onnx", numpy: "py", torch: "py" };

/** @param {Network} network @param {string} extension */
function fileNameOf(network, extension) {
  const words = (network.name ?? "").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["network"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** The user's own data stays out of it. It needs no backend. @param {Workspace} app */
export function downloadNetwork({ doc: { file }, browser }) {
  const blob = new Blob([writeNetwork(withoutOwnData(file))], { type: "application/json" });
  browser.download(blob, fileNameOf(file, "json"));
}

/** @param {Services} app @param {keyof typeof EXTENSIONS} format */
export function downloadExport(
  { doc: { file }, client, notices, browser },
  format,
  withData = false,
) {
  return notices.attemptLater(async () => {
    const reply = await client.ask("export", { format, with_data: withData }, { about: file });
    browser.download(new Blob([bytesOf(reply.file)]), fileNameOf(file, EXTENSIONS[format]));
  });
}

/** @param {Services} app */
export function downloadPage(app) {
  const { file } = app.doc;
  return app.notices.attemptLater(async () => {
    const { html } = await app.client.ask("make_page", { view: viewOf(app) }, { about: file });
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
