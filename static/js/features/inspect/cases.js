// The network's named inputs, each one click away.

import { caseName, hasTargets, isCurrent, isNear, ticksOf } from "../../document/cases.js";
import { applyCase } from "../../document/edits.js";
import { nameOf } from "../../document/network.js";
import { formatNamed, shorten } from "../../document/numbers.js";
import { h } from "../../ui/dom.js";
import { section, tick } from "../../ui/parts.js";

/** @import { Viewer } from "../../app.js" */

const MAX_CASES = 200;

/** @param {Viewer} app */
export function drawCases(app) {
  const { network } = app.doc;
  const { trace } = app.tracer.state;
  const cases = network.cases?.slice(0, MAX_CASES) ?? [];
  if (cases.length === 0) return null;
  const current = cases.find((one) => isCurrent(network, one));
  const expected = [...((current && ticksOf(current)[network.tick ?? 0].expect) ?? [])];
  const caption = current?.ticks ? `Target at tick ${(network.tick ?? 0) + 1}` : "Target";
  const passes =
    trace &&
    expected.every(([id, value]) =>
      isNear(network, id, trace.results.get(id)?.output ?? NaN, value),
    );
  const targets = expected
    .slice(0, 10)
    .map(([id, value]) => formatNamed(nameOf(network, id), value));
  return section(
    "Cases",
    caseChips(app),
    hasTargets(network) &&
      h(
        "p",
        { class: "quiet targets" },
        targets.length > 0 &&
          (app.tracer.frame.hidesAnswersAtTick
            ? `${caption}: ?`
            : [`${caption}: ${targets.join(", ")} `, tick(passes)]),
      ),
  );
}

/** @param {Viewer} app */
export function caseChips(app) {
  const { network } = app.doc;
  const chips = network.cases?.slice(0, MAX_CASES).map((one, index) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": isCurrent(network, one),
        onclick: () => app.doc.edit((old) => applyCase(old, one)),
      },
      shorten(caseName(one, index), 36),
    ),
  );
  return chips?.length
    ? h("div", { class: "chips", role: "group", "aria-label": "Cases" }, chips)
    : null;
}
