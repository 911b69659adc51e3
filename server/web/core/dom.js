// Elements are made here and never from markup, so whatever a person types stays text.

/** @typedef {Node | string | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * Functions become listeners, `--names` become style properties, and the rest attributes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} node @param {Props} props @param {Child[]} children
 */
function fill(node, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, String(value));
    else node.toggleAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Props | string} props The properties, or just the class. @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), typeof props === "string" ? { class: props || null } : props, children);
}

/** @param {string} tag @param {Props} props @param {Child[]} children @returns {SVGElement} */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/**
 * Rebuilds a region, only if its inputs changed. Focus returns to the control with the same `data-key`.
 * @param {HTMLElement} region @param {unknown} inputs @param {() => Child} build
 * @returns {boolean} Whether it was rebuilt.
 */
export function paint(region, inputs, build) {
  const signature = JSON.stringify(inputs);
  if (painted.get(region) === signature) return false;
  painted.set(region, signature);
  const focused = region.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  region.replaceChildren(...present([build()]));
  if (focused) focus(region.querySelector(`[data-key="${CSS.escape(focused)}"]`));
  return true;
}

/** @param {Element | null | undefined} node */
export function focus(node) {
  if (node instanceof HTMLElement) node.focus({ preventScroll: true });
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
