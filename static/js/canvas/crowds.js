// What stands in for many things: a band for a bundle of wires, and specks for a crowd of neurons.

import { memo } from "../document/memo.js";
import { asList } from "../document/network.js";
import { countOf } from "../document/numbers.js";
import { wiringOf } from "../document/wiring.js";
import { bodyOf, centreOf } from "../layout/geometry.js";
import { FONTS } from "../layout/text.js";
import { h } from "../ui/dom.js";
import { textAt } from "./shapes.js";

/** @import { Wiring } from "../document/wiring.js" */
/** @import { Positions } from "../layout/geometry.js" */
/** @import { Band } from "../layout/scene.js" */
/** @import { Look } from "./drawing.js" */

const WAVE_WIDTH = 0.1;

/** @param {Band} band @param {Look} look */
export function drawBand(band, { frame, details }) {
  const { count, from, to } = band;
  const backward = frame.step.kind === "backward";
  const active =
    !frame.finished && frame.step.layer === (backward ? from : to) && frame.step.kind !== "error";
  const sends = () =>
    wiringOf(frame.network).layers[from].ids.some((id) =>
      asList(frame.trace?.signals.get(id) ?? 0).some(Boolean),
    );
  const travel =
    active && frame.travel !== null && sends()
      ? (backward ? 1 - frame.travel : frame.travel) * (1 - WAVE_WIDTH)
      : null;
  const label = details.nodes.bands.get(band);
  return h(
    "g",
    { key: `${from} ${to}`, class: ["band", active && "active"] },
    h("path", { d: sliceOf(band, 0, 1) }),
    travel !== null &&
      h("path", {
        key: "wave",
        class: "wave",
        "data-pulse": "",
        d: sliceOf(band, travel, travel + WAVE_WIDTH),
      }),
    label &&
      details.raised.isFree(label) &&
      textAt(countOf(count, "wire"), FONTS.detail, centreOf(label)),
  );
}

/** The outline of a band, between two shares of its length. @param {Band} band @param {number} first @param {number} last */
function sliceOf({ start, end }, first, last) {
  const shares = Array.from({ length: 17 }, (_, index) => first + ((last - first) * index) / 16);
  /** @type {(share: number, edge: "top" | "bottom") => string} */
  const point = (share, edge) => {
    const eased = share * share * (3 - 2 * share);
    const [x, y] = [
      start.right + (end.left - start.right) * share,
      start[edge] + (end[edge] - start[edge]) * eased,
    ];
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  };
  return `M${[...shares.map((share) => point(share, "top")), ...shares.toReversed().map((share) => point(share, "bottom"))].join("L")}Z`;
}

/** Each speck's outline, tall and flat. Firing ones are tall, which shows without colour. */
const outlinesOf = memo(
  /** @type {(wiring: Wiring, positions: Positions, ids: string[]) => string[][]} */
  (wiring, positions, ids) =>
    ids.map((id) => {
      const { left, top, right, bottom } = bodyOf(wiring, positions, id);
      const inset = Math.round((bottom - top) / 4);
      return [
        `M${left} ${top}H${right}V${bottom}H${left}Z`,
        `M${left} ${top + inset}H${right}V${bottom - inset}H${left}Z`,
      ];
    }),
);

/** One path for each state, however many neurons. @param {Look} look */
export function drawSpecks({ scene: { specks: ids, projection }, frame, nodes }) {
  const { network, trace } = frame;
  const outlines = outlinesOf(wiringOf(network), network.positions, ids);
  const paths = { waiting: "", quiet: "", firing: "", picked: "" };
  ids.forEach((id, index) => {
    const state = trace?.results.has(id) ? frame.stateOf(id) : "quiet";
    paths[state] += outlines[index][state === "firing" ? 0 : 1];
    if (nodes.has(id)) paths.picked += outlines[index][0];
  });
  return h(
    "g",
    { key: "specks", class: "specks", transform: `scale(${projection.across} ${projection.down})` },
    Object.entries(paths).map(([state, d]) => h("path", { class: state, d })),
  );
}
