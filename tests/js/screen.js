// Working a whole editor through whichever controls it has on show, without a page.

import { drawStrip } from "../../static/js/features/ticks/strip.js";
import { drawTrainingBar } from "../../static/js/features/training/bar.js";
import { drawTopBar } from "../../static/js/shell/bars.js";
import { drawDialog } from "../../static/js/shell/dialog.js";
import { drawSaveWarnings } from "../../static/js/shell/save-status.js";
import { drawSidePanel } from "../../static/js/shell/side-panel.js";
import { inputWith, nodesIn } from "./controls.js";
import { textOf } from "./views.js";

// Pictures are the only part of a panel that needs a browser to be described.
const canvas = { getContext: () => null, toDataURL: () => "" };
globalThis.document = { createElement: () => canvas };
globalThis.ImageData = class {
  constructor(width, height) {
    this.data = new Uint8ClampedArray(4 * width * height);
  }
};

function captionOf(vnode) {
  return typeof vnode === "string" ? vnode : vnode.children.map(captionOf).join("");
}

/** All that can be reached: a dialog covers the rest. */
function drawn(app) {
  return app.store.drawing(() =>
    app.shell.state.dialog
      ? [drawDialog(app)]
      : [
          drawTopBar(app),
          drawSaveWarnings(app),
          drawTrainingBar(app, () => []),
          drawStrip(app),
          drawSidePanel(app),
        ]
          .flat()
          .filter(Boolean),
  );
}

export function shownText(app) {
  return textOf(drawn(app));
}

/** The enabled controls whose label, title or text is a name, or matches a pattern. */
export function controls(app, name) {
  const matches = (text) => (typeof name === "string" ? text === name : name.test(text ?? ""));
  return nodesIn(drawn(app)).flatMap((vnode) => {
    const control = vnode.tag === "label" ? vnode.children[0] : vnode;
    if (!/^(button|input|textarea|select)$/.test(control.tag) || control.props.disabled) return [];
    return [control.props["aria-label"], control.props.title, captionOf(vnode)].some(matches)
      ? [control]
      : [];
  });
}

export function control(app, name) {
  const [found] = controls(app, name);
  if (!found) throw new Error(`Nothing on show is called ${name}: ${shownText(app)}`);
  return found;
}

/** @param detail 2 for the second half of a double click. */
export function click({ props }, detail = 1) {
  if (props.type === "checkbox") return props.onchange({ target: { checked: !props.checked } });
  return props.onclick({ detail, currentTarget: { closest: () => null } });
}

/** Gives the function that leaves the field. */
export function startTyping({ props }, text) {
  const element = inputWith(text);
  props.oninput({ currentTarget: element, target: element });
  return () => props.onblur({ currentTarget: element });
}
