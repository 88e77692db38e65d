// The table of chess guess. The player picks a square, and then queries it or guesses its piece.

import { el } from "../../dom.js";
import { counted, listed } from "../../wording.js";
import { button, buttonGroup, wordsOf } from "../felt/controls.js";
import { plate } from "../felt/seats.js";
import { runTable } from "../felt/table.js";
import { chessman, PIECE_NAMES } from "./chessmen.js";

/**
 * @typedef {{last: Wire<"chessguess.event.guessed"> | Wire<"chessguess.event.queried">}} Notes
 * @typedef {import("../felt/table.js").Picture<Wire<"chessguess.view">, Notes>} Picture
 */

const SQUARES = [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => file + rank));

/** @type {import("../index.js").CreateTable} */
export const createTable = (root, seam) =>
  runTable(root, seam, { name: "chessguess", draw, follow });

/**
 * @param {Picture} picture
 * @param {Wire<"chessguess.event">} event
 */
function follow({ notes }, event) {
  if (event.kind === "guessed" || event.kind === "queried") notes.last = event;
  return [];
}

/**
 * @param {Picture} picture
 * @param {string[]} picks
 */
function draw(picture, [picked]) {
  const squares = SQUARES.map((name, index) => square(picture, name, index, name === picked));
  return [
    progress(picture),
    buttonGroup("squares", "The board", squares, 8),
    el("p", { class: "ask" }, question(picture, picked)),
    picture.seat === null || picture.isReplay ? null : moves(picture, picked),
  ];
}

/** @param {Picture} picture */
function progress(picture) {
  const { options, queries, misses, found } = picture.view;
  const asked = options.variant === "attacks" ? 0 : Object.keys(queries).length;
  const left = Object.values(found).reduce(
    (letters, letter) => letters.replace(letter, ""),
    options.variant === "full" ? "KQRRBBNN" : "KQRBN",
  );
  const names = [...left].map((letter) => PIECE_NAMES[letter]);
  const spent = `${asked} ${asked === 1 ? "query" : "queries"}, ${misses.length} ${misses.length === 1 ? "miss" : "misses"}`;
  return el(
    "div",
    { class: "progress-line" },
    plate(picture, 0, el("span", { class: "caption" }, spent)),
    left &&
      el(
        "span",
        { class: "to-find", role: "img", "aria-label": `To find: ${listed(names)}` },
        [...left].map(chessman),
      ),
  );
}

/**
 * A second press on a picked square queries it.
 * @param {Picture} picture
 * @param {string} name
 * @param {number} index
 * @param {boolean} isPicked
 */
function square(picture, name, index, isPicked) {
  const { view, legal, hint, notes } = picture;
  const [count, found] = [view.queries[name], view.found[name]];
  const answer = picture.detail?.layout[name];
  const piece = found ?? answer ?? (view.squares.includes(name) ? "?" : "");
  const missed =
    found || answer ? [] : view.misses.filter(([, at]) => at === name).map(([letter]) => letter);
  const facts = [
    name,
    piece && (PIECE_NAMES[piece] ?? "a piece in disguise"),
    count !== undefined && `attacked by ${count}`,
    ...missed.map((letter) => `not a ${PIECE_NAMES[letter]}`),
  ];
  const isDark = (index + Math.floor(index / 8)) % 2;
  const control = {
    key: name,
    class: `square ${isDark ? "dark" : "light"}${notes.last?.square === name ? " latest" : ""}`,
    label: facts.filter(Boolean).join(", "),
    act: isPicked ? `query ${name}` : undefined,
    picks: legal?.some((action) => action.endsWith(name)) ? [name] : undefined,
    pressed: isPicked,
    hinted: !isPicked && wordsOf(hint).includes(name),
  };
  return button(
    picture,
    control,
    name[0] === "a" && el("span", { class: "rank-name", "data-text": name[1] }),
    name[1] === "1" && el("span", { class: "file-name", "data-text": name[0] }),
    piece && el("span", { class: ["man", answer && !found && "given-away"] }, chessman(piece)),
    count !== undefined && el("span", { class: ["attackers", !count && "none"] }, count),
    missed.length > 0 && el("span", { class: "missed", "data-key": missed.length }, "×", missed),
  );
}

/**
 * @param {Picture} picture
 * @param {string | undefined} picked
 */
function moves(picture, picked) {
  const there = picked ? ` ${picked}` : "";
  const guesses = Object.entries(PIECE_NAMES).map(([letter, name]) => {
    const control = { key: letter, act: `guess ${letter}${there}`, shortcut: letter };
    return button(picture, { ...control, label: `Guess ${name}${there}` }, chessman(letter));
  });
  const query = button(picture, { key: "query", act: `query${there}` }, `Query${there}`);
  const isFree = picture.view.options.variant === "attacks";
  return buttonGroup("moves", "Moves", isFree ? guesses : [query, ...guesses]);
}

/**
 * @param {Picture} picture
 * @param {string | undefined} picked
 */
function question(picture, picked) {
  const { legal, view, notes } = picture;
  const { last } = notes;
  if (view.phase === "over") return "Every piece is unmasked!";
  if (picked && legal) {
    const verbs = new Set(
      legal.filter((action) => action.endsWith(picked)).map((action) => wordsOf(action)[0]),
    );
    if (!verbs.has("query")) return `Which piece is on ${picked}?`;
    return verbs.has("guess")
      ? `Query ${picked}, or guess its piece`
      : `Ask how many attack ${picked}`;
  }
  if (last?.kind === "queried")
    return `${last.square} is attacked by ${last.count ? counted(last.count, "piece") : "no piece"}`;
  if (last)
    return `${last.right ? "Right" : "A miss"}: ${last.square} is ${last.right ? "" : "not "}a ${PIECE_NAMES[last.piece]}`;
  return legal ? "Pick a square" : null;
}
