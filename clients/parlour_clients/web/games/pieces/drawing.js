// What every drawing is made of.

import { svg } from "../../dom.js";

/**
 * A drawing that a screen reader skips, since whatever holds it has a name.
 * @param {string} name Its class.
 * @param {string} viewBox
 * @param {...import("../../dom.js").Child} children
 */
export function drawing(name, viewBox, ...children) {
  return svg("svg", { class: name, viewBox, "aria-hidden": "true" }, ...children);
}

/**
 * @param {string} name Its class.
 * @param {string} d
 * @param {string} [transform]
 */
export function path(name, d, transform) {
  return svg("path", { class: name, d, transform });
}

/**
 * @param {import("./card-art.js").Parts} parts
 * @param {string} [transform]
 */
export function painted(parts, transform) {
  return svg("g", { class: "figure", transform }, ...parts.map(([name, d]) => path(name, d)));
}
