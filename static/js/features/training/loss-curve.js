// The loss, epoch by epoch. It has its axes before any run, so that nothing moves when one starts.

import { countOf } from "../../document/numbers.js";
import { widthOfText } from "../../layout/text.js";
import { h } from "../../ui/dom.js";
import { Plot, resizable, ticksOf } from "../../ui/plot.js";

/** @import { Size } from "../../state/shell.js" */
/** @import { Scale } from "../../ui/plot.js" */
/** @import { Report } from "./requests.js" */
/** @import { LossPoint } from "./trainer.js" */

const FONT_SIZE = 12.5;
const KEY_WIDTH = 176;
const FRAME_HEIGHT = 40;
const TICK_SPACING = 19;
const SHARES = { min: 0, max: 1, ticks: [0, 0.5, 1] };

/** It names its lower axis beside the ticks, to save a line. */
class LossPlot extends Plot {
  /** @param {number} epochs @param {Scale} up @param {Size} room */
  constructor(epochs, up, { width, height }) {
    const across = { label: countOf(Math.floor(epochs), "epoch"), min: 0, max: epochs || 1 };
    const ticks = ticksOf(across).filter(
      (tick) => Number.isInteger(tick) && tick / across.max < 1 - 125 / (width - 50),
    );
    super({ ...across, ticks }, up, width, Math.min(height, 0.55 * width));
    this.box = { x: 45, y: 22, width: width - 50, height: this.size.height - FRAME_HEIGHT };
  }

  captions() {
    const { across, up, box } = this;
    const end = { x: box.x + box.width, y: box.y + box.height + 15, "text-anchor": "end" };
    return [h("text", end, across.label), h("text", { x: 1, y: 12 }, up.label)];
  }
}

/** @param {LossPoint[]} losses @param {Report | null} report @param {Size} room */
export function drawLoss(losses, report, room) {
  const epochs = losses.map(({ epoch }) => epoch);
  const curves = [{ name: "training", values: losses.map(({ training }) => training) }];
  if (report?.test) curves.push({ name: "test", values: losses.map(({ test }) => test ?? 0) });
  const all = curves.flatMap(({ values }) => values);
  // The curve keeps its own name when another loss is chosen.
  const loss = losses.at(0)?.loss ?? report?.loss;
  const fullLabel = loss ? `loss (${loss})` : "loss";
  const extent = all.length > 0 ? all : [0.01, 1];
  const description = losses.length > 0 ? "The loss, epoch by epoch" : "No loss curve yet";
  return resizable(room, (size) => {
    const scale = loss === "mistakes" ? SHARES : logScale(extent, size.height);
    const label = size.width - KEY_WIDTH < FONT_SIZE * widthOfText(fullLabel) ? "loss" : fullLabel;
    const plot = new LossPlot(Math.max(...epochs, 0), { label, ...scale }, size);
    const marks = curves.map(({ name, values }, at) => {
      const x = size.width - KEY_WIDTH + 86 * at;
      return h(
        "g",
        { class: ["loss", name] },
        h("path", { class: "curve", d: `M${x} 8h20` }),
        h("text", { x: x + 25, y: 12 }, name),
        plot.line(epochs, values),
        values.length === 1 && plot.dot(epochs[0], values[0], { class: !at && "closed", r: 2.5 }),
      );
    });
    return plot.draw(description, { key: "loss" }, marks);
  });
}

/**
 * Most of a long run is spent at a hundredth of the first loss, where only a log scale shows it.
 * @param {number[]} values @param {number} height Of the plot.
 */
function logScale(values, height) {
  const largest = Math.max(...values, 0.01);
  const power = Math.floor(Math.log10(largest));
  // Not always a power of ten, or a first loss of 1.1 would leave a whole decade empty.
  const ends = [1, 2, 5, 10].map((factor) => Number(`${factor}e${power}`));
  const max = ends.find((end) => end >= largest) ?? largest;
  const high = Math.floor(Math.log10(max));
  const low = Math.min(high - 1, Math.floor(Math.log10(Math.max(Math.min(...values), 1e-4))));
  const min = Number(`1e${low}`);
  const decades = Math.log10(max) - low;
  const room = (height - FRAME_HEIGHT) / TICK_SPACING;
  const stride = Math.ceil(decades / room);
  const powers = Array.from(
    { length: Math.floor((high - low) / stride) + 1 },
    (_, at) => high - at * stride,
  );
  const factors = room >= 4 * decades ? [1, 2, 5] : [1];
  const ticks = powers.flatMap((each) => factors.map((factor) => Number(`${factor}e${each}`)));
  return { min, max, ticks: ticks.filter((tick) => tick <= max), log: true };
}
