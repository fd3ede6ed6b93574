// Builds and updates elements. Data enters the page only here, and only as text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Shows control characters as symbols, and disarms those that would reverse the text around them.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 32 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes Those that start with `--` are custom properties for the CSS.
 * @param {Child} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, visible(String(value)));
  }
  /** @param {Child} child */
  const append = (child) => {
    if (Array.isArray(child)) child.forEach(append);
    else if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(visible(String(child)));
  };
  append(children);
  return element;
}

/**
 * @param {string} tag With its classes, as in "p.quiet.small".
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = filled(document.createElement(name), attributes, children);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Gives `parent` these children. It alters the elements that are there, so that focus, scrolling
 * and a click under way all survive while a run plays.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
  matchChildren(parent, el("div", {}, children));
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function matchChildren(old, fresh) {
  const present = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    const there = present[index];
    if (!there) old.appendChild(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (!there.isEqualNode(node)) match(there, node);
  });
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function match(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    // The page's policy forbids the attribute `style`, but not the property.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLOptionElement && old.defaultSelected) old.selected = true;
  matchChildren(old, fresh);
}
