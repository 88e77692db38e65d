// The table of pairs: the grid, with the stock on one side of the count and the cards taken on the other.

import { el } from "../../dom.js";
import { button, buttonGroup, wordsOf } from "../felt/controls.js";

import { runTable } from "../felt/table.js";
import { back, card, cardName } from "../pieces/cards.js";

/** @typedef {import("../felt/table.js").Picture<Wire<"pairs.view">, {taken: string[]}>} Picture */

const LETTERS = "ABCDEFGHIJKLMNO";
const COLUMNS = 5;

/** @type {import("../index.js").CreateTable} */
export const createTable = (root, seam) => runTable(root, seam, { name: "pairs", draw, follow });

/**
 * @param {Picture} picture
 * @param {Wire<"pairs.event">} event
 */
function* follow({ notes }, event) {
  if (event.kind !== "paired") return;
  notes.taken = event.cards;
  yield 140;
  notes.taken = [];
}

/**
 * @param {Picture} picture
 * @param {string[]} picks The place picked last, and any before it that made no pair with it.
 */
function draw(picture, picks) {
  const { stock, removed, grid } = picture.view;
  // The pair before the last stays, so that the pile is not bare while the last is on its way.
  const top = removed.slice(-4).map((code) => card(code, {}));
  return [
    pile("stock", `${stock} in the stock`, stock ? [back()] : []),
    pile("taken", `${removed.length} taken`, top),
    buttonGroup(
      "grid",
      "The grid",
      grid.map((code, index) => place(picture, picks, code, index)),
      COLUMNS,
    ),
    el("p", { class: "ask", role: "status" }, question(picture, picks)),
  ];
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Element[]} cards
 */
function pile(name, text, cards) {
  return el(
    "div",
    { class: `${name} pile` },
    el("div", { class: name === "stock" ? "heap" : null, "data-place": name }, cards),
    el("p", {}, text),
  );
}

/**
 * Finding the pairs is the game, so every card can be picked, and none gives its partner away.
 * @param {Picture} picture
 * @param {string[]} picks
 * @param {string} code
 * @param {number} index
 */
function place(picture, picks, code, index) {
  const [letter, picked] = [LETTERS.charAt(index), picks.slice(0, 1)];
  const act = `pair ${[letter, ...picked].sort().join(" ")}`;
  const control = {
    key: letter,
    class: "held",
    label: `${letter}, ${cardName(code)}`,
    act,
    picks: picture.legal ? (picked.includes(letter) ? [] : [letter, ...picked]) : undefined,
    pressed: picked.includes(letter) || Boolean(picture.notes.taken?.includes(code)),
    hinted: wordsOf(picture.hint).includes(letter),
    shortcut: letter,
  };
  return button(
    picture,
    control,
    card(code, { from: "stock" }),
    el("span", { class: "letter" }, letter),
  );
}

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function question(picture, picks) {
  const { view, legal } = picture;
  if (view.phase === "over")
    return view.grid.length ? "No pair touches" : "The whole pack is cleared!";
  if (!legal) return null;
  if (picks.length > 1) return `${picks[1]} and ${picks[0]} are not a touching pair`;
  return picks.length ? "Now pick its partner" : "Take two of a rank that touch";
}
