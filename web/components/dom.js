// Elements from text and other elements. Nothing here parses markup, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/** @param {Child[]} children */
const nodesOf = (children) =>
  children.flat().flatMap((child) => (typeof child === "number" ? `${child}` : child || []));

/**
 * A function among the attributes listens to the event of that name.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, `${value}`);
  }
  node.append(...nodesOf(children));
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, ...children: Child[]) => HTMLElement} */
export const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, ...children);

/** @param {(string | false | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element ${id}`);
  return element;
}

/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * If the focus was among the old children, it goes to the new one that has the same `data-key`.
 * @param {Element} holder
 * @param {Child[]} children
 */
export function refill(holder, ...children) {
  const key = holder.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  holder.replaceChildren(...nodesOf(children));
  const heir = key && holder.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Only if it differs, since a screen reader would say a live region's text again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {KeyboardEvent} event */
export function isPageKey({ target, metaKey, altKey, ctrlKey, defaultPrevented }) {
  const isForBrowser = metaKey || altKey !== ctrlKey; // both at once are AltGr
  const isTyped = target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
  return !isForBrowser && !isTyped && !defaultPrevented;
}
