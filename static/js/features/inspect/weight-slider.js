import { clamp } from "../../document/numbers.js";
import { slider, sliderValue } from "../../ui/fields.js";

/** @import { Viewer } from "../../app.js" */
/** @import { NumberTarget } from "../../ui/fields.js" */

const MIN_REACH = 4;

/**
 * A slider for a weight or bias. Dragging keeps its reach, or that would shrink under the thumb.
 * @param {Viewer} app @param {string} key Names what it sets.
 * @param {NumberTarget} field
 */
export function weightSlider(app, key, field) {
  const { reach } = app.inspect.state;
  const needed = clamp(Math.ceil(Math.abs(sliderValue(app, field))), MIN_REACH, 1e300);
  const size = Math.max(needed, reach?.key === key ? reach.size : 0);
  return slider(app, field, { min: -size, max: size, step: 0.1 }, () =>
    app.inspect.set({ reach: { key, size } }),
  );
}
