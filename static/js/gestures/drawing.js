import { isCurrent } from "../document/cases.js";
import { applyCase, replacePicture, setValues } from "../document/edits.js";
import { asList, filled, nodeOf, valueOf } from "../document/network.js";
import { clamp } from "../document/numbers.js";
import { boxOf } from "../layout/bodies.js";
import { isDrawable, withStroke } from "../layout/sketch.js";
import { visibleScene } from "../state/selectors.js";
import { loadImage } from "../ui/images.js";

/** @import { Input, Point } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Part } from "./choose.js" */
/** @import { Gesture, Pointer } from "./pointer.js" */

/**
 * One stroke is one undo.
 * @param {Workspace} app @param {Pointer} start
 * @param {Input & {shape: number[]}} input
 * @returns {Gesture}
 */
export function drawing(app, start, input) {
  const { network } = app.doc;
  const [rows, columns] = input.shape;
  const { left, top, right, bottom } = boxOf(visibleScene(app).bodies.of(input.id));
  const before = asList(valueOf(network, input));
  /** @type {(pointer: Pointer) => Point} */
  const pixelAt = ({ drawing: { x, y } }) => ({
    x: columns * clamp((x - left) / (right - left), 0, 1),
    y: rows * clamp((y - top) / (bottom - top), 0, 1),
  });
  const stroke = [pixelAt(start)];

  /** @param {Pointer} pointer */
  function drag(pointer) {
    stroke.push(pixelAt(pointer));
    app.doc.adjust((old) => setValues(old, [[input.id, withStroke(input, before, [...stroke])]]));
  }
  return {
    drag,
    tap(pointer) {
      // A dot alone, centred and enlarged, is no drawing: the click means "this one".
      if (input.centre) return app.selection.select({ nodes: [input.id] });
      drag(pointer);
      app.doc.finishGesture();
    },
  };
}

/** @param {Workspace} app @param {Part} part */
export function pressPictureButton(app, { name, ids: [id] }) {
  const { network } = app.doc;
  const input = nodeOf(network, id);
  if (!isDrawable(input)) return;
  if (name === "picture-clear") {
    app.doc.edit((old) => replacePicture(old, id, filled(input, 0)));
  } else if (name === "picture-next") {
    const cases = network.cases ?? [];
    const next = cases[(cases.findIndex((one) => isCurrent(network, one)) + 1) % cases.length];
    app.doc.edit((old) => applyCase(old, next));
  } else {
    app.browser.pickFile("image/*", (file) => loadImage(app, input, file));
  }
}
