// The blocks from which pages are made.

import { el } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return el("section", { class: "panel" }, el("h2", {}, title), ...children);
}

/**
 * @param {string} title
 * @param {Child} [subtitle]
 * @param {Child[]} controls
 */
export function pageHeading(title, subtitle, ...controls) {
  const words = el("div", {}, el("h1", {}, title), subtitle && el("p", {}, subtitle));
  return el("div", { class: "page-heading" }, words, ...controls);
}

/** @param {Child[]} items */
export const rows = (...items) => el("ul", { class: "rows" }, ...items);

/**
 * An item for `rows`.
 * @param {Child} picture
 * @param {Child} title
 * @param {Child} detail
 * @param {Child[]} controls
 */
export function row(picture, title, detail, ...controls) {
  const words = el("div", {}, el("strong", {}, title), detail && el("small", {}, detail));
  return el("li", {}, picture, words, ...controls);
}

/**
 * @param {string} text
 * @param {string} [look] `good` or `bad`.
 */
export const badge = (text, look) => el("span", { class: ["badge", look] }, text);

/** @param {Child[]} children */
export const empty = (...children) => el("p", { class: "empty" }, ...children);

/**
 * A disc with the player's initial, in a colour that the name decides.
 * @param {string | null} name
 */
export function avatar(name) {
  const letters = [...(name ?? "")];
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const attributes = { class: ["avatar", !name && "vacant"], style: { "--hue": hue } };
  return el("span", { ...attributes, "aria-hidden": true }, letters[0]?.toUpperCase());
}

/**
 * A name that cannot reorder the words around it, whatever its script.
 * @param {string} name
 */
export const playerLink = (name) =>
  el("a", { href: `/players/${encodeURIComponent(name)}` }, el("bdi", {}, name));

/**
 * A table whose first column names the rows.
 * @param {string[]} headings
 * @param {Child[][]} lines
 */
export function figures(headings, lines) {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  const body = lines.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell))),
  );
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)];
  return el("table", { class: "figures" }, parts);
}

/**
 * A bar that only illustrates a figure beside it.
 * @param {number} from
 * @param {number} to Both are from 0 to 1.
 */
export const bar = (from, to) =>
  el("span", { class: "bar", style: { "--from": from, "--to": to } });
