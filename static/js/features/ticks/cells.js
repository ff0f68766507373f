// A row of the strip: what one input or neuron sends at each tick.

import { flipSwitch, setValues } from "../../document/edits.js";
import { isFeature, isNeuron, labelOf } from "../../document/network.js";
import { roundingOf } from "../../document/rounding.js";
import { changeAt } from "../../document/sequence-edits.js";
import { sequenceOf } from "../../document/sequence.js";
import { h } from "../../ui/dom.js";
import { numberField } from "../../ui/fields.js";
import { leftOf } from "./grid.js";

/** @import { Viewer } from "../../app.js" */
/** @import { Network, Node } from "../../document/network.js" */
/** @import { Props } from "../../ui/dom.js" */
/** @import { Grid, Row } from "./grid.js" */
/** @import { Cell } from "./state.js" */

const LONGEST_NUMBER = 6;

/**
 * What pressing one of a node's cells does, other than going to its tick.
 * @param {Viewer} app @param {Node} node @param {number} tick @returns {"flip" | "type" | null}
 */
export function editOf({ doc, shell, client }, node, tick) {
  if (isNeuron(node) || isFeature(node) || node.shape) return null;
  if (shell.state.mode !== "read") return node.switch ? "flip" : "type";
  return node.switch && client.canCompute(flipAt(doc.network, node.id, tick)) ? "flip" : null;
}

/** @param {Viewer} app @param {Node} node @param {number} tick */
export function pressCell(app, node, tick) {
  const edit = editOf(app, node, tick);
  if (edit === "flip") app.doc.edit((network) => flipAt(network, node.id, tick));
  else if (edit === "type") app.strip.set({ editing: { id: node.id, tick } });
  else app.player.goToTick(tick);
}

/** @param {Network} network @param {string} id @param {number} tick */
function flipAt(network, id, tick) {
  return changeAt(network, tick, (there) => flipSwitch(there, id));
}

/** @param {Network} network @param {string} id @param {number} tick @param {number} value */
export function setAt(network, id, tick, value) {
  return changeAt(network, tick, (there) => setValues(there, [[id, value]]));
}

/**
 * What all cells share. One of them is the grid's stop for the Tab key.
 * @param {Viewer} app @param {Grid} grid @param {Cell} cell @returns {Props}
 */
export function cellProps({ strip, doc }, grid, cell) {
  const stop = strip.state.cursor ?? { id: undefined, tick: doc.network.tick ?? 0 };
  return {
    key: cell.tick,
    style: { left: `${leftOf(grid, cell.tick)}em` },
    tabindex: sameCell(stop, cell) ? 0 : -1,
    "aria-colindex": cell.tick + 2,
    "data-tick": cell.tick + 1,
    onpointerdown: () =>
      strip.state.cursor?.byKey && strip.set({ cursor: { ...strip.state.cursor, byKey: false } }),
    onfocusin: () => sameCell(strip.state.cursor, cell) || strip.set({ cursor: cell }),
  };
}

/** @param {Cell | null} a @param {Cell} b */
function sameCell(a, b) {
  return a?.tick === b.tick && a.id === b.id;
}

/** @param {Viewer} app @param {Grid} grid @param {Row} row @param {number[]} ticks */
export function drawRow(app, grid, row, ticks) {
  const { node } = row;
  const now = app.tracer.frame.tick;
  const shown = valuesOf(app, node);
  return h(
    "div",
    {
      key: node.id,
      role: "row",
      class: [row.smooth && "smooth", app.selection.parts.nodes.includes(node.id) && "selected"],
      style: { top: `${row.top}em`, height: `${row.height}em` },
      "aria-rowindex": row.index + 2,
      "data-row": node.id,
    },
    h(
      "div",
      { role: "rowheader", title: labelOf(node) },
      h("span", {}, labelOf(node)),
      grid.dense && row.smooth && h("small", { "aria-hidden": true }, briefly(app, shown[now])),
    ),
    row.smooth && drawCurve(grid, ticks, shown, now),
    ticks.map((tick) => drawCell(app, grid, row, tick, shown[tick])),
  );
}

/** @param {Viewer} app @param {number | undefined} value */
function briefly({ doc }, value) {
  return value === undefined ? "?" : roundingOf(doc.network).brief(value, LONGEST_NUMBER);
}

