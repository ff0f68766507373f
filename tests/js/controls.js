// Working the controls of a drawing without a page.

/** Every virtual node in a drawing. */
export function nodesIn(drawing) {
  const nodes = [drawing].flat().filter((node) => node?.props);
  return nodes.flatMap((node) => [node, ...nodesIn(node.children)]);
}

/** The properties of the control that has a label, handlers among them. */
export function labelled(drawing, label) {
  return nodesIn(drawing).find(({ props }) => props["aria-label"] === label)?.props;
}

/** Stands for a text field's element. */
export function inputWith(value) {
  return { value, isConnected: true, select() {}, setAttribute() {}, removeAttribute() {} };
}

/** Types, and leaves the field. */
export function typeInto(field, text) {
  const event = { currentTarget: inputWith(text) };
  field.oninput(event);
  field.onblur(event);
}
