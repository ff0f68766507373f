// Virtual nodes are plain descriptions of elements; `render` makes the page match them, touching
// only what changed, so focus and typing survive. Text is always set as text, never as markup.

import { sameItems } from "../document/memo.js";

/** @typedef {Record<string, unknown>} Props */
/** @typedef {{tag: string, props: Props, children: (VNode | string)[]}} VNode */
/** @typedef {VNode | string | false | null | undefined} Child */
/** @typedef {(Child | Child[])[]} Children */

const SVG = "http://www.w3.org/2000/svg";
const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @type {WeakMap<Node, VNode>} */
const shown = new WeakMap();
/**
 * Asking the page for an element's children is slow.
 * @type {WeakMap<Node, {nodes: ChildNode[], vnodes: (VNode | string)[]}>}
 */
const held = new WeakMap();

/**
 * `key` tells siblings apart, `onclick` and its like are handlers, `class` may be a list,
 * `style` is an object, and `isDirty` says if a control holds text that must not be overwritten.
 * The rest are attributes.
 * @param {string} tag @param {Props} props @param {Children} children
 * @returns {VNode}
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
 * @param {Element} root @param {string} selector @param {new () => Type} type
 */
export function findIn(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The editor has no ${type.name} ${selector}`);
  return element;
}

/** @param {Children} children */
function present(children) {
  /** @type {(VNode | string)[]} */
  const vnodes = [];
  for (const child of children) {
    if (Array.isArray(child)) {
      for (const each of child) if (each) vnodes.push(each);
    } else if (child) vnodes.push(child);
  }
  return vnodes;
}

/** @param {VNode | string | undefined} vnode */
function identityOf(vnode) {
  return typeof vnode === "object" ? `${vnode.tag} ${vnode.props.key ?? ""}` : "";
}

/** @param {VNode | string} a @param {VNode | string} b */
function alike(a, b) {
  if (typeof a === "string" || typeof b === "string") return typeof a === typeof b;
  return a.tag === b.tag && a.props.key === b.props.key;
}

/** @param {Element} parent @param {(VNode | string)[]} vnodes */
function renderChildren(parent, vnodes) {
  const before = held.get(parent);
  if (!before && vnodes.length === 0) return;
  const unmoved =
    before?.vnodes.length === vnodes.length &&
    vnodes.every((vnode, index) => alike(vnode, before.vnodes[index]));
  const nodes = unmoved ? before.nodes : rearrange(parent, before?.nodes ?? [], vnodes);
  held.set(parent, { nodes, vnodes });
  vnodes.forEach((vnode, index) => {
    if (unmoved && vnode === before.vnodes[index]) return;
    if (typeof vnode !== "string") update(/** @type {HTMLElement} */ (nodes[index]), vnode);
    else if (nodes[index].nodeValue !== vnode) nodes[index].nodeValue = vnode;
  });
}

/** @param {Element} parent @param {ChildNode[]} old @param {(VNode | string)[]} vnodes */
function rearrange(parent, old, vnodes) {
  const spare = Map.groupBy(old.toReversed(), (node) => identityOf(shown.get(node)));
  const nodes = vnodes.map((vnode) => spare.get(identityOf(vnode))?.pop() ?? create(parent, vnode));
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

/** @param {Element} parent @param {VNode | string} vnode */
function create(parent, vnode) {
  if (typeof vnode === "string") return document.createTextNode(vnode);
  const namespace = { svg: SVG, math: MATHML }[vnode.tag] ?? parent.namespaceURI;
  return document.createElementNS(namespace, vnode.tag);
}

/** @param {HTMLElement} element @param {VNode} vnode */
function update(element, vnode) {
  const before = shown.get(element);
  if (before === vnode) return;
  shown.set(element, vnode);
  const [old, { props }] = [before?.props ?? {}, vnode];
  for (const name in old) if (!(name in props)) setProp(element, name, undefined);
  for (const name in props) {
    if (!sameProp(props[name], old[name])) setProp(element, name, props[name]);
  }
  renderChildren(element, vnode.children);

  // Last, because a list needs its options and a slider its range.
  const control = /** @type {HTMLInputElement} */ (element);
  if ("checked" in props) control.checked = Boolean(props.checked);
  const dirty = props.isDirty instanceof Function && props.isDirty(element);
  if ("value" in props && !dirty) {
    const typing = element.matches("input[type=text]:focus, textarea:focus");
    const value = String(props.value);
    if ((!typing || props.value !== old.value) && (control.value !== value || !before)) {
      control.value = value;
      if (typing && element.localName === "input") control.select();
    }
  }
}

/** @param {unknown} a @param {unknown} b */
function sameProp(a, b) {
  return a === b || (Array.isArray(a) && Array.isArray(b) && sameItems(a, b));
}

/** @param {Event} event */
function callFocusHandler(event) {
  const handler = shown.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`];
  if (handler instanceof Function) handler(event);
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "key" || name === "value" || name === "checked" || name === "isDirty") return;
  if (name === "onfocusin" || name === "onfocusout") {
    // Elements have no properties for these two.
    element.addEventListener(name.slice(2), callFocusHandler);
  } else if (name.startsWith("on") || name.startsWith("default")) {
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
