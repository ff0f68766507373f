// The size of δ at each tick, as bars on a logarithmic scale.

import { withDigits } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { note } from "../../ui/parts.js";
import { Plot, resizable, ticksOf } from "../../ui/plot.js";
import { awaitingDeltas } from "./backward-pass.js";

/** @import { App } from "../../app.js" */
/** @import { Frame } from "../../playback/frame.js" */

const TITLE = "Gradient by tick";
const HEIGHT = 150;
const MAX_BAR_WIDTH = 26;
// The scale spans so many powers of ten, so that it keeps still in most runs.
const MIN_DECADES = 3;
const MAX_LEVELS = 4;

/**
 * A section, of the example that is being played or else of the network as it stands. Null unless
 * the network is recurrent.
 * @param {App} app @param {number} width
 */
export function drawTickBars({ tracer: { frame }, player, trainer }, width) {
  const played = player.state.trainingStep?.ticks;
  const sizes = played?.map(({ moment }) => moment?.size ?? 0) ?? trainer.report?.sequences?.deltas;
  if (!sizes) return null;
  const first = played ? firstKnownTick(frame, sizes.length) : 0;
  const current = played && !frame.finished && first === frame.tick ? first : null;
  const now =
    current === null ? "" : ` At tick ${current + 1} it is ${withDigits(sizes[current], 2)}.`;
  const about = played
    ? `√Σ δ² over the neurons.${now}`
    : "How far back an error reaches: √Σ δ² over the neurons, if only the last tick had a target.";
  return h(
    "section",
    { key: "gradients", class: "tick-bars" },
    h("h3", {}, TITLE),
    resizable({ width, height: HEIGHT }, (room) => {
      const across = { label: "tick", min: 0.5, max: sizes.length + 0.5 };
      const ticks = ticksOf(across).filter(Number.isInteger);
      const height = Math.min(room.height, 0.6 * room.width);
      const plot = new Plot({ ...across, ticks }, logScale(sizes), room.width, height);
      const bars = sizes.map((size, at) => at >= first && drawBar(plot, at, size, at === current));
      return plot.draw("The size of δ at each tick", { key: "deltas" }, bars);
    }),
    note(about),
  );
}

/** @param {Plot} plot @param {number} tick @param {number} size @param {boolean} current */
function drawBar(plot, tick, size, current) {
  const width = Math.min(0.75 * (plot.x(1) - plot.x(0)), MAX_BAR_WIDTH);
  const [y, base] = [plot.y(size), plot.y(0)];
  const box = { x: plot.x(tick + 1) - width / 2, y, width, height: base - y };
  const title = h("title", {}, `Tick ${tick + 1}: ${withDigits(size, 2)}`);
  return h("rect", { key: tick, class: ["size", current && "current"], ...box }, title);
}

/** The earliest tick that has all its δs. @param {Frame} frame @param {number} count */
function firstKnownTick(frame, count) {
  if (frame.finished) return 0;
  if (frame.step.kind === "forward") return count;
  return frame.tick + Number(awaitingDeltas(frame).size > 0);
}

/** Only 0 has no bar. @param {number[]} sizes */
function logScale(sizes) {
  const powers = sizes.filter((size) => size > 0).map(Math.log10);
  const high = Math.ceil(Math.max(...powers, 0));
  const low = Math.max(Math.min(Math.floor(Math.min(...powers) - 0.3), high - MIN_DECADES), -150);
  const stride = Math.ceil((high - low + 1) / MAX_LEVELS);
  const ticks = Array.from({ length: Math.floor((high - low) / stride) + 1 }, (_, at) =>
    Number(`1e${high - at * stride}`),
  );
  return {
    label: "size of δ (logarithmic)",
    min: 10 ** low,
    max: 10 ** high,
    ticks,
    log: true,
  };
}
