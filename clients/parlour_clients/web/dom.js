// Builds elements. Nothing here parses markup, so a string from a player can only ever be text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child Lists are flattened; false and null vanish. */
/**
 * Attributes by their names in HTML. `onclick: f` adds a listener. `style` is an object such as
 * `{ "--turn": 3 }`, since the content security policy forbids the attribute. `class` may be a list,
 * whose false entries vanish. An attribute is left out for false or null, and is empty for true,
 * except that `aria-` attributes spell booleans out.
 * @typedef {Record<string, unknown> & { [listener: `on${string}`]: (event: any) => unknown }} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(setAttributes(element, attributes), ...children);
}

/**
 * Replaces all that is in `parent`.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const shown = children.flat(4).filter((child) => child !== false && child != null);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, setting] of Object.entries(value ?? {})) {
        element.style.setProperty(property, String(setting));
      }
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value == null) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}
