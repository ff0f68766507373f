// The page without its editing controls: for presenting, and for the page that plays by itself.

import { titleOfPage } from "../document/deck.js";
import { labelOf, titleOf } from "../document/network.js";
import { drawTask } from "../features/exercises/task-bar.js";
import { anatomy } from "../features/inspect/anatomy.js";
import { caseChips } from "../features/inspect/cases.js";
import { drawWorking, stateBadge } from "../features/inspect/working.js";
import { drawPageTurner } from "../features/presenting/page-turner.js";
import { showsNetwork } from "../features/presenting/walk.js";
import { followedNeuron } from "../playback/selectors.js";
import { hides } from "../state/selectors.js";
import { textButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { markup } from "../ui/markup.js";
import { note } from "../ui/parts.js";
import { drawPace, drawPlayerBar } from "./player-bar.js";
import { drawViewMenu } from "./view-menu.js";

/** @import { Viewer } from "../app.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Contents } from "./regions.js" */

/**
 * What Present adds to the bar.
 * @typedef {{before?: Child[], toolTitle?: string, toolMenu?: Child, after?: Child[]}} Extras
 */

/** @param {Viewer} app @param {Extras} [extras] @returns {Contents} */
export function readerContents(app, extras = {}) {
  const { page } = app.doc;
  const text = page?.text ? markup(app, page.text) : null;
  const contents = {
    bar: drawReaderBar(app, extras),
    tools: [],
    panel: [],
    player: [],
    overlay: [drawPageTurner(app)],
  };
  if (page && !page.network) {
    return { ...contents, task: null, cover: drawSlide(page.id, "words", text) };
  }
  const task = [
    text && h("div", { key: `text ${page?.id}`, class: "slide-text", tabindex: 0 }, text),
    drawTask(app),
  ];
  if (!showsNetwork(app)) {
    const { title, body } = anatomy(app);
    const cover = drawSlide(page?.id, "opened", [h("h2", { class: "unseen" }, title), body].flat());
    return { ...contents, task, cover };
  }
  const panel = [app.shell.shownTool === "arithmetic" && drawArithmetic(app)];
  return { ...contents, task, panel, player: drawPlayerBar(app, { withPace: !page }) };
}

/**
 * Each page has its own, so that it does not open where the last was scrolled to.
 * @param {string | undefined} pageId @param {string} kind @param {Child | Child[]} contents
 */
function drawSlide(pageId, kind, contents) {
  return h("div", { key: `${kind} ${pageId}`, class: ["slide", kind], tabindex: 0 }, contents);
}

/** @param {Viewer} app @param {Extras} extras */
function drawReaderBar(app, { before, toolTitle = "Arithmetic", toolMenu, after }) {
  const { deck, page, network } = app.doc;
  const { tool, sheetOpen } = app.shell.state;
  const hasTools = (!page || page.network) && !hides(app, "tools");
  return [
    h("h1", { key: "reader" }, deck && page ? titleOfPage(deck, page) : titleOf(network)),
    caseChips(app),
    h(
      "nav",
      { key: "reader", "aria-label": "Main" },
      before,
      hasTools &&
        textButton(toolTitle, () => app.shell.showTool(sheetOpen ? null : tool), {
          key: "tool",
          class: "plain",
          "aria-expanded": sheetOpen,
        }),
      toolMenu,
      showsNetwork(app) && [
        textButton("Fit", () => app.camera.fit(), { class: "plain" }),
        // The page's number has the place of these settings.
        drawViewMenu(app, deck && h("div", { class: "setting pace" }, drawPace(app))),
      ],
      after,
    ),
  ];
}

/** @param {Viewer} app */
function drawArithmetic(app) {
  const { network, page } = app.doc;
  const neuron = followedNeuron(app) ?? network.neurons.at(0);
  const notes = !page?.text && network.notes;
  return h(
    "div",
    { key: "reader", class: "panel-body", tabindex: 0 },
    neuron &&
      h(
        "section",
        { class: "lead" },
        h("h2", {}, labelOf(neuron), stateBadge(app.tracer.frame, neuron.id)),
      ),
    neuron && drawWorking(app, neuron),
    notes && h("section", { key: "notes" }, markup(app, notes)),
    app.shell.state.mode === "read" &&
      h(
        "section",
        { key: "recording" },
        note("This page is a recording, so its weights are fixed."),
      ),
  );
}
