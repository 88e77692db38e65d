// Works out what each field of an unknown game's view is: cards, dice, a grid, or just a value. The
// game may say so, with `traits`. The rest is told from the fields' names and values.

import { figure } from "../../wording.js";
import { isCard } from "../pieces/cards.js";

/** @typedef {{name: string, value: any, traits: string[]}} Field */
/** @typedef {{kind: "card" | "die", faces: any[], owners: number[]}} Pieces */
/** @typedef {{name: string, mark: string}[][]} Grid A square's name is empty if it has none. */

export const HIDDEN = "?";
export const SQUARE = /^[a-z][1-9][0-9]?$/;

/**
 * The fields that are worth showing. The table shows whose turn it is in its own way.
 * @param {Record<string, unknown>} view
 * @param {Record<string, string[]> | null | undefined} traits
 * @returns {Field[]}
 */
export function fieldsOf(view, traits) {
  return Object.entries(view)
    .filter(([name]) => (traits ? Object.hasOwn(traits, name) : name !== "options"))
    .map(([name, value]) => ({ name, value, traits: traits?.[name] ?? [] }))
    .filter(
      ({ name, traits }) =>
        !traits.includes("quiet") && !(name === "turn" && traits.includes("seat")),
    );
}

/**
 * @param {Field} field
 * @returns {Pieces | null}
 */
export function piecesIn({ name, value, traits }) {
  const bySeat = isMapping(value) && traits.includes("seat");
  const faces = bySeat
    ? Object.values(value)
    : Array.isArray(value)
      ? value
      : value === null
        ? []
        : [value];
  const owners = bySeat ? Object.keys(value).map(Number) : [];
  const shown = faces.filter((face) => face !== HIDDEN);
  const soundsLikeDice = shown.length > 0 && /(^|_)(dice|die|cups?|rolls?)$/.test(name);
  if ((traits.includes("dice") || soundsLikeDice) && shown.every(Number.isInteger)) {
    return { kind: "die", faces, owners };
  }
  const isPack = traits.includes("pack") && shown.every((face) => typeof face !== "object");
  return isPack || (shown.length > 0 && shown.every(isCard))
    ? { kind: "card", faces, owners }
    : null;
}

/**
 * @param {Field} field
 * @param {string[]} squares The words like `b2` that moves have used, which show the board's size.
 * @returns {Grid | null}
 */
export function gridIn({ name, value }, squares) {
  if (isMapping(value)) return namedGrid(value, squares);
  if (!Array.isArray(value) || value.length < 2) return null;
  const side = Math.sqrt(value.length);
  const isFlat =
    /board|grid|squares|cells/.test(name) && side % 1 === 0 && !Array.isArray(value[0]);
  const rows = isFlat ? upTo(side).map((y) => value.slice(y * side, (y + 1) * side)) : value;
  const isEven = rows.every(
    (row) => Array.isArray(row) && row.length > 1 && row.length === rows[0].length,
  );
  if (!isEven || rows.flat().some((cell) => cell && typeof cell === "object")) return null;
  return rows.map((/** @type {unknown[]} */ row) =>
    row.map((cell) => ({ name: "", mark: textOf(cell) })),
  );
}

/**
 * @param {Record<string, unknown>} marks
 * @param {string[]} squares
 */
function namedGrid(marks, squares) {
  const names = [...Object.keys(marks), ...squares];
  if (!names.length || !names.every((name) => SQUARE.test(name))) return null;
  const width = Math.max(...names.map((name) => name.charCodeAt(0) - 96));
  const height = Math.max(...names.map((name) => Number(name.slice(1))));
  // A watcher sees only the squares that are taken, so the board is at least a small square.
  const least = squares.length ? 0 : Math.max(width, height, 3);
  return upTo(Math.max(height, least)).map((y) =>
    upTo(Math.max(width, least)).map((x) => {
      const name = String.fromCharCode(97 + x) + (y + 1);
      return { name, mark: textOf(marks[name]) };
    }),
  );
}

/**
 * Empty if there is nothing to show.
 * @param {Field} field
 * @param {(seat: number) => string} nameOf
 */
export function fieldText({ value, traits }, nameOf) {
  if (!traits.includes("seat")) return textOf(value);
  if (isMapping(value)) {
    return Object.entries(value)
      .map(([seat, each]) => `${nameOf(Number(seat))} ${textOf(each)}`)
      .join(", ");
  }
  return [value]
    .flat()
    .map((each) => (Number.isInteger(each) ? nameOf(each) : textOf(each)))
    .join(", ");
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function textOf(value) {
  if (value == null || typeof value === "boolean") return value ? "yes" : "";
  if (typeof value === "number") return figure(value, 3);
  if (typeof value !== "object") return String(value);
  const parts = Object.entries(value).map(
    ([key, each]) => `${Array.isArray(value) ? "" : `${key} `}${textOf(each) || "–"}`,
  );
  return parts.join(parts.some((part) => part.includes(" ")) ? ", " : " ");
}

/** @param {unknown} value */
function isMapping(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {number} count */
function upTo(count) {
  return [...Array(count).keys()];
}
