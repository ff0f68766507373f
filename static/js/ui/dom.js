// Views are plain descriptions of elements; `render` makes the page match them, touching only
// what changed, so focus and typing survive. Text is always set as text, never as markup.

/** @typedef {Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | false | null | undefined} Child */
/** @typedef {(Child | Child[])[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();
/** Asking the page for an element's children is slow. @type {WeakMap<Node, {nodes: ChildNode[], views: (View | string)[]}>} */
const held = new WeakMap();

/**
 * `key` tells siblings apart, `onclick` and its like are handlers, `class` may be a list,
 * and `style` is an object. The rest are attributes.
 * @param {string} tag @param {Props} props @param {Children} children
 * @returns {View}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: present(children) };
}

/** @param {Element} parent @param {Children} children */
export function render(parent, ...children) {
  renderChildren(parent, present(children));
}

/**
 * @template {Element} Type
 * @param {string} id @param {new () => Type} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return element;
}

/** @param {Children} children */
function present(children) {
  /** @type {(View | string)[]} */
  const views = [];
  for (const child of children) {
    if (Array.isArray(child)) {
      for (const each of child) if (each) views.push(each);
    } else if (child) views.push(child);
  }
  return views;
}

/** @param {View | string | undefined} view */
function identityOf(view) {
  return typeof view === "object" ? `${view.tag} ${view.props.key ?? ""}` : "";
}

/** @param {View | string} a @param {View | string} b */
function alike(a, b) {
  if (typeof a === "string" || typeof b === "string") return typeof a === typeof b;
  return a.tag === b.tag && a.props.key === b.props.key;
}

/** @param {Element} parent @param {(View | string)[]} views */
function renderChildren(parent, views) {
  const before = held.get(parent);
  if (!before && views.length === 0) return;
  const unmoved =
    before?.views.length === views.length &&
    views.every((view, index) => alike(view, before.views[index]));
  const nodes = unmoved ? before.nodes : rearrange(parent, before?.nodes ?? [], views);
  held.set(parent, { nodes, views });
  views.forEach((view, index) => {
    if (unmoved && view === before.views[index]) return;
    if (typeof view !== "string") update(/** @type {HTMLElement} */ (nodes[index]), view);
    else if (nodes[index].nodeValue !== view) nodes[index].nodeValue = view;
  });
}

/** @param {Element} parent @param {ChildNode[]} old @param {(View | string)[]} views */
function rearrange(parent, old, views) {
  const spare = Map.groupBy(old.toReversed(), (node) => identityOf(shown.get(node)));
  const nodes = views.map((view) => spare.get(identityOf(view))?.pop() ?? create(parent, view));
  for (const node of [...spare.values()].flat()) node.remove();

  // Moving an element drops its focus, so the others move around the one that has it.
  const focused = nodes.findIndex((node) => node.contains(document.activeElement));
  /** @type {ChildNode | null} */
  let next = null;
  for (let index = nodes.length - 1; index >= 0; index -= 1) {
    const node = nodes[index];
    const inPlace = node.parentNode === parent && node.nextSibling === next;
    if (!inPlace && index !== focused) parent.insertBefore(node, next);
    next = node;
  }
  return nodes;
}

/** @param {Element} parent @param {View | string} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const namespace = { svg: SVG, math: MATHML }[view.tag] ?? parent.namespaceURI;
  return document.createElementNS(namespace, view.tag);
}

/** @param {HTMLElement} element @param {View} view */
function update(element, view) {
  const before = shown.get(element);
  if (before === view) return;
  shown.set(element, view);
  const [old, { props }] = [before?.props ?? {}, view];
  for (const name in old) if (!(name in props)) setProp(element, name, undefined);
  for (const name in props) if (props[name] !== old[name]) setProp(element, name, props[name]);
  renderChildren(element, view.children);

  // Last, because a list needs its options and a slider its range.
  const control = /** @type {HTMLInputElement} */ (element);
  if ("checked" in props) control.checked = Boolean(props.checked);
  if ("value" in props) {
    const typing = element.matches("input[type=text]:focus, textarea:focus");
    const value = String(props.value);
    if ((!typing || props.value !== old.value) && (control.value !== value || !before)) {
      control.value = value;
      if (typing && element.localName === "input") control.select();
    }
  }
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "key" || name === "value" || name === "checked") return;
  if (name.startsWith("on") || name.startsWith("default")) {
    Object.assign(element, { [name]: value ?? null });
  } else if (name === "style") {
    // Through the style object, which a strict Content-Security-Policy allows.
    for (const [property, setting] of Object.entries(value ?? {})) {
      element.style.setProperty(property, setting);
    }
  } else if (value === undefined || value === null || (value === false && !name.includes("-"))) {
    element.removeAttribute(name);
  } else {
    const listed = Array.isArray(value) ? value.filter(Boolean).join(" ") : String(value);
    const text = value === true && !name.includes("-") ? "" : listed;
    if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}
