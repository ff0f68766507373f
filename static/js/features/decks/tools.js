// Between a page's tool and the editor's tabs.

import { selectedNeurons } from "../../state/selectors.js";
import { SECTION_OF_TOOL, showsSection } from "../explore/sections.js";

/** @import { App } from "../../app.js" */
/** @import { Tool } from "../../document/deck.js" */

/** Of several, one that the user opened comes first. @param {App} app @returns {Tool | undefined} */
export function openTool(app) {
  const { explore, shell } = app;
  if (shell.showsTab("train")) return "training";
  if (shell.showsTab("inspect") && selectedNeurons(app).length === 1) return "arithmetic";
  const shown = [...SECTION_OF_TOOL].filter(([, section]) => showsSection(app, section));
  return (shown.find(([, section]) => explore.state.open[section]) ?? shown.at(0))?.[0];
}

/** Each page opens with its tool at the top of the Explore tab. @param {App} app */
export function followTools({ store, doc, explore }) {
  store.watch(
    () => [doc.key],
    () => {
      const tool = doc.page?.view?.tool;
      if (!tool || !SECTION_OF_TOOL.has(tool)) return;
      const sections = [...SECTION_OF_TOOL].map(([one, section]) => [section, one === tool]);
      explore.set({ open: Object.fromEntries(sections) });
    },
  );
}
