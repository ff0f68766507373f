// A feature input's working, and the features that the selected inputs can have.

import { remove } from "../../document/edits.js";
import { formulaOf } from "../../document/feature-names.js";
import { featuresOf, findFeature, takesFeatures } from "../../document/features.js";
import { nameOf, nodesOf, plainInputsOf } from "../../document/network.js";
import { listOf } from "../../document/numbers.js";
import { featureText, isPeriodic } from "../../playback/feature-working.js";
import { addFeatureInput } from "../../state/layer-commands.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, row } from "../../ui/parts.js";

/** @import { App } from "../../app.js" */
/** @import { Input } from "../../document/network.js" */

const MAX_WORKED = 12;

/** @param {App} app @param {Input[]} features */
export function featureFields(app, features) {
  const { network } = app.doc;
  const sources = [...new Set(features.slice(0, MAX_WORKED).flatMap(({ of = [] }) => of))];
  const subject = features.length > 1 ? "Features, computed" : "A feature, computed";
  const unit = features.some(isPeriodic) ? " Angles are in radians." : "";
  return [
    ...features.slice(0, MAX_WORKED).map((input) => drawWorking(app, input)),
    note(
      `${subject} from the signal of ${listOf(sources.map((id) => nameOf(network, id)))}.${unit}`,
    ),
  ];
}

/** @param {App} app @param {Input} input */
function drawWorking({ doc, tracer }, input) {
  const { trace, rounding } = tracer.frame;
  const working =
    trace && nodesOf(trace.network).has(input.id)
      ? featureText(trace, input, rounding.of(input.id))
      : "= ?";
  return h("p", { key: `feature ${input.id}` }, `${formulaOf(doc.network, input)} ${working}`);
}

/** A box to tick for each. @param {App} app @param {Input[]} selected Plain single inputs. */
export function featureChoices(app, selected) {
  const { network } = app.doc;
  if (selected.length > 2 || !takesFeatures(network)) return null;
  // Of two inputs there is only one product, so the other need not be selected for it.
  const singles = plainInputsOf(network).filter(({ shape }) => !shape);
  const choices = featuresOf(network, singles.length === 2 ? singles : selected).filter(({ of }) =>
    selected.some(({ id }) => of?.includes(id)),
  );
  const boxes = choices.map((input) =>
    h(
      "span",
      { key: `${input.feature} ${input.of}` },
      checkbox(formulaOf(network, input), findFeature(network, input) !== undefined, () =>
        toggle(app, input),
      ),
    ),
  );
  if (boxes.length === 0) return null;
  return row(
    "Features",
    h("div", { class: "feature-choices", role: "group", "aria-label": "Features" }, boxes),
  );
}

/** @param {App} app @param {Input} input */
function toggle(app, input) {
  const present = findFeature(app.doc.network, input);
  if (present) app.doc.edit((network) => remove(network, { nodes: [present.id], wires: [] }));
  else addFeatureInput(app, input);
}
