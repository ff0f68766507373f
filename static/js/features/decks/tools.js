// Between a page's tool and the editor's tabs.

import { selectedNeurons } from "../../state/selectors.js";
import { showsSection } from "../explore/sections.js";

/** @import { App } from "../../app.js" */
/** @import { Tool } from "../../document/deck.js" */
/** @import { Section } from "../explore/sections.js" */

/** @type {Map<Tool, Section>} */
const SECTIONS = new Map([
  ["nudge", "Nudge"],
  ["truth-table", "Truth table"],
  ["map", "Decision map"],
]);

/** Of several, one that the user opened comes first. @param {App} app @returns {Tool | undefined} */
export function openTool(app) {
  const { explore, shell } = app;
  if (shell.showsTab("train")) return "training";
  if (shell.showsTab("inspect") && selectedNeurons(app).length === 1) return "arithmetic";
  const shown = [...SECTIONS].filter(([, section]) => showsSection(app, section));
  return (shown.find(([, section]) => explore.state.open[section]) ?? shown.at(0))?.[0];
}

/** Each page opens with its tool at the top of the Explore tab. @param {App} app */
export function followTools({ store, doc, explore }) {
  store.watch(
    () => [doc.key],
    () => {
      const tool = doc.page?.view?.tool;
      if (!tool || !SECTIONS.has(tool)) return;
      const sections = [...SECTIONS].map(([one, section]) => [section, one === tool]);
      explore.set({ open: Object.fromEntries(sections) });
    },
  );
}