/** A result is shown once the playhead has passed it. @param {Viewer} app @param {Node} node */
function valuesOf({ doc, tracer }, node) {
  if (!isNeuron(node) && !isFeature(node)) {
    return node.shape
      ? []
      : sequenceOf(doc.network).map((values) => Number(values.get(node.id) ?? 0));
  }
  const { frame, state } = tracer;
  const known = state.passes?.signalsOf(node.id) ?? [];
  const reached = frame.sequenceStep ? known.length : frame.tick;
  const passed = reached + Number(frame.resultOf(node.id) !== undefined);
  return isNeuron(node) ? known.slice(0, passed) : known;
}

/**
 * @param {Viewer} app @param {Grid} grid @param {Row} row @param {number} tick
 * @param {number | undefined} value
 */
function drawCell(app, grid, { node, smooth }, tick, value) {
  const { editing } = app.strip.state;
  const { id } = node;
  const edit = editOf(app, node, tick);
  const name = `${labelOf(node)} at tick ${tick + 1}`;
  const props = { ...cellProps(app, grid, { id, tick }), role: "gridcell" };
  if (edit && editing && sameCell(editing, { id, tick })) {
    const field = {
      label: name,
      value: value ?? 0,
      typed: editing.typed,
      set: (/** @type {Network} */ network, /** @type {number} */ number) =>
        setAt(network, id, tick, number),
      onClose: () => app.strip.state.editing === editing && app.strip.set({ editing: null }),
    };
    return h("div", props, numberField(app, field, { "data-takes-focus": true }));
  }
  const picture = !isNeuron(node) && node.shape;
  const rounding = roundingOf(app.doc.network);
  const text = picture ? "▦" : briefly(app, value);
  const spoken = picture
    ? "a picture"
    : value === undefined
      ? "not known yet"
      : rounding.text(value);
  return h(
    "div",
    {
      ...props,
      title: `${name}: ${spoken}`,
      "aria-label": `${name}: ${spoken}`,
      "aria-readonly": !edit,
      onclick: () => pressCell(app, node, tick),
    },
    !(grid.dense && smooth && value !== undefined) &&
      h(
        "span",
        {
          class: [
            isNeuron(node) ? "sent" : "given",
            !smooth && value === 1 && "on",
            value === undefined && !picture && "unknown",
          ],
        },
        text,
      ),
  );
}

/** It takes in 0, but not for values so far from it that they would look flat. @param {number[]} values */
export function curveRange(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const far = low < high && Math.max(low, -high) > Math.max(1, high - low);
  return far ? [low, high] : [Math.min(0, low), Math.max(0, high)];
}

/**
 * @param {Grid} grid @param {number[]} ticks Those to draw. @param {number[]} values
 *   Only those on show, so that its height says nothing of the ticks to come.
 * @param {number} now
 */
function drawCurve(grid, ticks, values, now) {
  const [low, high] = curveRange(values);
  // In halves, because the whole range may be too large for a number.
  const span = high / 2 - low / 2;
  /** @type {(value: number) => string} */
  const yOf = (value) => (span ? 1 - (value / 2 - low / 2) / span : 0.5).toFixed(3);
  const [first, end] = [ticks[0], ticks[ticks.length - 1] + 1];
  const drawn = ticks.filter((tick) => tick < values.length);
  const points = drawn.map((tick) => `${tick - first + 0.5} ${yOf(values[tick])}`);
  // A line of no length is a dot that stays round when the picture is stretched.
  const dots = points.map((point) => `M${point}h0`);
  return h(
    "svg",
    {
      key: "curve",
      class: "tick-curve",
      style: { left: `${leftOf(grid, first)}em`, width: `${(end - first) * grid.tickWidth}em` },
      viewBox: `0 0 ${end - first} 1`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    h("path", { class: "zero", d: low > 0 || high < 0 ? "" : `M0 ${yOf(0)}H${end - first}` }),
    h("path", { class: "line", d: points.length > 0 ? `M${points.join("L")}` : "" }),
    h("path", { class: "dots", d: dots.join("") }),
    h("path", { class: "dots now", d: dots[drawn.indexOf(now)] ?? "" }),
  );
}
