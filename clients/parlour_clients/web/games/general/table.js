// The table for a game that has none of its own: the seats at the top, what they share in the
// middle, and then the player's own cards or dice, and the legal moves.

import { el } from "../../dom.js";
import { labelOf } from "../../wording.js";
import { button, buttonGroup, wordsOf } from "../felt/controls.js";
import { nameOf, plate } from "../felt/seats.js";
import { runTable } from "../felt/table.js";
import { cardInText, isCard } from "../pieces/cards.js";
import { choicesAfter } from "./choices.js";
import { follow } from "./events.js";
import { fieldsOf, fieldText, gridIn, piecesIn, SQUARE } from "./fields.js";
import { gridPart, piecesPart } from "./parts.js";

/** @typedef {import("./events.js").Picture} Picture */
/** @typedef {import("./fields.js").Field} Field */
/** @typedef {import("./choices.js").Choice} Choice */

/** @type {import("../index.js").CreateTable} */
export function createTable(root, seam) {
  const { traits } = seam.info;
  /** @type {Set<string>} */
  const squares = new Set();
  return runTable(root, seam, {
    name: "general",
    /** @type {(picture: Picture, picks: string[]) => (Element | null)[]} */
    draw(picture, picks) {
      for (const word of picture.legal?.flatMap(wordsOf) ?? [])
        if (SQUARE.test(word)) squares.add(word);
      return draw(picture, picks, traits, [...squares]);
    },
    /** @type {(picture: Picture, event: import("./events.js").Event, goal: Picture) => Iterable<number>} */
    follow: (picture, event, goal) => follow(picture, event, goal.events, traits),
  });
}

/**
 * @param {Picture} picture
 * @param {string[]} picks
 * @param {import("./events.js").Traits} traits
 * @param {string[]} squares
 */
function draw(picture, picks, traits, squares) {
  const fields = fieldsOf(picture.view, traits);
  const perSeat = fields.filter((field) => field.traits.includes("per_seat"));
  const choices = choicesAfter(picture, picks);
  /** The choices that no card or square has taken on. */
  const unplaced = new Set(choices);
  /** @type {import("./parts.js").Offer} */
  const offer = (word) => {
    const [choice, another] = choices.filter((each) => each.word === word);
    if (!choice || another) return {};
    unplaced.delete(choice);
    return choice;
  };
  const shared = fields.filter((field) => !perSeat.includes(field));
  const middle = shared.map((field) => sharedPart(picture, field, squares, offer));
  const news = (picture.notes.news ?? []).map((line) => el("p", {}, inWords(picture, line)));
  const own = perSeat.map((field) => {
    const pieces =
      picture.seat !== null && isInHand(field) && piecesIn(entryOf(picture, field, picture.seat));
    return (
      pieces && piecesPart(picture, pieces, `Your ${labelOf(field.name).toLowerCase()}`, offer)
    );
  });
  return [
    el(
      "ul",
      { class: "seats" },
      picture.players.map((_, seat) => el("li", {}, seatPlate(picture, perSeat, seat))),
    ),
    el("div", { class: "middle" }, middle),
    el("div", { class: "own" }, own),
    el("div", { class: "moves" }, moves(picture, [...unplaced], picks)),
    news.length ? el("div", { class: "news slip" }, news) : null,
  ];
}

/** @param {Field} field */
function isInHand(field) {
  return field.traits.includes("secret");
}

/**
 * A seat's part of a field. In a replay it comes from that seat's own view, and so is face up.
 * @param {Picture} picture
 * @param {Field} field
 * @param {number} seat
 */
function entryOf({ openViews }, field, seat) {
  return { ...field, value: (openViews?.[seat]?.[field.name] ?? field.value)?.[seat] ?? null };
}

/**
 * @param {Picture} picture
 * @param {Field[]} fields
 * @param {number} seat
 */
function seatPlate(picture, fields, seat) {
  const details = fields.map((field) => {
    const entry = entryOf(picture, field, seat);
    const pieces = piecesIn(entry);
    if (!pieces) return valuePart(picture, entry);
    const isBelow = seat === picture.seat && isInHand(field);
    return (
      !isBelow && el("div", { class: "holding" }, piecesPart(picture, pieces, labelOf(field.name)))
    );
  });
  const lastMove = picture.notes.lastMoves?.[seat];
  return plate(
    picture,
    seat,
    details,
    lastMove && el("p", { class: "last-move caption" }, inWords(picture, lastMove)),
  );
}

/**
 * @param {Picture} picture
 * @param {Field} field
 * @param {string[]} squares
 * @param {import("./parts.js").Offer} offer
 */
function sharedPart(picture, field, squares, offer) {
  const [label, pieces] = [labelOf(field.name), piecesIn(field)];
  if (pieces) {
    const parts = [el("p", { class: "caption" }, label), piecesPart(picture, pieces, label)];
    return el("div", { class: "spread", "data-key": field.name }, parts);
  }
  const grid = gridIn(field, squares);
  return grid ? gridPart(picture, grid, label, offer) : valuePart(picture, field);
}

/**
 * @param {Picture} picture
 * @param {Field} field
 */
function valuePart(picture, field) {
  const text = fieldText(field, (seat) => nameOf(picture, seat));
  const label = el("span", { class: "caption" }, labelOf(field.name));
  return (
    text &&
    el(
      "p",
      { class: "value", "data-key": field.name },
      label,
      " ",
      el("b", {}, inWords(picture, text)),
    )
  );
}

/**
 * Text with its cards drawn, and with a player's name for a word such as `@2`.
 * @param {Picture} picture
 * @param {string} text
 */
function inWords(picture, text) {
  return text.split(/([\s,]+)/).map((word) => {
    const seat = /^@\d+$/.test(word) ? Number(word.slice(1)) : picture.players.length;
    return isCard(word)
      ? cardInText(word)
      : seat < picture.players.length
        ? nameOf(picture, seat)
        : word;
  });
}

/**
 * A row of buttons for each way that a move can begin.
 * @param {Picture} picture
 * @param {Choice[]} choices
 * @param {string[]} picks
 */
function moves(picture, choices, picks) {
  if (!(choices.length || picks.length)) return null;
  const rows = [...new Set(choices.map((choice) => choice.stem))].map((stem) => {
    const keys = choices
      .filter((choice) => choice.stem === stem)
      .map((choice) => {
        const before = stem && el("span", { class: "unseen" }, inWords(picture, stem), " ");
        return button(
          picture,
          { ...choice, key: choice.word, class: stem ? "key" : "key main" },
          before,
          inWords(picture, /^[a-z]{3}/.test(choice.word) ? labelOf(choice.word) : choice.word),
        );
      });
    return el(
      "div",
      { class: "row-of-moves", "data-key": stem },
      stem && el("b", {}, inWords(picture, stem)),
      keys,
    );
  });
  const back =
    picks.length > 0 && button(picture, { key: "back", class: "key quiet", picks: [] }, "Back");
  return buttonGroup("choices", "Your moves", back ? [...rows, back] : rows);
}
