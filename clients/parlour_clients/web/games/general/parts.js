// Draws what `fields.js` finds in a view: cards, dice and grids.

import { el } from "../../dom.js";
import { button, buttonGroup } from "../felt/controls.js";
import { nameOf } from "../felt/seats.js";
import { backs, card, cardName, fan } from "../pieces/cards.js";
import { die } from "../pieces/dice.js";
import { drawing, path } from "../pieces/drawing.js";
import { HIDDEN } from "./fields.js";

/** @typedef {import("./events.js").Picture} Picture */
/** @typedef {(word: string) => Partial<import("../felt/controls.js").Control>} Offer What a press on it does. */

/** More face-down cards than this are drawn as a few, with their number. */
const MOST_BACKS = 13;
/** @type {Record<string, string>} */
const MARKS = { X: "M-6-6 6 6M6-6-6 6", O: "M-6.5 0a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0" };

/**
 * @param {Picture} picture
 * @param {import("./fields.js").Pieces} pieces
 * @param {string} label
 * @param {Offer} [offer] For the player's own.
 */
export function piecesPart(picture, { kind, faces, owners }, label, offer) {
  if (kind === "card" && faces.length && faces.every((face) => face === HIDDEN)) {
    return faces.length > MOST_BACKS
      ? [backs(3, ""), `${faces.length} cards`]
      : backs(faces.length, "");
  }
  const drawn = faces.map((face, index) => {
    if (kind === "die") return die(face === HIDDEN ? null : face);
    const isUnique = faces.indexOf(face) === faces.lastIndexOf(face);
    const piece = card(String(face), isUnique ? { from: `seat ${owners[index]}` } : undefined);
    const control = {
      key: isUnique ? face : `${face} ${index}`,
      class: "held",
      label: cardName(String(face)),
    };
    return offer ? button(picture, { ...control, ...offer(String(face)) }, piece) : piece;
  });
  if (owners.length) {
    const plays = drawn.map((piece, index) =>
      el(
        "li",
        { "data-key": owners[index] },
        piece,
        el("span", { class: "caption" }, nameOf(picture, owners[index])),
      ),
    );
    // JavaScript sorts keys that are numbers. The order of play ends with the seat that is to act.
    const first = owners.filter((owner) => owner <= picture.toAct[0]).length;
    return el("ul", { class: "plays" }, plays.slice(first), plays.slice(0, first));
  }
  if (kind === "die")
    return el("div", { class: "dice", role: "group", "aria-label": label }, drawn);
  const isAsked = drawn.some((piece) => piece.matches("button:not([aria-disabled])"));
  return fan(
    { class: isAsked ? "hand asked" : "hand", "aria-label": label, "data-keys": offer && "0" },
    drawn,
  );
}

/**
 * @param {Picture} picture
 * @param {import("./fields.js").Grid} rows
 * @param {string} label
 * @param {Offer} offer
 */
export function gridPart(picture, rows, label, offer) {
  const squares = rows.flatMap((row, y) =>
    row.map(({ name, mark }, x) => {
      const place = name || `row ${y + 1}, column ${x + 1}`;
      const shade = (x + y) % 2 ? "dark" : "light";
      const control = {
        key: place,
        class: `square ${shade}`,
        label: `${place}, ${mark || "empty"}`,
        ...offer(name),
      };
      const sign = Object.hasOwn(MARKS, mark)
        ? drawing(`mark-${mark}`, "-11 -11 22 22", path("", MARKS[mark]))
        : mark;
      return button(
        picture,
        control,
        el("span", { class: "square-name", "data-text": name }),
        sign,
      );
    }),
  );
  const grid = buttonGroup("squares", label, squares, rows[0].length);
  grid.style.setProperty("--across", String(rows[0].length));
  grid.style.setProperty("--down", String(rows.length));
  return grid;
}
