// Playing cards: their faces, backs and names, and a row of them.

import { el, svg } from "../../dom.js";
import { COURTS, PIPS, RANK_STROKES, SUIT_SHAPES } from "./card-art.js";
import { drawing, painted, path } from "./drawing.js";

/** @typedef {import("../felt/motion.js").Travel} Travel */

const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** More cards than this take two rows where there is little room, so that a thumb can pick one. */
const LONGEST_ROW = 7;

/** @param {unknown} word */
export function isCard(word) {
  return typeof word === "string" && /^[A2-9TJQK][CDHS]$/.test(word);
}

/** @param {string} code Such as `QS`. Any other word is its own name. */
export function cardName(code) {
  if (!isCard(code)) return code;
  return `${RANK_NAMES[RANKS.indexOf(code.charAt(0))]} of ${SUIT_NAMES[code.charAt(1)]}`;
}

/**
 * A card, face up. One that is not of the usual pack has its word written on it.
 * @param {string} code
 * @param {Travel} [travel] With this, it is seen to move about the table.
 */
export function card(code, travel) {
  return el(
    "span",
    {
      class: `card ${isCard(code) ? colourOf(code) : "worded"}`,
      role: "img",
      "aria-label": cardName(code),
      ...(travel && travelling(code, travel)),
    },
    isCard(code) ? face(code.charAt(0), code.charAt(1)) : el("span", {}, code),
  );
}

/**
 * A card, face down.
 * @param {string} [name] What tells it from other backs, if it is to move.
 * @param {Travel} [travel]
 */
export function back(name, travel = {}) {
  return el(
    "span",
    { class: "card back", ...(name ? travelling(name, travel) : {}) },
    drawing(
      "",
      "-50 -70 100 140",
      path("medallion", "M0-33Q8-12 25 0 8 12 0 33-8 12-25 0-8-12 0-33z"),
      path("star", "M0-16Q2-3 12 0 2 3 0 16-2 3-12 0-2-3 0-16z"),
    ),
  );
}

/**
 * A card as it is written in a sentence: its rank, and its suit's sign.
 * @param {string} code
 */
export function cardInText(code) {
  return el(
    "span",
    { class: `card-in-text ${colourOf(code)}`, role: "img", "aria-label": cardName(code) },
    code.charAt(0).replace("T", "10"),
    suitSign(code.charAt(1)),
  );
}

/** @param {string} suit */
export function suitSign(suit) {
  return drawing("suit-sign", "-11 -11 22 22", pip(suit, 0, 0, 1));
}

/**
 * Cards side by side, which overlap as much as they must.
 * @param {Record<string, string | undefined>} attributes
 * @param {Element[]} cards
 */
export function fan(attributes, cards) {
  const count = Math.max(1, cards.length);
  const style = {
    "--count": count,
    "--folded": count > LONGEST_ROW ? Math.ceil(count / 2) : count,
  };
  return el(
    "div",
    { role: "group", ...attributes, class: ["fan", attributes.class], style },
    cards,
  );
}

/**
 * Cards held face down.
 * @param {number} count
 * @param {string} place Their place on the table.
 * @param {Travel} [travel]
 */
export function backs(count, place, travel) {
  const label = `${count} ${count === 1 ? "card" : "cards"}, face down`;
  const cards = Array.from({ length: count }, (_, index) => back(`${place} ${index}`, travel));
  return fan({ class: "backs", role: "img", "aria-label": label, "data-place": place }, cards);
}

/**
 * @param {string} name
 * @param {Travel} travel
 */
function travelling(name, { from, to }) {
  return { "data-key": name, "data-piece": name, "data-from": from, "data-to": to };
}

/** @param {string} code */
function colourOf(code) {
  return /[DH]$/.test(code) ? "red" : "black";
}

/**
 * Both designs are drawn, and the style sheet shows the one that suits the card's size.
 * @param {string} rank
 * @param {string} suit
 */
function face(rank, suit) {
  const court = COURTS[rank];
  /** @param {string} transform */
  const corner = (transform) =>
    svg("g", { transform }, path("rank", RANK_STROKES[rank] ?? ""), pip(suit, 10, 51, 1.25));
  return drawing(
    "",
    "-50 -70 100 140",
    svg(
      "g",
      { class: "when-small" },
      corner("translate(-40 -59)"),
      court ? painted(court, "translate(10 63) scale(1.3)") : pip(suit, 14, 34, 2.6),
    ),
    svg(
      "g",
      { class: "when-large" },
      corner("translate(-43.5 -61) scale(.62)"),
      corner("translate(43.5 61) scale(-.62)"),
      ...(court ? portrait(court) : pips(rank, suit)),
    ),
  );
}

/** @param {import("./card-art.js").Parts} court */
function portrait(court) {
  return [
    path("frame", "M-26-56h52V56h-52z"),
    painted(court, "scale(.96 1)"),
    painted(court, "scale(-.96 -1)"),
  ];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function pips(rank, suit) {
  const layout = PIPS[rank];
  if (!layout) return [pip(suit, 0, 0, 2.4)];
  const [sides, middle] = layout;
  /** @type {(x: number, y: number) => Element} */
  const upright = (x, y) => pip(suit, x, y, y > 0 ? -0.86 : 0.86);
  return [
    ...sides.flatMap((y) => [upright(-16, y), upright(16, y)]),
    ...middle.map((y) => upright(0, y)),
  ];
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  return path("pip", SUIT_SHAPES[suit] ?? "", `translate(${x} ${y}) scale(${scale})`);
}
