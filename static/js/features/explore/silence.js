// Putting the selection out of action for a moment, to see which cases need it.

import { selectedNeurons, subjectOf } from "../../state/selectors.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { note, pending } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */

const MAX_LISTED = 40;

/** @param {App} app */
export function drawSilence(app) {
  const { silence, selection, explore } = app;
  if (!silence.state.parts) {
    const parts = { nodes: selectedNeurons(app).map(({ id }) => id), wires: selection.parts.wires };
    if (parts.nodes.length + parts.wires.length === 0)
      return [note("Select a neuron or a wire on the canvas, to see what is lost without it.")];
    return [
      textButton(`Silence ${subjectOf(app)}`, () => silence.begin(parts), {
        key: "toggle",
        class: "wrapping",
      }),
    ];
  }
  const result = explore.ablation.state.value;
  return [
    textButton("Bring it back", () => silence.end(), {
      key: "toggle",
      class: "primary",
    }),
    result
      ? h("p", { role: "status" }, `${result.changed.length} of ${result.total} cases change.`)
      : pending(explore.ablation),
    result &&
      h(
        "ul",
        { class: "changes" },
        result.changed
          .slice(0, MAX_LISTED)
          .map(({ name, how }) => h("li", {}, h("strong", {}, name), `: ${how}`)),
      ),
  ];
}
